"""What a stored comparison holds besides its job."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from simdom.questions.compare.result import AnswerKind
from simdom.results.measures import MeasureWords
from simdom.runs.store.manifest import About


class AboutComparison(About, frozen=True, tag="comparison"):
    labels: Annotated[list[str], Meta(min_length=1)]
    base: str
    swept: dict[str, list[Any]]
    metrics: list[str]
    matters: dict[str, Annotated[float, Meta(ge=0)]]


class AboutSweep(AboutComparison, frozen=True, tag="sweep"):
    pass


class Emphasis(Struct, frozen=True):
    """What a report leads with and adds. A study may choose; otherwise it follows from what differs."""

    answer: tuple[AnswerKind, ...] = ()
    breakdowns: tuple[str, ...] = ()
    distributions: tuple[str, ...] = ()
    wording: dict[str, MeasureWords] = {}
