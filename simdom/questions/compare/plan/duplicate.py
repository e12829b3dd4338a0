"""Duplicate play: two pairs play the same shuffles twice, changing seats, so that most luck cancels."""

from fractions import Fraction

from simdom.measures.measure import Metric
from simdom.runs.totals.columns import ratio_of
from simdom.runs.totals.estimates import Estimates
from simdom.stats.differences import Difference
from simdom.stats.intervals import Estimate, share_with_error


def duplicate_share(there: Estimates, back: Estimates, measure: Metric) -> tuple[Estimate, float]:
    """The share of the pair that is team 0 `there` and team 1 `back`, and the p-value of its being a half."""
    moments, sides = there.totals.moments, (there, back)
    trials, n = min(own.trials(measure) for own in sides), min(own.denominator(measure) for own in sides)
    terms = [(1, ratio_of(measure, there.index)), (-1, ratio_of(measure, back.index))]
    gap = Difference.of(moments, terms, trials)
    redrawn = there.redrawn and there.redrawn._replace(times=Fraction(1))  # `n` counts each once
    return share_with_error((1 + gap.value) / 2, gap.se / 2, n, moments.units, redrawn), gap.p
