"""Deals as they stand on the engine's table once they are scored, from which their facts are worked out."""

from functools import cached_property

import numpy as np

from simdom.compiled import Record, count, kernel, tile_kernel
from simdom.engine.again import lay_again, score_again
from simdom.engine.lanes import Words
from simdom.engine.scoring import SHEET
from simdom.engine.table import Table
from simdom.errors import SimdomError
from simdom.game.bonuses import is_capicua, is_chuchazo
from simdom.game.codes import Codes, encode
from simdom.game.ending import NOBODY
from simdom.game.moves import exposed, high_suit, seen_from
from simdom.measures.facts import (
    Fact,
    Facts,
    Values,
)
from simdom.rules.fields import TOPICS
from simdom.rules.model import Rules
from simdom.tiles import SEATS, TileSet

_ANY_ENDS = encode(Rules())


class ScoredDeals(Facts):
    def __init__(self, declared: dict[str, Fact], table: Table, sheet: Record) -> None:
        super().__init__(declared, table.size)
        self._table, self._sheet = table, sheet
        self.tile_set: TileSet = table.setting.tile_set
        self.hand_size: int = table.setting.rules.hand_size

    def board(self, rows: str) -> Words:
        return getattr(self._table.board, rows)[..., : self._table.size]

    def sheet(self, rows: str) -> Words:
        return getattr(self._sheet, rows)[..., : self._table.size]

    @cached_property
    def dealt(self) -> Words:
        """The hands that stood, by position."""
        return _by_position(self._sheet, self._table.board, self._table.size)

    @property
    def first_dealt(self) -> Words:
        """By seat, before any redeal."""
        return np.where(self.sheet("redeals") > 0, self.sheet("first_hands"), self.sheet("hands"))

    @property
    def left(self) -> Words:
        """The unplayed tiles, by position."""
        return self._table.hands[:, : self._table.size]

    @cached_property
    def last_tile_is(self) -> Words:
        """Rows for a capicúa and a chuchazo by the rules, for each on any ends, and for equal ends."""
        return _kinds_of_last_tile(self._table.setting.codes, _ANY_ENDS, self._table.board, self.size)

    def share(self, seats: Values | int) -> Values:
        """For the team of a seat in each deal, which is also the team of that number."""
        winners = self.sheet("winner")
        return _shares(winners, np.full(self.size, seats) if isinstance(seats, int) else seats)

    def lead_suit_held(self) -> Values:
        return _lead_suit_held(self._sheet, self._table.board, self.size)

    def lead_of(self, seats: Values | int, by_team: Words) -> Values:
        return (by_team[0] - by_team[1]) * (1 - 2 * (seats & 1))

    def doubles(self, hands: Values) -> Values:
        return tiles_in(hands & self.tile_set.doubles)

    def pips(self, hands: Values) -> Values:
        return np.sum(
            [tiles_in(hands & tiles) << bit for bit, tiles in enumerate(self.tile_set.pip_bits)], axis=0
        )

    def lengths(self, hands: Values) -> Values:
        """A row for each suit."""
        return np.array([np.bitwise_count(hands & suit) for suit in self.tile_set.suits])

    def share_with_most(self, by_seat: Values) -> Values:
        """For the team of the seat with the highest count. If both teams have such a seat, it is a half."""
        most0, most1 = by_seat[0::2].max(axis=0), by_seat[1::2].max(axis=0)
        return np.where(most0 == most1, 0.5, self.share(most1 > most0))

    def paid_for_passes(self, only: Rules | None = None) -> Words:
        """By side, had these deals been played under other rules: by default their own, with no limit."""
        if not len(self._table.history):
            raise SimdomError("it reads a fact of the passes only now and then. Read it for every deal.")
        rules = self._table.setting.rules.replace(pass_bonus_limit=False)
        rules = rules.replace(**{name: getattr(only or rules, name) for name in TOPICS["pass_bonuses"]})
        return lay_again(self._table, self._sheet, rules, self.board("deal") > 1).board.earned[:, : self.size]

    def passes_reach_target(self) -> Values:
        scores, earned = self.board("scores"), self.paid_for_passes()
        by_side = np.where(self.board("opener") & 1, scores[::-1], scores)
        return np.logical_or(*((earned > 0) & (by_side + earned >= self._table.setting.rules.target)))

    def entry_points(self) -> Values:
        sheet = self._table.kept(ScoredDeals, lambda: SHEET.new(self._table.setting.word))
        score_again(self._table, sheet, self._table.setting.rules.replace(min_entry=0))
        first, second = sheet.points[:, : self.size] * (self.board("scores") == 0)
        return np.where(first * second, np.minimum(first, second), first + second)


def tiles_in(masks: Values) -> Values:
    return np.bitwise_count(masks).astype(np.int32)


@tile_kernel
def _by_position(sheet: Record, board: Record, n: int) -> Words:
    hands = np.empty((SEATS, n), sheet.hands.dtype)
    for i in range(n):
        by_seat = sheet.hands[0, i], sheet.hands[1, i], sheet.hands[2, i], sheet.hands[3, i]
        hands[0, i], hands[1, i], hands[2, i], hands[3, i] = seen_from(by_seat, board.opener[i])
    return hands


@tile_kernel
def _kinds_of_last_tile(rules: Codes, any_ends: Codes, board: Record, n: int) -> Values:
    kinds = np.empty((5, n), np.bool_)
    for i in range(n):
        tile, kept = board.last_tile[i], board.right[i]
        covered = exposed(tile, board.left[i])
        kinds[0, i], kinds[1, i] = (
            is_capicua(rules, tile, covered, kept),
            is_chuchazo(rules, tile, covered, kept),
        )
        kinds[2, i], kinds[3, i] = (
            is_capicua(any_ends, tile, covered, kept),
            is_chuchazo(any_ends, tile, covered, kept),
        )
        kinds[4, i] = covered == kept
    return kinds


@tile_kernel
def _lead_suit_held(sheet: Record, board: Record, n: int) -> Values:
    held = np.empty(n, np.int64)
    for i in range(n):
        by_seat = sheet.hands[0, i], sheet.hands[1, i], sheet.hands[2, i], sheet.hands[3, i]
        hand, high = seen_from(by_seat, board.opener[i])[0], high_suit(board.lead[i])
        held[i] = max(count(hand & high), count(hand & exposed(board.lead[i], high)))
    return held


@kernel
def _shares(winners: Words, seats: Values) -> Values:
    shares = np.empty(len(winners))
    for i in range(len(winners)):
        shares[i] = (winners[i] == seats[i] & 1) + 0.5 * (winners[i] == NOBODY)
    return shares
