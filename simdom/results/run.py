"""The result of one simulation."""

from msgspec import field

from simdom.results.base import Count, Method, NonEmpty, Real, ResultData, RulesField, Stop, Unit
from simdom.results.figures import Frequencies, Level, Measured
from simdom.results.first_release import first_breakdown_measures, first_measures
from simdom.results.measures import MeasureInfo


class LevelRow(Measured, frozen=True):
    """One level of a breakdown."""

    leading_keys = ("level",)

    level: Level


class RunResult(ResultData, frozen=True, kw_only=True, tag="run"):
    name: str
    rules: RulesField
    bots: NonEmpty[str]  # by seat
    lineup: str  # the bots as `--bots` takes them
    seed: int
    unit: Unit
    matches: Count | None  # None for single deals, and with the chain
    deals: Count
    unfinished: Count
    headlines: NonEmpty[str]  # the deal's headline metric, and then the match's
    cautions: list[str]  # keys of the sentences under `summary.caution`
    summary: dict[str, Measured]
    fixed: list[str]  # metrics to which the rules allow only one value
    exact: dict[str, Real]  # true values, found by counting hands
    breakdowns: dict[str, list[LevelRow]]
    distributions: dict[str, Frequencies]
    version: str
    engine_version: int
    stopped: Stop
    precision: Real | None
    measures: dict[str, MeasureInfo] = field(default_factory=first_measures)
    breakdown_measures: dict[str, MeasureInfo] = field(default_factory=first_breakdown_measures)
    method: Method = "play"
    unseen: tuple[str, ...] = ()  # rule fields that would change good play, but do not change these bots'
    outsized: tuple[str, ...] = ()  # bonuses far beyond what a bot was fitted on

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
