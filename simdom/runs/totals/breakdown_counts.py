"""The built-in breakdowns and the distributions, counted in kernels that share their work."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from simdom.compiled import Record, count, inlined, kernel, pick, tile_kernel, word
from simdom.engine.lanes import Layout, Words
from simdom.engine.table import Table
from simdom.game.ending import NOBODY
from simdom.game.moves import has, number_of, seen_from
from simdom.game.opening import holder_of
from simdom.measures.levels import GROUPS, LevelTotals, from_results
from simdom.rules.fields import has_redeals
from simdom.tiles import DOUBLES, LARGEST_HAND, SEATS, TILE_COUNT, TileSet

_ENDINGS = 3
RESULTS = 3  # lost, tied, won
_CELLS = Layout(play=1, lead=1, seat=1, doubles=1, points=1)


class BreakdownCounter:
    """An observer of the engine. Counting is the slow part, so several breakdowns share a count."""

    def __init__(self, tile_set: TileSet) -> None:
        def counts(*levels: int) -> Words:
            return np.zeros((GROUPS, *levels, RESULTS), np.int32)

        doubles = tile_set.hand_sizes[-1] + 1
        # By the opener's doubles, the ending, and the side that laid the last tile.
        self._play = counts(doubles, _ENDINGS, 2)
        self._seat = counts(SEATS, SEATS)  # the opener, the holder of the opening tile
        self._lead, self._doubles, self._dealt = counts(len(tile_set.tiles)), counts(doubles), counts(doubles)
        self._flat = [own.reshape(-1) for own in (self._play, self._lead, self._seat, self._doubles)]
        self._points, self._cells, self._redeals = np.zeros(0, np.int32), _CELLS.new(), False

    def __call__(self, table: Table, sheet: Record) -> None:
        self.count(table, sheet, table.setting.first_match % GROUPS)

    def count(self, table: Table, sheet: Record, first_group: int, uses: Words | None = None) -> None:
        """Each deal once, or as often as `uses` says. `first_group` is that of slot 0."""
        board, cells, n = table.board, self._cells, table.size
        self._redeals = has_redeals(table.setting.rules)
        most = _find_cells(board, sheet, first_group, cells, n)
        if most >= len(self._points):
            self._points = np.pad(self._points, (0, 2 * most + 1 - len(self._points)))
        _find_doubles(board, sheet.hands, sheet.winner, first_group, cells.doubles, n)
        play, lead, seat, doubles = self._flat
        _count(cells, play, lead, seat, doubles, self._points, uses, n)
        if self._redeals:
            _find_doubles(board, sheet.first_hands, sheet.winner, first_group, cells.doubles, n)
            _count_one(cells.doubles, self._dealt.reshape(-1), uses, n)

    def breakdowns(self) -> dict[str, LevelTotals]:
        by_side = self._play.sum(axis=1)
        results = {
            "seat": self._seat.sum(axis=2),
            "lead": self._lead,
            "opener_doubles": self._play.sum(axis=(2, 3)),
            "double_six": self._seat.sum(axis=1),
            "most_doubles": self._doubles,
            "most_doubles_dealt": self._dealt if self._redeals else self._doubles,
            "ending": by_side.sum(axis=2),
            "last_player": by_side[:, :, 0] + by_side[:, :, 1, ::-1],
        }
        return {by: from_results(counts) for by, counts in results.items()}

    def distributions(self) -> dict[str, dict[int, int]]:
        return {"points_per_deal": _sparse(self._points)}


def match_distributions(tally: Mapping[str, Words]) -> dict[str, dict[int, int]]:
    own = (np.ascontiguousarray(tally[name], np.int32) for name in ("deals", "score0", "score1"))
    lengths, margins = _count_matches(*own)
    return {"deals_per_match": _sparse(lengths), "margin": _sparse(margins)}


@kernel
def _count_matches(deals: Words, score0: Words, score1: Words) -> tuple[Words, Words]:
    """By length and by margin. NumPy would spend most of its time on fresh memory for wider copies."""
    longest = widest = 0
    for i in range(len(deals)):
        longest, widest = max(longest, deals[i]), max(widest, abs(score0[i] - score1[i]))
    lengths, margins = np.zeros(longest + 1, np.int64), np.zeros(widest + 1, np.int64)
    for i in range(len(deals)):
        lengths[np.uint32(deals[i])] += 1
        margins[np.uint32(abs(score0[i] - score1[i]))] += 1
    return lengths, margins


def _sparse(counts: NDArray[np.integer]) -> dict[int, int]:
    values = np.flatnonzero(counts)
    return dict(zip(values.tolist(), counts[values].tolist(), strict=True))


@inlined
def _result(team: int, winner: int) -> int:
    return pick((winner == NOBODY) | (team == NOBODY), 1, pick(winner == team, 2, 0))


@tile_kernel
def _find_cells(board: Record, sheet: Record, first_group: int, cells: Record, n: int) -> int:
    """Returns the most points in any deal."""
    most_points = word(0)
    for i in range(n):
        group, opener = word((first_group + board.slot[i]) & (GROUPS - 1)), board.opener[i]
        hands = seen_from(
            (sheet.hands[0, i], sheet.hands[1, i], sheet.hands[2, i], sheet.hands[3, i]), opener
        )
        result, ending = _result(opener & 1, sheet.winner[i]), sheet.blocked[i] + sheet.tied[i]
        play = ((group * (LARGEST_HAND + 1) + count(hands[0] & DOUBLES)) * _ENDINGS + ending) * 2 + has(
            board.last_turn[i], 1
        )
        cells.play[i] = play * RESULTS + result
        cells.lead[i] = (group * TILE_COUNT + number_of(board.lead[i])) * RESULTS + result
        cells.seat[i] = (
            (group * SEATS + opener) * SEATS + holder_of(sheet.opening_tile[i], hands)
        ) * RESULTS + result
        cells.points[i] = points = word(sheet.points[0, i] + sheet.points[1, i])
        most_points = max(most_points, points)
    return most_points


@tile_kernel
def _find_doubles(
    board: Record, hands: Words, winners: Words, first_group: int, cells: Words, n: int
) -> None:
    """By the most doubles in one hand, for that hand's team. If both teams have such a hand, it is a tie."""
    for i in range(n):
        most0 = max(count(hands[0, i] & DOUBLES), count(hands[2, i] & DOUBLES))
        most1 = max(count(hands[1, i] & DOUBLES), count(hands[3, i] & DOUBLES))
        holders = pick(most0 == most1, NOBODY, pick(most0 > most1, 0, 1))
        group = word((first_group + board.slot[i]) & (GROUPS - 1))
        cells[i] = (group * (LARGEST_HAND + 1) + max(most0, most1)) * RESULTS + _result(holders, winners[i])


@kernel
def _count(
    cells: Record, play: Words, lead: Words, seat: Words, doubles: Words, points: Words, uses: Words | None,
    n: int,
) -> None:  # fmt: skip
    for i in range(n):
        times = 1 if uses is None else uses[i]
        play[np.uint32(cells.play[i])] += times
        lead[np.uint32(cells.lead[i])] += times
        seat[np.uint32(cells.seat[i])] += times
        doubles[np.uint32(cells.doubles[i])] += times
        points[np.uint32(cells.points[i])] += times


@kernel
def _count_one(cells: Words, counts: Words, uses: Words | None, n: int) -> None:
    for i in range(n):
        counts[np.uint32(cells[i])] += 1 if uses is None else uses[i]
