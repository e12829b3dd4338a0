"""What a stored study says of itself."""

from msgspec import Struct

from simdom.questions.compare.about import Emphasis
from simdom.results.base import Count, MethodChoice, Translations
from simdom.runs.store.manifest import About


class AboutSection(Struct, frozen=True):
    question: Translations
    note: Translations
    emphasis: Emphasis
    charts: list[str] | None = None  # the only ones to show
    headline: Count | None = None  # how many of its sentences open the report
    is_asked: bool = False  # of `card`, `explain` or `find`, and so stored as its answer alone


class AboutStudy(About, frozen=True, tag="study"):
    file: str
    quick: bool
    question: Translations
    note: Translations
    sections: list[AboutSection]
    method: MethodChoice | None = None  # if it was given in place of the file's
    advice: Translations = {}  # noqa: RUF012 (msgspec copies it)
