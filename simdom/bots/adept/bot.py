"""The bot that plays whichever move its network, mixed for the rules in force, scores highest."""

from collections.abc import Hashable
from copy import copy
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from simdom.bots.adept.hand_worth import better_opening, worse_than_a_fresh_shuffle
from simdom.bots.adept.move_scores import Outlook, best_keeper
from simdom.bots.adept.network import Fitted, fitted, hand_weights_for, network_for
from simdom.bots.adept.stakes import PRIZES, outsized_bonuses, scored_as, stakes_of
from simdom.bots.base import Bot, Reads
from simdom.engine.lanes import Words
from simdom.engine.policy import Follower, OpeningQuestion, Turn
from simdom.engine.table import Needs, Table
from simdom.game.codes import encode
from simdom.rules.fields import pays_for_passes
from simdom.rules.model import Rules

_SURE = 96  # the feature of a prize beside which the rest of the deal is nothing


class Adept(Bot):
    needs = Needs.CLUES
    seconds_per_deal, double_nine_cost = 2e-6, 3

    def __init__(self, assumed: Rules | None = None) -> None:
        self._assumed = assumed
        self._held: Rules | None = None
        if assumed and not any(getattr(assumed, name) for name in PRIZES):
            self.ignores = Reads.RULES

    def outlook(self, rules: Rules) -> Outlook:
        return _outlook(self._held or rules, self._assumed)

    def sight(self, rules: Rules) -> Hashable:
        """Its stakes hold the two fields that its kernels read, `block_winner` and `double_blank`."""
        read = _as_read(self._held or rules, self._assumed)
        stakes = stakes_of(read)
        sees_the_first_pass = bool(read.first_pass_bonus) and pays_for_passes(rules)  # or it is never noted
        return stakes.numbers, _prizes(read, stakes.points).tobytes(), sees_the_first_pass

    def holding(self, rules: Rules) -> Bot:
        held = copy(self)
        held._held = rules
        return held

    def beyond_its_training(self, rules: Rules) -> list[str]:
        return outsized_bonuses(_as_read(rules, self._assumed))

    def narrow(self, turn: Turn) -> None:
        self.follower(turn.table).narrow(turn)

    def follower(self, table: Table) -> Follower:
        return best_keeper(table, self.outlook(table.setting.rules))

    def wants_open(self, question: OpeningQuestion) -> NDArray[np.bool_]:
        return better_opening(question, _hand_weights(self._held or question.setting.rules, self._assumed))

    def wants_redeal(self, question: OpeningQuestion) -> NDArray[np.bool_]:
        return worse_than_a_fresh_shuffle(
            question, _hand_weights(self._held or question.setting.rules, self._assumed)
        )


def outlook_for(rules: Rules, weights: Fitted) -> Outlook:
    stakes = stakes_of(rules)
    return Outlook(network_for(stakes.numbers, weights), encode(rules), _prizes(rules, stakes.points))


@lru_cache(maxsize=512)
def _outlook(rules: Rules, assumed: Rules | None) -> Outlook:
    return outlook_for(_as_read(rules, assumed), fitted())


@lru_cache(maxsize=512)
def _hand_weights(rules: Rules, assumed: Rules | None) -> NDArray[np.int64]:
    return hand_weights_for(stakes_of(_as_read(rules, assumed)).numbers, fitted())


def _as_read(rules: Rules, assumed: Rules | None) -> Rules:
    """Only the real rules tell whether a prize is still to be won, so an assumed one must be theirs too."""
    if assumed is None:
        return rules
    unknown = [name for name in PRIZES if getattr(assumed, name) != getattr(rules, name)]
    return scored_as(rules, assumed).replace(**{name: getattr(Rules(), name) for name in unknown})


def _prizes(rules: Rules, points: float) -> Words:
    if not (any(rules.deal_bonuses) or rules.first_pass_bonus):
        return np.zeros((1, 1), np.int32)
    by_deal = np.array([*rules.deal_bonuses, 0])
    by_pass = np.array([max(rules.first_pass_bonus - rules.pass_bonus, 0), 0])
    for_deal, for_pass = ((_SURE * own / (own + 2 * points)).astype(np.int32) for own in (by_deal, by_pass))
    return for_deal[:, None] | for_pass << 8
