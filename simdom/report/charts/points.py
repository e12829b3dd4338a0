"""From estimates to what the charts take."""

from collections.abc import Collection, Sequence
from typing import TypeAlias

from simdom.language import Language
from simdom.report.charts.scale import Point, Scale
from simdom.report.words.digits import (
    brief,
    column_decimals,
    percent,
    plain_decimals,
    short,
    spell_difference,
)
from simdom.report.words.subjects import Subject
from simdom.results.figures import Interval

# The row, the series, and the figure.
Placed: TypeAlias = tuple[str, str, Interval]

_STEPS_ON_A_CHART = 8


def estimate_points(
    placed: Sequence[Placed], is_share: bool, say: Language, marked: Collection[str] = ()
) -> list[Point]:
    """With the same decimals throughout. The `marked` rows are those that the title speaks of."""
    decimals = plain_decimals([found for *_, found in placed], is_share, _STEPS_ON_A_CHART)
    return [_point(*own, brief(own[2], is_share, say, decimals), marked) for own in placed]


def difference_points(
    placed: Sequence[Placed], is_share: bool, say: Language, marked: Collection[str] = ()
) -> list[Point]:
    decimals = min(column_decimals((found for *_, found in placed), is_share), 1 if is_share else 2)
    return [_point(*own, spell_difference(own[2], is_share, say, decimals).value, marked) for own in placed]


def share_scale(label: str, say: Language, reference: float | None = 0.5) -> Scale:
    return Scale(label, lambda value: percent(value, say), reference, say("report.fair") if reference else "")


def number_scale(label: str, say: Language, reference: float | None = None) -> Scale:
    return Scale(label, lambda value: short(value, say), reference)


def subject_scale(subject: Subject, say: Language) -> Scale:
    return (share_scale if subject.is_share else number_scale)(subject.heading, say, subject.info.fair)


def difference_scale(label: str, matters: float, is_share: bool, say: Language) -> Scale:
    factor = 100 if is_share else 1

    def tick(value: float) -> str:
        return ("+" if value > 1e-12 else "") + short(factor * value, say)

    return Scale(label, tick, 0, say("report.no_change"), matters)


def _point(place: str, series: str, found: Interval, text: str, marked: Collection[str]) -> Point:
    low, high = (found.low, found.high) if found.has_ends else (found.value, found.value)
    return Point(place, series, found.value, low, high, text, place in marked)
