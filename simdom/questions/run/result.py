"""The result of one simulation."""

from collections.abc import Iterator

from simdom.results.base import Count, NonEmpty, Real, RulesField
from simdom.results.consistency import Flaw, missing, unknown, unworded
from simdom.results.figures import Frequencies, Level, Measured
from simdom.results.sampled import WithMeasures, users
from simdom.rules import Rules


class LevelRow(Measured, frozen=True):
    """One level of a breakdown."""

    leading_keys = ("level",)

    level: Level


class RunResult(WithMeasures, frozen=True, kw_only=True, tag="run"):
    name: str
    rules: RulesField
    bots: NonEmpty[str]  # by seat
    lineup: str  # the bots as `--bots` takes them
    matches: Count | None  # None for single deals, and with the chain
    deals: Count
    headlines: NonEmpty[str]  # the deal's headline metric, and then the match's
    summary: dict[str, Measured]
    fixed: list[str]  # metrics to which the rules allow only one value
    exact: dict[str, Real]  # true values, found by counting hands
    breakdowns: dict[str, list[LevelRow]]
    distributions: dict[str, Frequencies]

    @property
    def count(self) -> int:
        """How many of `unit` were played."""
        return self.deals if self.matches is None else self.matches

    @property
    def single_deals(self) -> bool:
        """Whether it says nothing of matches."""
        return self.unit == "deals" and self.method == "play"

    @property
    def doubles_breakdown(self) -> str:
        """The breakdown that shows what doubles are worth, even if the rules throw such hands in."""
        return "most_doubles_dealt" if self.rules.redeal_doubles else "most_doubles"

    @property
    def length_distribution(self) -> str:
        """The distribution that shows the size of a match, or of a single deal."""
        return "points_per_deal" if self.single_deals else "deals_per_match"

    def all_rules(self) -> list[Rules]:
        return [self.rules]

    def lows(self, metric: str) -> list[float]:
        return [self.summary[metric].interval.low] if metric in self.summary else []

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        yield from self.flaws_in_measures(self.breakdowns, self.distributions)
        yield from missing("summary", users(self.measures), self.summary)
        yield from unknown("summary", self.summary, self.measures, "described in measures")
        for field, metrics in (("headlines", self.headlines), ("fixed", self.fixed), ("exact", self.exact)):
            yield from unknown(field, metrics, self.summary, "in the summary")
        yield from unworded("headlines", self.headlines, "summary.answer")
        yield from missing("breakdowns", (self.doubles_breakdown, "lead"), self.breakdowns)
        yield from missing("distributions", [self.length_distribution], self.distributions)
