"""All that is kept of some matches when no table is. Totals add up exactly, in any order."""

from collections.abc import Mapping
from dataclasses import dataclass

from simdom.measures.levels import LevelTotals, merged
from simdom.runs.plan.job import Job
from simdom.runs.totals.columns import column
from simdom.stats.moments import Moments, added, check_same_columns


@dataclass(frozen=True, eq=False)
class Counts:
    """Of one variant."""

    breakdowns: Mapping[str, LevelTotals]
    distributions: Mapping[str, Mapping[int, int]]

    @classmethod
    def of(
        cls, job: Job, levels: Mapping[str, LevelTotals], counts: Mapping[str, Mapping[int, int]]
    ) -> "Counts":
        """Those that the job asks for."""
        return cls(
            {by: levels[by] for by in job.breakdowns}, {of: counts[of] for of in job.measures.distributions}
        )

    def __add__(self, other: "Counts") -> "Counts":
        check_same_columns(self.breakdowns, other.breakdowns)
        check_same_columns(self.distributions, other.distributions)
        return Counts(
            {by: merged(by, levels, other.breakdowns[by]) for by, levels in self.breakdowns.items()},
            {of: added(counts, other.distributions[of]) for of, counts in self.distributions.items()},
        )


@dataclass(frozen=True)
class Totals:
    moments: Moments
    counts: tuple[Counts, ...]  # by variant

    def __add__(self, other: "Totals") -> "Totals":
        moments = self.moments + other.moments
        return Totals(moments, tuple(a + b for a, b in zip(self.counts, other.counts, strict=True)))

    @property
    def deals(self) -> int:
        return sum(self.moments.sums[column(variant, "deals")] for variant in range(len(self.counts)))
