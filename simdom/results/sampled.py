"""What every result of simulated play says of its sample."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from msgspec import field

from simdom.results.base import Count, Method, Real, ResultData, Stop, Unit
from simdom.results.consistency import Flaw, missing, unknown, unworded
from simdom.results.first_release import first_breakdown_measures, first_measures
from simdom.results.measures import MeasureInfo
from simdom.rules import FIELDS, Rules


class Stamped(ResultData, frozen=True, kw_only=True):
    seed: int
    version: str
    engine_version: int


class Sampled(Stamped, frozen=True, kw_only=True):
    unit: Unit
    unfinished: Count
    stopped: Stop
    precision: Real | None
    cautions: list[str]  # keys of the sentences under `summary.caution`
    method: Method = "play"
    unseen: tuple[str, ...] = ()  # rule fields that would change good play, but do not change these bots'
    outsized: tuple[str, ...] = ()  # bonuses far beyond what a bot was fitted on

    if TYPE_CHECKING:

        @property
        def count(self) -> int:
            """How many of `unit` each variant played."""

    def flaws(self) -> Iterator[Flaw]:
        yield from unworded("cautions", self.cautions, "summary.caution")
        yield from unknown("unseen", self.unseen, FIELDS, "a rule field")
        yield from unknown("outsized", self.outsized, FIELDS, "a rule field")


class WithMeasures(Sampled, frozen=True, kw_only=True):
    measures: dict[str, MeasureInfo] = field(default_factory=first_measures)
    breakdown_measures: dict[str, MeasureInfo] = field(default_factory=first_breakdown_measures)

    def all_rules(self) -> list[Rules]:
        raise NotImplementedError

    def lows(self, metric: str) -> list[float]:
        """The lower end of each of its intervals."""
        raise NotImplementedError

    def shows_whole(self, by: str) -> bool:
        """Whether a report has every level of this breakdown."""
        return True

    def flaws_in_measures(
        self, breakdowns: Mapping[str, object], distributions: Mapping[str, object]
    ) -> Iterator[Flaw]:
        described = self.breakdown_measures
        for name, table in (("measures", "metrics"), ("breakdown_measures", "report.breakdown")):
            built_in = (key for key, own in getattr(self, name).items() if not own.is_users)
            yield from unworded(name, built_in, table)
        yield from unworded("distributions", distributions, "report.distribution")
        yield from unknown("breakdowns", breakdowns, described, "described in breakdown_measures")
        yield from missing("breakdowns", users(described), breakdowns)


def users(measures: Mapping[str, MeasureInfo]) -> list[str]:
    return [name for name, info in measures.items() if info.is_users]
