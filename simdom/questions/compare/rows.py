"""The rows of a comparison's tables."""

from typing import Literal, TypeAlias

from simdom.results.base import Count, JsonStruct, Positive, Real
from simdom.results.figures import Frequencies, Interval, Level

Verdict: TypeAlias = Literal["different", "negligible", "unclear"]
Obstacle: TypeAlias = Literal["undefined", "different units", "fixed by the rules", "unfinished"]
FlipLevel: TypeAlias = Literal["deal", "match"]

SAME_DEALS = 100  # after which `SkillRow.ahead` is taken, so that variants can be compared


class CellRow(JsonStruct, frozen=True):
    """A row about one variant under one line-up, each given by its label."""

    variant: str
    bots: str


class ContrastRow(CellRow, frozen=True, kw_only=True):
    """A paired difference in one metric, and the verdict on it."""

    metric: str
    diff: Real | None
    diff_se: Real | None
    diff_low: Real | None
    diff_high: Real | None
    p: Real | None
    p_adjusted: Real | None
    verdict: Verdict | None
    note: Obstacle | None  # why there is no verdict

    @property
    def difference(self) -> Interval:
        return Interval.of(self.diff, self.diff_low, self.diff_high)


class MetricRow(ContrastRow, frozen=True, kw_only=True):
    """A metric's value, and its difference from the first variant's."""

    leading_keys = ("variant", "bots", "metric", "estimate", "low", "high", "n")

    estimate: Real | None
    low: Real | None
    high: Real | None
    n: Count
    pairing: Real | None  # the factor in sample size that pairing saved

    @property
    def interval(self) -> Interval:
        return Interval.of(self.estimate, self.low, self.high)


class FlipRow(CellRow, frozen=True, kw_only=True):
    """How often the same shuffles had another winner than under the first variant."""

    level: FlipLevel
    flipped: Real | None
    low: Real | None
    high: Real | None
    toward_opener: Real | None
    against_opener: Real | None
    net: Real | None
    net_low: Real | None
    net_high: Real | None
    n: Count
    same_play: bool  # if not, `flipped` includes plain re-randomisation

    @property
    def interval(self) -> Interval:
        return Interval.of(self.flipped, self.low, self.high)


class SkillRow(CellRow, frozen=True, kw_only=True):
    """How long two unequal teams must play for the better to show."""

    better_team: int
    share: Real  # of matches, won by the better team
    deals_per_match: Real
    matches_needed: Real
    deals_needed: Real
    ahead: Real  # the better team's chance of leading after `SAME_DEALS` deals


class BreakdownRow(CellRow, frozen=True, kw_only=True):
    level: Level
    estimate: Real | None
    se: Real | None
    low: Real | None
    high: Real | None
    n: Count
    of: Positive  # all the deals or matches played, of which `n` are at this level

    @property
    def interval(self) -> Interval:
        return Interval.of(self.estimate, self.low, self.high)


class UnfinishedRow(CellRow, frozen=True, kw_only=True):
    share: Real  # of its matches


class DistributionRow(CellRow, frozen=True, kw_only=True):
    counts: Frequencies
