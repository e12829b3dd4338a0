"""The result behind an explanation."""

from collections.abc import Iterator

from simdom.questions.compare.result import LabelledRules
from simdom.results.base import Count, JsonStruct, Real
from simdom.results.consistency import Flaw, missing, unknown
from simdom.results.figures import Interval, Measured
from simdom.results.sampled import WithMeasures
from simdom.rules import FIELDS, Rules

COLUMNS = ("metric", "rule", "effect", "low", "high", "alone")


class EffectRow(JsonStruct, frozen=True, kw_only=True):
    metric: str
    rule: str  # its fields, joined by ", "
    effect: Real
    low: Real
    high: Real
    alone: Real  # of that change made by itself, to the first rules
    is_clear: bool  # beyond chance, allowing for the number of rules
    acts_together: bool  # whether `alone` really differs from `effect`

    @property
    def fields(self) -> list[str]:
        return self.rule.split(", ")

    @property
    def interval(self) -> Interval:
        return Interval(self.effect, self.low, self.high)


class Gap(JsonStruct, frozen=True, kw_only=True):
    """One metric under both sets of rules. The `n` of each figure counts rounds."""

    first: Measured
    second: Measured
    diff: Measured
    matters: Real


class ExplanationResult(WithMeasures, frozen=True, kw_only=True, tag="explanation"):
    """Of independent rounds. Each has deals of its own and, if orders are sampled, orders of its own."""

    variants: tuple[LabelledRules, LabelledRules]
    bots: str
    metrics: list[str]  # those asked for, if any
    gaps: dict[str, Gap]  # none, where the rules do not differ
    rows: list[EffectRow]
    rounds: Count
    sampled_orders: bool
    deals_played: Count

    def all_rules(self) -> list[Rules]:
        return [own.rules for own in self.variants]

    def lows(self, metric: str) -> list[float]:
        return [own.interval.low for own in (self.gaps[metric].first, self.gaps[metric].second)]

    def effects(self, metric: str) -> list[EffectRow]:
        """The largest first."""
        return sorted((row for row in self.rows if row.metric == metric), key=lambda row: -abs(row.effect))

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        yield from self.flaws_in_measures({}, {})
        yield from missing("measures", self.gaps, self.measures)
        yield from missing("gaps", self.measures, self.gaps)
        yield from missing("rows", self.gaps, [row.metric for row in self.rows])
        yield from unknown("rows", (name for row in self.rows for name in row.fields), FIELDS, "a rule field")
        for metric, gap in self.gaps.items():
            if not all(own.interval.has_ends for own in (gap.first, gap.second, gap.diff)):
                yield Flaw("gaps", f"a figure of {metric} is missing")
