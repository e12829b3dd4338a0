"""What a manifest holds besides its job, so that `simdom.load` can rebuild each kind of result."""

from typing import Annotated, Any, TypeAlias

from msgspec import Meta, Struct

from simdom.results.base import Count, MethodChoice, Translations
from simdom.results.comparison import Answer
from simdom.results.measures import MeasureWords

Size = Annotated[float, Meta(ge=0)]


class _About(Struct, frozen=True, tag_field="kind"):
    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class AboutRun(_About, frozen=True, tag="run"):
    name: str


class AboutComparison(_About, frozen=True, tag="comparison"):
    labels: Annotated[list[str], Meta(min_length=1)]
    base: str
    swept: dict[str, list[Any]]
    metrics: list[str]
    matters: dict[str, Size]


class AboutSweep(AboutComparison, frozen=True, tag="sweep"):
    pass


class AboutTournament(_About, frozen=True, tag="tournament"):
    name: str
    bots: Annotated[int, Meta(ge=2)]
    seconds: list[Annotated[float, Meta(gt=0)]]


class Emphasis(Struct, frozen=True):
    """What a report leads with and adds. A study may choose; otherwise it follows from what differs."""

    answer: tuple[Answer, ...] = ()
    breakdowns: tuple[str, ...] = ()
    distributions: tuple[str, ...] = ()
    wording: dict[str, MeasureWords] = {}


class AboutSection(Struct, frozen=True):
    question: Translations
    note: Translations
    emphasis: Emphasis
    charts: list[str] | None = None
    headline: Count | None = None


class AboutStudy(_About, frozen=True, tag="study"):
    file: str
    quick: bool
    question: Translations
    note: Translations
    sections: list[AboutSection]
    method: MethodChoice | None = None  # if it was given in place of the file's
    advice: Translations = {}


About: TypeAlias = AboutRun | AboutComparison | AboutSweep | AboutTournament | AboutStudy
