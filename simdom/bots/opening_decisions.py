"""Views on the two questions before the lead, from a player's own hand."""

import numpy as np
from numpy.typing import NDArray

from simdom.bots.base import Bot
from simdom.bots.own_hand import doubles_in, has_a_suit_among_doubles, suits_opening
from simdom.engine.policy import OpeningQuestion
from simdom.game.opening import opening_tile

_MANY_DOUBLES = 4


class ClubPlayer(Bot):
    """Plays on with a long suit, and with a hand full of doubles if the rest of it makes a suit."""

    def wants_open(self, question: OpeningQuestion) -> NDArray[np.bool_]:
        return suits_opening(question.hands)

    def wants_redeal(self, question: OpeningQuestion) -> NDArray[np.bool_]:
        return (doubles_in(question.hands) >= _MANY_DOUBLES) & ~has_a_suit_among_doubles(question.hands)


class StrongPlayer(ClubPlayer):
    """Throws in a hand full of doubles, unless they are four, the rest make a suit, and one of them opens."""

    def wants_redeal(self, question: OpeningQuestion) -> NDArray[np.bool_]:
        rules, hands = question.setting.rules, question.hands
        holder_opens = np.where(question.deals == 1, rules.first_opener, rules.next_opener) == "double_six"
        opening = opening_tile(question.setting.codes, question.setting.tile_set.all_tiles)
        promising = holder_opens & (hands & opening != 0) & (doubles_in(hands) == _MANY_DOUBLES)
        return super().wants_redeal(question) | ((doubles_in(hands) >= _MANY_DOUBLES) & ~promising)
