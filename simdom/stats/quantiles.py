"""Quantiles of whole numbers, with intervals."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from scipy import special

from simdom.stats.intervals import TAIL

_NEAR = 0.005


class Quantile(NamedTuple):
    """The least value that so many cases do not exceed, and its 95% interval. NaN is for no known end."""

    estimate: float
    low: float
    high: float
    share: float  # of the cases that do not exceed it
    on_the_edge: bool  # the next value up or down is as good an answer, or the sample cannot rule it out


def least_covering(counts: Sequence[Sequence[int]], share: float) -> int:
    """From each value and its count, in order."""
    wanted, seen = share * sum(count for _, count in counts) * (1 - 1e-12), 0
    return next(value for value, count in counts if (seen := seen + count) >= wanted)


def share_within(counts: Sequence[Sequence[int]], most: float) -> float:
    return sum(count for value, count in counts if value <= most) / sum(count for _, count in counts)


def is_on_the_edge(counts: Sequence[Sequence[int]], share: float) -> bool:
    value = least_covering(counts, share)
    return any(abs(share_within(counts, own) - share) < _NEAR for own in (value - 1, value))


def variance(counts: Iterable[Sequence[int]]) -> float:
    n, total, squares = (sum(count * value**power for value, count in counts) for power in range(3))
    return (squares - total**2 / n) / n


def estimate_quantile(counts: Sequence[Sequence[int]], share: float, trials: float) -> Quantile:
    """The interval lies between the ranks that the binomial law gives for so many independent `trials`."""
    value, low, high = least_covering(counts, share), math.nan, math.nan
    # A sample that could lie wholly on one side of the true value puts no limit on the other.
    if (1 - share) ** trials < TAIL:
        low = least_covering(counts, (math.floor(special.bdtrik(TAIL, trials, share)) + 1) / trials)
    if share**trials < TAIL:
        high = least_covering(
            counts, min((math.ceil(special.bdtrik(1 - TAIL, trials, share)) + 1) / trials, 1)
        )
    return Quantile(
        value, low, high, share_within(counts, value), low != high or is_on_the_edge(counts, share)
    )
