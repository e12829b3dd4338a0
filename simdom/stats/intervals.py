"""95% intervals that stay honest for rare events, small samples and results that never vary."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from scipy import special

from simdom.stats.moments import Moments, Ratio, contrast

TAIL = 0.025
Z = float(special.ndtri(1 - TAIL))


class Estimate(NamedTuple):
    """NaN stands for what the sample cannot say. `n` is the denominator."""

    estimate: float
    se: float
    low: float
    high: float
    n: int


class Redrawn(NamedTuple):
    """For totals in which each unit's trials were drawn again and again, in fresh clusters."""

    times: Fraction  # that a trial was drawn, on average
    clusters: int  # that the trials would fill if each were used once

    def once(self, total: int) -> int:
        """A count of trials drawn, as if each had been drawn once."""
        return math.ceil(total / self.times)


def t_quantile(units: int, tail: float = TAIL) -> float:
    return float(special.stdtrit(units - 1, 1 - tail))


def unseen_share(units: int) -> float:
    """The largest share of units that could behave in a way that none in the sample did."""
    return -math.expm1(math.log(TAIL) / units)


def estimate_share(moments: Moments, ratio: Ratio, redrawn: Redrawn | None = None) -> Estimate:
    """For a ratio that lies between 0 and 1."""
    value, se = contrast(moments, [(1, ratio)])
    return share_with_error(value, se, int(moments.total(ratio.denominator)), moments.units, redrawn)


def share_with_error(value: float, se: float, n: int, units: int, redrawn: Redrawn | None = None) -> Estimate:
    """For a share of `n` trials whose error is already known, from so many independent units."""
    return _share(value, se, *_sizes(n, units, redrawn), spread_from=units)


def estimate_mean(
    moments: Moments, ratio: Ratio, floor: float = 0, redrawn: Redrawn | None = None
) -> Estimate:
    """For a ratio that cannot be below `floor`, and has no upper limit."""
    value, se = contrast(moments, [(1, ratio)])
    n = int(moments.total(ratio.denominator))
    return _mean(value, se, *_sizes(n, moments.units, redrawn), moments.units, floor)


def share_from_groups(
    successes: Sequence[float], trials: Sequence[int], units: int, redrawn: Redrawn | None = None
) -> Estimate:
    """A share of trials that come in clusters (`units`), from its spread over random groups of clusters."""
    n, groups = sum(trials), min(len(trials), units)
    return _share(*_from_groups(successes, trials, groups), *_sizes(n, units, redrawn), spread_from=groups)


def mean_from_groups(
    sums: Sequence[float], counts: Sequence[int], units: int, floor: float = 0, redrawn: Redrawn | None = None
) -> Estimate:
    n, groups = sum(counts), min(len(counts), units)
    return _mean(*_from_groups(sums, counts, groups), *_sizes(n, units, redrawn), groups, floor)


def _sizes(trials: int, units: int, redrawn: Redrawn | None) -> tuple[int, int]:
    """The trials, and how many of them at the least are independent."""
    n = redrawn.once(trials) if redrawn else trials
    return n, min(redrawn.clusters if redrawn else units, n)


def _from_groups(sums: Sequence[float], counts: Sequence[int], groups: int) -> tuple[float, float]:
    n = sum(counts)
    value = math.fsum(sums) / n if n else math.nan
    squares = math.fsum((total - value * count) ** 2 for total, count in zip(sums, counts, strict=True))
    return value, math.sqrt(squares * groups / (groups - 1)) / n if groups > 1 and n else math.nan


def _mean(value: float, se: float, n: int, units: int, spread_from: int, floor: float) -> Estimate:
    """Student's interval. If no unit differed, it spans what so many could have missed."""
    if min(units, spread_from) < 2:
        return Estimate(value, math.nan, math.nan, math.nan, n)
    margin = t_quantile(min(units, spread_from)) * se
    if se <= 1e-12 * abs(value):
        margin = unseen_share(units) * max(abs(value), 1)
        se = margin / Z
    return Estimate(value, se, max(value - margin, floor), value + margin, n)


def _share(value: float, se: float, n: int, units: int, spread_from: int) -> Estimate:
    """The Korn-Graubard interval: Clopper-Pearson's, on as many independent trials as would give `se`."""
    if n == 0:
        return Estimate(math.nan, math.nan, math.nan, math.nan, 0)
    if min(units, spread_from) < 2:
        return Estimate(value, math.nan, 0.0, 1.0, n)
    # Fewer trials still when `se` itself rests on few units.
    trusted = min(spread_from, units)
    # At 0 or 1 every unit came out alike, whatever allowance a caller's `se` makes for the unseen.
    varies = se > 1e-12 and 0 < value < 1
    trials = value * (1 - value) / se**2 * (Z / t_quantile(trusted)) ** 2 if varies else units
    trials = max(trials, 1)
    won, lost = value * trials, (1 - value) * trials
    low = float(special.betaincinv(won, lost + 1, TAIL)) if won else 0.0
    high = float(special.betaincinv(won + 1, lost, 1 - TAIL)) if lost else 1.0
    return Estimate(value, se if varies else (high - low) / (2 * Z), low, high, n)
