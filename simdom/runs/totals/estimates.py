"""What one variant's totals say: estimates, breakdowns and distributions."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from simdom.bots.base import Reads
from simdom.bots.search.equity import stand_ins
from simdom.errors import SimdomError, choose
from simdom.measures.built_in import headlines
from simdom.measures.measure import Metric
from simdom.results.base import FEW_UNFINISHED
from simdom.results.figures import Level
from simdom.results.measures import MeasureInfo
from simdom.rules.exact_values import exact_values, fixed_values
from simdom.runs.plan.job import Job, Variant
from simdom.runs.totals.columns import OUTLASTED, column, columns_of, ratio_of
from simdom.runs.totals.merging import Totals
from simdom.stats.intervals import (
    Estimate,
    Redrawn,
    estimate_mean,
    estimate_share,
    mean_from_groups,
    share_from_groups,
)
from simdom.stats.quantiles import Quantile, estimate_quantile, variance

# The share of the chain's matches that may draw a deal twice before it is worth a caution.
_HARMLESS_REPEATS = 0.001


@dataclass(frozen=True)
class Estimates:
    job: Job
    totals: Totals
    index: int = 0
    _by_metric: dict[str, Estimate] = field(default_factory=dict, compare=False)

    @property
    def variant(self) -> Variant:
        return self.job.variants[self.index]

    @property
    def headlines(self) -> tuple[str, ...]:
        return headlines(self.variant.teams_differ, self.job.single_deals)

    @cached_property
    def redrawn(self) -> Redrawn | None:
        """The chain draws each deal many times. Its counts are given as if it had drawn each once."""
        if not self.job.batch:
            return None
        times = Fraction(self._sum("deals"), self.job.size(self.totals.moments.units))
        return Redrawn(times, math.ceil(self._sum("matches") / times))

    def once(self, total: int) -> int:
        return self.redrawn.once(total) if self.redrawn else total

    def total(self, name: str) -> int:
        return self.once(self._sum(name))

    def _sum(self, name: str) -> int:
        return self.totals.moments.sums[column(self.index, name)]

    @property
    def unfinished(self) -> int:
        return 0 if self.job.single_deals else self.once(self._sum("matches") - self._sum("finished"))

    @property
    def often_unfinished(self) -> float:
        """The share of matches that were, or 0 if they are too few to matter."""
        share = self.unfinished / self.total("matches")
        return share if share > FEW_UNFINISHED else 0

    def estimate(self, metric: str) -> Estimate:
        if metric not in self._by_metric:
            self._by_metric[metric] = self._estimate(self.job.metrics[metric])
        return self._by_metric[metric]

    def _estimate(self, metric: Metric) -> Estimate:
        moments, ratio = self.totals.moments, ratio_of(metric, self.index)
        if metric.is_share:
            return estimate_share(moments, ratio, self.redrawn)
        return estimate_mean(moments, ratio, metric.floor, self.redrawn)

    def denominator(self, metric: Metric) -> int:
        return self.total(columns_of(metric)[1])

    def trials(self, metric: Metric) -> int:
        """How many chances a rare difference has had to show. With the chain, each deal is one."""
        deals, counted = self.total("deals"), self.denominator(metric)
        if self.redrawn and metric.subject == "matches":
            counted = counted * deals // self.redrawn.clusters
        return min(counted, deals)

    def summary(self) -> dict[str, Estimate]:
        return {metric: self.estimate(metric) for metric in self.job.metrics}

    def is_fixed(self, metric: str) -> bool:
        """Whether the rules leave no room for another value."""
        values = fixed_values(self.variant.rules)
        return metric in values and self.estimate(metric).estimate == values[metric]

    def exact(self) -> dict[str, float]:
        return {metric: float(value) for metric, value in exact_values(self.variant.rules).items()}

    def headline_half_width(self) -> float:
        estimates = [self.estimate(metric) for metric in self.headlines]
        return max((e.high - e.low) / 2 if e.n else math.inf for e in estimates)

    def breakdown(self, by: str) -> dict[Level, Estimate]:
        """At each level that occurred, by its label."""
        by = choose(by, self.job.breakdowns, "a breakdown")
        return {self.job.breakdowns[by].label(level): found for level, found in self.levels(by).items()}

    def levels(self, by: str) -> dict[Level, Estimate]:
        metric, totals, found = self.job.breakdowns[by], self.totals.counts[self.index].breakdowns[by], {}
        for level in sorted(totals):
            sums, counts = totals[level].tolist()
            groups = [total / metric.scale for total in sums], counts, self.totals.moments.units
            found[level] = (
                share_from_groups(*groups, self.redrawn)
                if metric.is_share
                else mean_from_groups(*groups, metric.floor, self.redrawn)
            )
        return found

    def distribution(self, of: str) -> dict[int, int]:
        of = choose(of, self.job.measures.distributions, "a distribution")
        if of not in self.distributions() and self.job.batch:
            raise SimdomError(
                f"With tie_carry or min_entry, the chain has no distribution of {of}. Play whole matches."
            )
        if of not in self.distributions():
            raise SimdomError(f"{of} needs whole matches: give matches= rather than deals=.")
        return dict(sorted(self.totals.counts[self.index].distributions[of].items()))

    def quantile(self, of: str, share: float) -> Quantile:
        of = choose(of, self.job.measures.distributions, "a distribution")
        return estimate_quantile([*self.distribution(of).items()], share, self.cases(of))

    def cases(self, of: str) -> float:
        """So many independent ones would give the error that their mean has, or else all that there are."""
        trials = float(self.total("deals" if of == "points_per_deal" else "matches"))
        like = of if of in self.job.metrics else "deals_per_match"
        if (self.job.batch or of == "points_per_deal") and (error := self.estimate(like).se) > 0:
            trials = min(trials, variance(self.distribution(like).items()) / error**2 or trials)
        return trials

    def distributions(self) -> list[str]:
        counted = self.totals.counts[self.index].distributions
        return [of for of in self.job.measures.shown_distributions(self.job.single_deals) if counted[of]]

    def cautions(self) -> list[str]:
        """Keys of the sentences, under `summary.caution`, that a reader of these figures needs."""
        applies = {
            "stronger_team_opens": self.variant.teams_differ
            and self.variant.rules.next_opener == "winner"
            and not self.job.single_deals,
            "unfinished": self.unfinished > 0,
            "rough_chances": bool(stand_ins(self.variant.rules))
            and any(Reads.SCORE in bot.reads and not bot.code for bot in self.variant.lineup),
            "sees_all_hands": any(bot.sees_all_hands for bot in self.variant.lineup),
            "deals_repeated": bool(self.job.batch)
            and self._sum(OUTLASTED) > _HARMLESS_REPEATS * self._sum("matches"),
        }
        return [*self.job.method_cautions, *(key for key, holds in applies.items() if holds)]


def infos_of(metrics: Mapping[str, Metric]) -> dict[str, MeasureInfo]:
    return {
        name: MeasureInfo(
            is_share=metric.is_share,
            fair=metric.fair,
            side=metric.side,
            counts=metric.subject,
            definition=None if metric.is_built_in else metric.definition,
        )
        for name, metric in metrics.items()
    }
