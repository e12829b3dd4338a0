"""What a study's directory holds besides its sections."""

from msgspec import Struct

from simdom.questions.compare.about import Emphasis
from simdom.results.base import Count, MethodChoice, Translations
from simdom.runs.store.manifest import About


class AboutSection(Struct, frozen=True):
    question: Translations
    note: Translations
    emphasis: Emphasis
    charts: list[str] | None = None
    headline: Count | None = None


class AboutStudy(About, frozen=True, tag="study"):
    file: str
    quick: bool
    question: Translations
    note: Translations
    sections: list[AboutSection]
    method: MethodChoice | None = None  # if it was given in place of the file's
    advice: Translations = {}  # noqa: RUF012 (msgspec copies it)
