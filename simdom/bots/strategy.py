"""A bot made of advice."""

from collections.abc import Callable, Sequence
from functools import cache

from simdom.bots.base import Bot
from simdom.bots.opening_decisions import ClubPlayer
from simdom.bots.preferences import Moves, Vantage, anything, heaviest, own_strong_suit
from simdom.bots.strong_suit import find_strongest_suits
from simdom.compiled import Record, disjoint_kernel, each, inlined, word
from simdom.engine.lanes import Words, new_rows
from simdom.engine.policy import Follower, Turn
from simdom.engine.table import Needs, Setting, Table

Preference = Callable[[Vantage, Moves], Moves]

MOST_PREFERENCES = 6


class Strategy(Bot):
    """Follows each preference in order, so that a later one only chooses among what the earlier ones left."""

    def __init__(
        self,
        prefer: Sequence[Preference],
        lead: Sequence[Preference] | None = None,
        needs: Needs = Needs.NOTHING,
    ) -> None:
        self.prefer, self.lead, self.needs = tuple(prefer), tuple(prefer if lead is None else lead), needs
        self.seconds_per_deal = Bot.seconds_per_deal + 1e-8 * len(prefer)

    def narrow(self, turn: Turn) -> None:
        self.follower(turn.table).narrow(turn)

    def follower(self, table: Table) -> Follower:
        decides = heaviest in self.prefer  # the tiles that fit one end all differ in weight
        return Follower(_follower(self.lead), _follower(self.prefer), decides, table.workspace(_room))


class ClubStrategy(ClubPlayer, Strategy):
    """With views on ceding and redealing too."""


def _room(setting: Setting) -> Words:
    return new_rows(1, setting.word)[0]


@inlined
def _apply(
    preference: Preference, board: Record, hand: Words, suits: Words, position: int, hand_size: int, n: int
) -> None:
    following, partner, previous = (position + 1) & 3, (position + 2) & 3, (position + 3) & 3
    for i in each(n):
        own = word(hand_size), hand[i], suits[i], board.left[i], board.right[i], board.unplayed[i]
        partners = board.led[partner, i], board.played[partner, i], board.lacks[partner, i]
        seat = Vantage(*own, *partners, word(board.lacks[following, i] | board.lacks[previous, i]))
        board.on_left[i], board.on_right[i] = preference(seat, (board.on_left[i], board.on_right[i]))


@cache
def _follower(preferences: tuple[Preference, ...]) -> Callable[..., None]:
    """One kernel for the whole chain, spelt out because a compiled loop cannot run over functions."""
    a, b, c, d, e, f = preferences + (anything,) * (MOST_PREFERENCES - len(preferences))
    has_a_suit = own_strong_suit in preferences

    def follow(board: Record, hand: Words, position: int, hand_size: int, n: int, suits: Words) -> None:
        if has_a_suit:
            find_strongest_suits(hand, suits, n)
        _apply(a, board, hand, suits, position, hand_size, n)
        _apply(b, board, hand, suits, position, hand_size, n)
        _apply(c, board, hand, suits, position, hand_size, n)
        _apply(d, board, hand, suits, position, hand_size, n)
        _apply(e, board, hand, suits, position, hand_size, n)
        _apply(f, board, hand, suits, position, hand_size, n)

    # The cache knows a kernel by its name.
    follow.__qualname__ = "_".join(["follow", *(preference.__name__ for preference in preferences)])
    return disjoint_kernel(follow)
