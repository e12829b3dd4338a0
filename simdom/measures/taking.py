"""Takes the measures that no kernel of the engine counts, from the facts of each deal and match."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from simdom.compiled import Record, kernel
from simdom.engine.lanes import Words
from simdom.engine.table import Table
from simdom.errors import BeyondTheChain, SimdomError
from simdom.game.match import UNDECIDED
from simdom.measures.deal_facts import DealFacts
from simdom.measures.facts import Facts, Values
from simdom.measures.formula import Formula
from simdom.measures.levels import GROUPS, MOST_LEVELS, LevelTotals, check_levels, merged
from simdom.measures.match_facts import MatchFacts
from simdom.measures.measure import LARGEST_VALUE, MILLIONTHS, Metric, about_measure
from simdom.results.figures import Level

Wide = NDArray[np.int64]
# Two million level totals of this size add up in 64 bits, and a chunk has far fewer rounds of deals.
# Larger ones go over to Python's own integers, which are slow.
_SAFE_TO_ADD = 1 << 42


class MeasureTaker:
    """An observer of the engine. It holds a sum and a count for each metric and match."""

    def __init__(
        self,
        metrics: Sequence[Metric],
        matches: range,
        largest: int = LARGEST_VALUE,
        out_of_reach: frozenset[str] = frozenset(),
    ) -> None:
        """The chain lowers the `largest` value, and has facts that are `out_of_reach`."""
        self._metrics, self._first_group = metrics, matches.start % GROUPS
        self._largest, self._out_of_reach = largest, out_of_reach
        # A match's sum lies beside its count, so that adding to both touches one line of the cache.
        self.by_match = {metric.name: np.zeros((len(matches), 2), np.int64).T for metric in metrics}
        self._by_level: dict[str, LevelTotals] = {metric.name: {} for metric in metrics if metric.has_levels}

    @property
    def by_level(self) -> dict[str, LevelTotals]:
        """In Python's own integers, which cannot overflow."""
        return {
            name: {level: totals.astype(object) for level, totals in found.items()}
            for name, found in self._by_level.items()
        }

    def __call__(self, table: Table, sheet: Record, uses: Words | None = None) -> None:
        """Each deal counts once, or as often as `uses` says."""
        facts, slots = DealFacts(table, sheet), table.board.slot[: table.size]
        facts.out_of_reach = self._out_of_reach
        for metric in self._metrics:
            if metric.subject == "deals":
                self._take(metric, facts, slots, uses)

    def finish(self, tally: Mapping[str, Words], slots: Words | None = None) -> None:
        """Each match has its own place in the totals, unless `slots` puts several in one."""
        facts = MatchFacts(tally)
        slots = np.arange(facts.size, dtype=np.int32) if slots is None else slots
        for metric in self._metrics:
            if metric.subject == "matches":
                eligible = None if metric.counts_unfinished else tally["state"] != UNDECIDED
                self._take(metric, facts, slots, eligible)

    def _take(self, metric: Metric, facts: Facts, slots: Words, times: Values | None) -> None:
        assert metric.parts
        value, where, by, per = metric.parts
        with about_measure(metric.name):
            counts = _counts(facts, where, per, None if times is None else times != 0)
            amounts = _amounts(_numbers(value, facts), counts, metric.is_share and not per, self._largest)
            levels, rows = _levels(by, facts, counts) if by else ([], None)
        if times is not None:
            amounts, counts = amounts * times, counts * times
        _add_at(slots, amounts, counts, self.by_match[metric.name].T.reshape(-1))
        if rows is not None:
            check_levels(metric.name, len(levels))
            totals = np.zeros((max(len(levels), 1), GROUPS, 2), np.int64)
            cells = _cells(rows, slots, self._first_group)
            _add_at(cells, amounts, counts, totals.reshape(-1))
            exact = totals.astype(object) if np.abs(totals).max() > _SAFE_TO_ADD else totals
            found = {levels[row]: exact[row].T for row in np.flatnonzero(totals[..., 1].any(axis=1))}
            self._by_level[metric.name] = merged(metric.name, self._by_level[metric.name], found)


def _spread(part: Formula, facts: Facts) -> Values:
    """An expression with no fact in it has one value for all."""
    values = part(facts)
    return values if values.ndim else np.full(facts.size, values)


