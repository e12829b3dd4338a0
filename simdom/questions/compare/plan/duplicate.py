"""Duplicate play: two pairs play the same shuffles twice, changing seats, so that most luck cancels."""

from dataclasses import replace
from fractions import Fraction
from itertools import combinations

from simdom.measures.measure import Metric
from simdom.questions.compare.plan.contrasts import Contrasts
from simdom.questions.compare.plan.design import Design
from simdom.runs.plan.job import Job
from simdom.runs.totals.columns import ratio_of
from simdom.runs.totals.estimates import Estimates
from simdom.stats.differences import Difference
from simdom.stats.intervals import Estimate, share_with_error
from simdom.stats.moments import Ratio, Weight


def duplicate_share(there: Estimates, back: Estimates, measure: Metric) -> tuple[Estimate, float]:
    """The share of the pair that is team 0 `there` and team 1 `back`, and the p-value of its being a half."""
    moments, sides = there.totals.moments, (there, back)
    trials, n = min(own.trials(measure) for own in sides), min(own.denominator(measure) for own in sides)
    terms = [(1, ratio_of(measure, there.index)), (-1, ratio_of(measure, back.index))]
    gap = Difference.of(moments, terms, trials)
    redrawn = there.redrawn and there.redrawn._replace(times=Fraction(1))  # `n` counts each once
    return share_with_error((1 + gap.value) / 2, gap.se / 2, n, moments.units, redrawn), gap.p


def duplicate_job(design: Design, seed: int) -> Job:
    """For a design whose second line-up is its first with the seats changed."""
    groups = (
        sorted({design.index(seating, variant) for seating in (0, 1) for variant in (0, other)})
        for other in range(len(design.variants))
    )
    pairs = sorted({pair for group in groups for pair in combinations(group, 2)})
    return replace(design.job(seed), pairs=tuple(pairs), flips=())


class DuplicateContrasts(Contrasts):
    """Of a `duplicate_job`. Each line-up's figure is the share of its team 0's pair, over both seatings."""

    def estimate(self, lineup: int, variant: int, metric: str) -> Estimate:
        there, back = self.estimates(lineup, variant), self.estimates(1 - lineup, variant)
        return duplicate_share(there, back, self.job.metrics[metric])[0]

    def terms(self, lineup: int, variant: int, measure: Metric) -> list[tuple[Weight, Ratio]]:
        there, back = (ratio_of(measure, self.design.index(own, variant)) for own in (lineup, 1 - lineup))
        return [(Fraction(1, 2), there), (Fraction(-1, 2), back)]
