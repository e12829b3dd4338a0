"""How often two variants, on the same shuffles, have different winners."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simdom.compiled import Record, inlined, kernel
from simdom.engine.lanes import Words
from simdom.engine.table import Table
from simdom.game.ending import NOBODY
from simdom.game.match import UNDECIDED

LEVELS = ("deal", "match")
# The deals or matches that both variants played, and those whose result moved toward, or against, the team
# that opened in the baseline. A change to or from "nobody won" is such a move.
KINDS = ("compared", "toward", "against")
_SLOT_SHIFT, _OPENER_SHIFT, _WINNER_BITS = 3, 2, 3


def flip_column(baseline: int, other: int, level: str, kind: str) -> str:
    return f"{baseline}>{other}/{level}_{kind}"


class Winners(NamedTuple):
    """Each match's tallies, and the opening team and winner of every deal, match by match."""

    deals: Words
    state: Words
    first_opener: Words
    results: NDArray[np.uint8] | None  # None for single deals, whose `state` is then the deal's winner


def single_winners(tally: Mapping[str, Words]) -> Winners:
    return Winners(tally["deals"], tally["first_winner"], tally["first_opener"], None)


class WinnerLog:
    """An observer of the engine."""

    def __init__(self) -> None:
        self._rounds: list[Words] = []

    def __call__(self, table: Table, sheet: Record) -> None:
        self._rounds.append(_note_results(table.board, sheet, table.size))

    def winners(self, tally: Mapping[str, Words]) -> Winners:
        deals = tally["deals"]
        places, results = np.cumsum(deals) - deals, np.empty(deals.sum(), np.uint8)
        for noted in self._rounds:
            _file_results(noted, places, results)
        return Winners(deals.copy(), tally["state"].copy(), tally["first_opener"].copy(), results)


def flip_columns(baseline: int, other: int, winners: Mapping[int, Winners]) -> dict[str, Words]:
    before, after = winners[baseline], winners[other]
    overall = np.empty((len(KINDS), len(before.state)), np.int32)
    _compare_results(before.state, after.state, before.first_opener, overall)
    levels = {"deal": overall}
    if before.results is not None and after.results is not None:
        levels = {"deal": np.empty_like(overall), "match": overall}
        _compare_deals(before.deals, before.results, after.deals, after.results, levels["deal"])
    return {
        flip_column(baseline, other, level, kind): values
        for level, rows in levels.items()
        for kind, values in zip(KINDS, rows, strict=True)
    }


@inlined
def _moves(before: int, after: int, openers: int) -> tuple[bool, bool]:
    """Whether a result moved toward the opening team, and whether against it."""
    gained = (after == openers) | ((after == NOBODY) & (before != openers))
    return (after != before) & gained, (after != before) & (not gained)


@kernel
def _compare_results(before: Words, after: Words, openers: Words, out: Words) -> None:
    for i in range(len(before)):
        finished = (before[i] != UNDECIDED) & (after[i] != UNDECIDED)
        toward, against = _moves(before[i], after[i], openers[i] & 1)
        out[0, i], out[1, i], out[2, i] = finished, finished & toward, finished & against


@kernel
def _note_results(board: Record, sheet: Record, n: int) -> Words:
    noted = np.empty(n, np.int32)
    for i in range(n):
        noted[i] = board.slot[i] << _SLOT_SHIFT | (board.opener[i] & 1) << _OPENER_SHIFT | sheet.winner[i]
    return noted


@kernel
def _file_results(noted: Words, places: NDArray[np.int64], results: NDArray[np.uint8]) -> None:
    for entry in noted:
        slot = np.uint32(entry >> _SLOT_SHIFT)
        results[np.uint64(places[slot])] = entry & ((1 << _SLOT_SHIFT) - 1)
        places[slot] += 1


@kernel
def _compare_deals(
    deals: Words, results: NDArray[np.uint8], other_deals: Words, others: NDArray[np.uint8], out: Words
) -> None:
    start = other_start = 0
    for match in range(len(deals)):
        compared, toward, against = min(deals[match], other_deals[match]), 0, 0
        for deal in range(compared):
            result = results[np.uint64(start + deal)]
            openers, before = result >> _OPENER_SHIFT, result & _WINNER_BITS
            after = others[np.uint64(other_start + deal)] & _WINNER_BITS
            gained, lost = _moves(before, after, openers)
            toward, against = toward + gained, against + lost
        out[0, match], out[1, match], out[2, match] = compared, toward, against
        start, other_start = start + deals[match], other_start + other_deals[match]
