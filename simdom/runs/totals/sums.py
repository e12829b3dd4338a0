"""Exact sums over a chunk's matches: of each column, and of the products that errors are worked out from."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simdom.compiled import kernel
from simdom.engine.lanes import Words
from simdom.runs.plan.job import Job
from simdom.runs.totals.columns import OUTLASTED, column, columns_of
from simdom.runs.totals.flips import KINDS, LEVELS, Winners, flip_column, flip_columns
from simdom.stats.moments import Moments, pair

# More than this could overflow the sums of `_wide_dot`.
MOST_MATCHES = 1 << 19
_LIMB = 21
# These say how much was played, whatever is measured.
_SIZES = ("matches", "deals", "finished")


class Plan:
    """The columns and products that a job's totals hold."""

    def __init__(self, job: Job) -> None:
        self._job, ratios = job, [columns_of(metric) for metric in job.metrics.values()]
        self.names = {*_SIZES[: 2 if job.single_deals else 3], *(name for ratio in ratios for name in ratio)}
        self.names |= {OUTLASTED} if job.batch else set()
        self._within = sorted({(a, b) for ratio in ratios for a in ratio for b in ratio})

    def products(self, first: int, second: int) -> set[tuple[str, str]]:
        """Between two variants, or within one."""
        return {pair(column(first, a), column(second, b)) for a, b in self._within}

    def flip_products(self, baseline: int, other: int) -> Iterator[tuple[str, str]]:
        for level in LEVELS[: 1 if self._job.single_deals else 2]:
            names = [flip_column(baseline, other, level, kind) for kind in KINDS]
            yield from sorted({pair(a, b) for a in names for b in names})

    def fits(self, moments: Moments) -> bool:
        variants = range(len(self._job.variants))
        products = {names for flip in self._job.flips for names in self.flip_products(*flip)}
        products.update(
            *(self.products(a, b) for a, b in (*zip(variants, variants, strict=True), *self._job.pairs))
        )
        columns = {column(variant, name) for variant in variants for name in self.names}
        return moments.products.keys() == products and moments.sums.keys() == columns.union(*products)


class Summer:
    """Sums each variant's columns as it is played, and holds them only while a later one pairs with it."""

    def __init__(self, job: Job) -> None:
        self._plan, self._sums, self._products = Plan(job), dict[str, int](), dict[tuple[str, str], int]()
        self._columns: dict[int, dict[str, NDArray[Any]]] = {}
        self._winners: dict[int, Winners] = {}
        self._pairs, self._flips = _by_later(job.pairs), _by_later(job.flips)
        self._last_use = {min(both): max(both) for both in sorted((*job.pairs, *job.flips), key=max)}

    def add(self, index: int, columns: Mapping[str, NDArray[Any]], winners: Winners | None) -> None:
        own = self._columns[index] = {column(index, name): columns[name] for name in sorted(self._plan.names)}
        self._winners |= {index: winners} if winners else {}
        self._sum(own, own, sorted(self._plan.products(index, index)))
        for both in self._pairs[index]:
            self._sum({}, own | self._columns[min(both)], sorted(self._plan.products(*both)))
        for both in self._flips[index]:
            flipped = flip_columns(*both, self._winners)
            self._sum(flipped, flipped, list(self._plan.flip_products(*both)))
        for variant in {index, *map(min, self._pairs[index]), *map(min, self._flips[index])}:
            if self._last_use.get(variant, variant) == index:
                del self._columns[variant]
                self._winners.pop(variant, None)

    def moments(self, matches: int) -> Moments:
        return Moments(matches, self._sums, self._products)

    def _sum(
        self,
        new: Mapping[str, NDArray[Any]],
        columns: Mapping[str, NDArray[Any]],
        pairs: list[tuple[str, str]],
    ) -> None:
        self._sums |= {name: _joined(_total(values), 32) for name, values in new.items()}
        self._products |= {(a, b): dot(columns[a], columns[b]) for a, b in pairs}


def _by_later(pairs: tuple[tuple[int, int], ...]) -> Mapping[int, list[tuple[int, int]]]:
    found = defaultdict(list)
    for both in pairs:
        found[max(both)].append(both)
    return found


def dot(a: NDArray[Any], b: NDArray[Any]) -> int:
    """Exact for any two columns of 32-bit words, or of 64."""
    if a.dtype == np.int32:
        total, bits = _short_dot(a, b)
        if 0 <= bits < 1 << _LIMB:
            return total
    return _joined(_wide_dot(np.asarray(a, np.int64), np.asarray(b, np.int64)), _LIMB)


def _joined(pieces: tuple[int, ...], bits: int) -> int:
    return sum(piece << bits * place for place, piece in enumerate(pieces))


@kernel
def sums_by_batch(values: Words, size: int) -> NDArray[np.int64]:
    """Of each `size` values in turn."""
    sums = np.empty(len(values) // size, np.int64)
    for batch in range(len(sums)):
        own, total = values[batch * size : (batch + 1) * size], 0
        for i in range(size):
            total += own[i]
        sums[batch] = total
    return sums


@kernel
def _total(values: NDArray[Any]) -> tuple[int, int]:
    """The lower and upper halves are summed apart, so that neither sum can overflow."""
    low = high = 0
    for i in range(len(values)):
        low += values[i] & 0xFFFFFFFF
        high += values[i] >> 32
    return low, high


@kernel
def _short_dot(a: Words, b: Words) -> tuple[int, int]:
    """With every bit that is set in any magnitude. If those fit in one limb, the sum has not overflowed."""
    total, bits = 0, np.int32(0)
    for i in range(len(a)):
        total += a[i] * b[i]
        bits = np.int32(bits | abs(a[i]) | abs(b[i]))
    return total, bits  # type: ignore[return-value]


@kernel
def _wide_dot(a: NDArray[np.int64], b: NDArray[np.int64]) -> tuple[int, ...]:
    """Long multiplication in three limbs, with a sum for each place."""
    mask, s0, s1, s2, s3, s4 = (1 << _LIMB) - 1, 0, 0, 0, 0, 0
    for i in range(len(a)):
        a0, a1, a2 = a[i] & mask, a[i] >> _LIMB & mask, a[i] >> 2 * _LIMB
        b0, b1, b2 = b[i] & mask, b[i] >> _LIMB & mask, b[i] >> 2 * _LIMB
        s0, s1, s2 = s0 + a0 * b0, s1 + a0 * b1 + a1 * b0, s2 + a0 * b2 + a1 * b1 + a2 * b0
        s3, s4 = s3 + a1 * b2 + a2 * b1, s4 + a2 * b2
    return s0, s1, s2, s3, s4
