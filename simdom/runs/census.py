"""Counts of deals by kind, for breakdowns and distributions, in constant memory."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from simdom.compiled import Record, count, inlined, kernel, pick, word
from simdom.engine.lanes import Words, new_rows
from simdom.engine.table import Table
from simdom.game.ending import NOBODY
from simdom.game.moves import has, number_of
from simdom.stats.moments import added
from simdom.tiles import DOUBLES, HAND_SIZE, SEATS, TILES

# The levels of each breakdown. What is counted is the result for the opener's team, unless said.
_DOUBLE_COUNTS = tuple(range(HAND_SIZE + 1))
BREAKDOWNS: dict[str, tuple[int | str, ...]] = {
    "seat": tuple(range(SEATS)),
    "lead": tuple(map(str, TILES)),
    "opener_doubles": _DOUBLE_COUNTS,
    "most_doubles": _DOUBLE_COUNTS,  # for the team of the hand with most doubles
    "most_doubles_dealt": _DOUBLE_COUNTS,  # the same, going by the hands before any redeal
    "ending": ("out", "block", "tied"),
    "last_player": ("out", "block", "tied"),  # for the team that laid the last tile
}
DISTRIBUTIONS = ("deals_per_match", "points_per_deal", "margin")

# Matches are dealt into groups by their number, and errors come from the spread between the groups.
# That respects the match as the independent unit without a count for every level in every lane.
GROUPS = 64
RESULTS = 3  # lost, tied, won
_BREAKDOWN_COUNT = len(BREAKDOWNS)
FIRST_LEVELS = tuple(int(start) for start in np.cumsum([0, *map(len, BREAKDOWNS.values())]))
_GROUP_CELLS = FIRST_LEVELS[-1] * RESULTS


@dataclass(frozen=True, eq=False)
class Census:
    cells: NDArray[np.int64]  # by group, level and result
    distributions: Mapping[str, Mapping[int, int]]

    def __add__(self, other: "Census") -> "Census":
        merged = {of: added(counts, other.distributions[of]) for of, counts in self.distributions.items()}
        return Census(self.cells + other.cells, merged)

    def results(self, by: str) -> NDArray[np.int64]:
        index = list(BREAKDOWNS).index(by)
        return self.cells[:, FIRST_LEVELS[index] : FIRST_LEVELS[index + 1]]


class CensusTaker:
    """An observer of the engine."""

    def __init__(self) -> None:
        self._cells = np.zeros(GROUPS * _GROUP_CELLS, np.int64)
        self._points = np.zeros(0, np.int64)
        self._found = new_rows(_BREAKDOWN_COUNT + 1)

    def __call__(self, table: Table, sheet: Record) -> None:
        setting = table.setting
        first_hands = sheet.first_hands if setting.rules.redeal_doubles else sheet.hands
        most = _find_cells(
            table.board, sheet, first_hands, setting.first_match % GROUPS, self._found, table.size
        )
        if most >= len(self._points):
            self._points = np.pad(self._points, (0, 2 * most + 1 - len(self._points)))
        _count(self._found, self._cells, self._points, table.size)

    def census(self, tally: Mapping[str, Words]) -> Census:
        margins = np.abs(tally["score0"] - tally["score1"])
        counts = np.bincount(tally["deals"]), self._points, np.bincount(margins)
        distributions = {of: _sparse(found) for of, found in zip(DISTRIBUTIONS, counts, strict=True)}
        return Census(self._cells.reshape(GROUPS, -1, RESULTS), distributions)


def _sparse(counts: NDArray[np.int64]) -> dict[int, int]:
    values = np.flatnonzero(counts)
    return dict(zip(values.tolist(), counts[values].tolist(), strict=True))


@inlined
def _cell(group: int, breakdown: int, level: int, team: int, winner: int) -> int:
    result = pick((winner == NOBODY) | (team == NOBODY), 1, pick(winner == team, 2, 0))
    return group * _GROUP_CELLS + (FIRST_LEVELS[breakdown] + level) * RESULTS + result


@inlined
def _most_doubles(a: int, b: int, c: int, d: int) -> tuple[int, int]:
    """The most doubles in one hand, and that hand's team. If both teams have such a hand, it is a tie."""
    most0, most1 = max(count(a & DOUBLES), count(c & DOUBLES)), max(count(b & DOUBLES), count(d & DOUBLES))
    return max(most0, most1), pick(most0 == most1, NOBODY, pick(most0 > most1, 0, 1))


@kernel
def _find_cells(board: Record, sheet: Record, first: Words, first_group: int, found: Words, n: int) -> int:
    """Each deal's cell in each breakdown, and then its points. Returns the most points in any deal."""
    for i in range(n):
        group, winner, opener = (first_group + board.slot[i]) & (GROUPS - 1), sheet.winner[i], board.opener[i]
        a, b, c, d = sheet.hands[0, i], sheet.hands[1, i], sheet.hands[2, i], sheet.hands[3, i]
        hand = pick(has(opener, 2), pick(has(opener, 1), d, c), pick(has(opener, 1), b, a))
        most, holders = _most_doubles(a, b, c, d)
        found[0, i] = _cell(group, 0, opener, opener & 1, winner)
        found[1, i] = _cell(group, 1, number_of(sheet.lead[i]), opener & 1, winner)
        found[2, i] = _cell(group, 2, count(hand & DOUBLES), opener & 1, winner)
        found[3, i] = _cell(group, 3, most, holders, winner)
    for i in range(n):
        group = (first_group + board.slot[i]) & (GROUPS - 1)
        most, holders = _most_doubles(first[0, i], first[1, i], first[2, i], first[3, i])
        found[4, i] = _cell(group, 4, most, holders, sheet.winner[i])
    most_points = word(0)
    for i in range(n):
        group, winner, opener = (first_group + board.slot[i]) & (GROUPS - 1), sheet.winner[i], board.opener[i]
        ending, points = sheet.blocked[i] + sheet.tied[i], word(sheet.points[0, i] + sheet.points[1, i])
        found[5, i] = _cell(group, 5, ending, opener & 1, winner)
        found[6, i] = _cell(group, 6, ending, (opener + board.last_turn[i]) & 1, winner)
        found[7, i], most_points = points, max(most_points, points)
    return most_points


@kernel
def _count(found: Words, cells: NDArray[np.int64], points: NDArray[np.int64], n: int) -> None:
    for i in range(n):
        for breakdown in range(_BREAKDOWN_COUNT):
            cells[np.uint32(found[breakdown, i])] += 1
        points[np.uint32(found[_BREAKDOWN_COUNT, i])] += 1
