"""Paired differences between variants at each level of a breakdown."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from simdom.measures.levels import GROUPS
from simdom.questions.compare.plan.contrasts import Contrasts, in_different_units
from simdom.results.figures import Level
from simdom.runs.totals.estimates import Estimates
from simdom.stats.differences import IDENTICAL, Difference
from simdom.stats.moments import Moments, Ratio, pair


class LevelContrast(NamedTuple):
    variant: str
    bots: str
    level: Level
    estimate: float
    low: float
    high: float
    n: int
    diff: float | None = None
    diff_se: float | None = None
    diff_low: float | None = None
    diff_high: float | None = None
    verdict: str | None = None


def level_contrasts(contrasts: Contrasts, by: str) -> Iterator[LevelContrast]:
    """Verdicts allow for the number of levels as well as of variants."""
    metric, variants, cells = (
        contrasts.job.breakdowns[by],
        len(contrasts.design.variants),
        list(contrasts.cells()),
    )
    for index, (cell, found) in enumerate(cells):
        first = cells[index - index % variants][1]
        baseline, is_comparable = (
            first.levels(by),
            found is not first and not in_different_units([first, found], metric),
        )
        for level, own in found.levels(by).items():
            row = LevelContrast(
                cell.variant, cell.bots, metric.label(level), own.estimate, own.low, own.high, own.n
            )
            if is_comparable and level in baseline:
                difference = _difference(first, found, by, level, own.estimate)
                matters, (low, high) = (
                    contrasts.size_that_matters(metric, baseline[level].estimate),
                    difference.interval(),
                )
                verdict = difference.verdict(matters, (variants - 1) * len(baseline))
                row = row._replace(
                    diff=difference.value,
                    diff_se=difference.se,
                    diff_low=low,
                    diff_high=high,
                    verdict=verdict,
                )
            yield row


def _difference(first: Estimates, other: Estimates, by: str, level: Level, figure: float) -> Difference:
    """The groups of matches are the units: both variants put a match in the same one."""
    if first.variant.rules == other.variant.rules:
        return IDENTICAL
    metric = first.job.breakdowns[by]
    rows = np.concatenate([own.totals.counts[own.index].breakdowns[by][level] for own in (first, other)])
    columns = dict(zip("abcd", rows.astype(object), strict=True))
    products = {pair(a, b): columns[a] @ columns[b] for a in columns for b in columns}
    sums = {name: values.sum() for name, values in columns.items()}
    trials = min(first.once(sums["b"]), other.once(sums["d"]))
    moments = Moments(min(GROUPS, first.totals.moments.units), sums, products)
    terms = [
        (sign, Ratio({top: Fraction(1, metric.scale)}, {bottom: 1}))
        for sign, top, bottom in ((-1, "a", "b"), (1, "c", "d"))
    ]
    return Difference.of(moments, terms, trials, None if metric.is_share else figure)