def _numbers(part: Formula, facts: Facts) -> Values:
    values = _spread(part, facts)
    if values.dtype.kind == "U":
        raise SimdomError(f"{part.text} gave text, which only a level can be.")
    return values


def _counts(facts: Facts, where: Formula | None, per: Formula | None, eligible: Values | None) -> Values:
    """What each deal or match adds to the denominator: 0 or False if it is left out."""
    met = np.ones(facts.size, bool) if eligible is None else eligible
    if where:
        condition = _numbers(where, facts)
        if condition.dtype.kind == "f" and np.isnan(condition[met]).any():
            raise SimdomError("its condition gave NaN, which is neither true nor false.")
        # To turn over the bits of 0 or 1 gives a number that is true either way.
        signed = condition.view(f"i{condition.itemsize}") if condition.dtype.kind == "u" else condition
        if signed.dtype != np.bool_ and (met & (signed < 0)).any():
            raise SimdomError(
                "its condition came out negative, which is neither true nor false. Write a comparison, "
                "such as x != 0, and for ~x write x == 0."
            )
        met = met & condition.astype(bool, copy=False)
    return (met * per(facts)).astype(np.int64) if per else met


def _amounts(values: Values, counts: Values, is_share: bool, largest: int) -> Wide:
    low, high = (0, 1) if is_share else (-largest, largest)
    floats, amounts = values.astype(np.float64, copy=False), np.empty(len(values), np.int64)
    if _in_millionths(floats, counts, low, high, amounts):
        wrong = floats[(counts != 0) & ~((floats >= low) & (floats <= high))][0]
        if not np.isfinite(wrong):
            raise SimdomError(f"its value came to {wrong}. Leave such cases out with its condition.")
        if not is_share and abs(wrong) <= LARGEST_VALUE:
            raise BeyondTheChain("measure", f"came to {wrong:,.12g}, and the chain's limit is {high:,}")
        hint = 'If it is no share, give it kind="mean".' if is_share else "That is too large for the totals."
        raise SimdomError(f"its value came to {wrong:,.12g}, and must be from {low:,} to {high:,}. {hint}")
    return amounts


def _levels(by: Formula, facts: Facts, counts: Values) -> tuple[list[Level], Values]:
    """The levels that may have occurred, and each deal's place among them."""
    values = _spread(by, facts)
    if values.dtype == np.bool_:
        return [False, True], values.astype(np.int64)
    if values.dtype.kind == "i":
        low, high = int(values.min()), int(values.max())
        if high - low < MOST_LEVELS:
            return list(range(low, high + 1)), values.astype(np.int64, copy=False) - low
    met = counts != 0
    if values.dtype.kind == "f" and not np.isfinite(values[met]).all():
        raise SimdomError("its level came to NaN or infinity. Leave such cases out with its condition.")
    found, rows = np.unique(values[met]), np.zeros(len(values), np.int64)
    rows[met] = np.searchsorted(found, values[met])
    return [int(own) if isinstance(own, float) and own.is_integer() else own for own in found.tolist()], rows


@kernel
def _in_millionths(values: NDArray[np.float64], counts: Values, low: int, high: int, amounts: Wide) -> int:
    """Returns how many of those that count are out of range."""
    wrong = 0
    for i in range(len(values)):
        is_counted, is_in_range = counts[i] != 0, (values[i] >= low) & (values[i] <= high)
        amounts[i] = np.rint(values[i] * MILLIONTHS if is_counted & is_in_range else 0.0)
        wrong += is_counted & (not is_in_range)
    return wrong


@kernel
def _cells(rows: Wide, slots: Words, first_group: int) -> Words:
    """Each one's place in a table of levels by groups."""
    cells = np.empty(len(rows), np.int32)
    for i in range(len(rows)):
        cells[i] = rows[i] * GROUPS + (first_group + slots[i] & GROUPS - 1)
    return cells


@kernel
def _add_at(places: Words, amounts: Wide, counts: Values, totals: Wide) -> None:
    """`totals` is flat, with each sum before its count, which is quicker than rows of two."""
    for i in range(len(places)):
        of_sum = np.uint64(2) * np.uint32(places[i])
        of_count = of_sum + np.uint64(1)
        totals[of_sum], totals[of_count] = totals[of_sum] + amounts[i], totals[of_count] + counts[i]
