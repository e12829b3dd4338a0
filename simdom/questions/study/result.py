"""The result of a study file."""

from collections.abc import Iterator

from msgspec import field

from simdom.questions.card.result import CardResult
from simdom.questions.compare.result import ComparisonResult, SweepResult
from simdom.questions.explain.result import ExplanationResult
from simdom.questions.find.result import SearchResult
from simdom.questions.tournament.result import TournamentResult
from simdom.results.base import Count, JsonStruct, MethodChoice, ResultData, Translations
from simdom.results.consistency import Flaw

AskedResult = CardResult | ExplanationResult | SearchResult


class SectionResult(JsonStruct, frozen=True):
    question: Translations
    note: Translations
    result: ComparisonResult | SweepResult | TournamentResult | AskedResult
    charts: list[str] | None = None  # the only ones that the report shows, if the file chose
    headline: Count | None = None  # how many of its sentences open the report, if the file chose


class StudyResult(ResultData, frozen=True, kw_only=True, tag="study"):
    file: str
    quick: bool
    question: Translations
    note: Translations
    sections: list[SectionResult]  # as far as they were played
    seed: int
    planned: Count  # the sections in the file
    method: MethodChoice | None = None  # if it was given in place of the file's
    advice: Translations = field(default_factory=dict)

    def flaws(self) -> Iterator[Flaw]:
        for place, section in enumerate(self.sections):
            for flaw in section.result.flaws():
                yield flaw._replace(field=f"sections[{place}].result.{flaw.field}")
