"""From estimates to what the charts take."""

from simdom.language import Language
from simdom.report.charts.scale import Point, Scale
from simdom.report.digits import brief, percent, short, spell_difference
from simdom.report.page import Document
from simdom.runs.metrics import METRICS, is_even_at_half


def estimate_point(place: str, series: str, row: Document, say: Language, is_share: bool = True) -> Point:
    value = row["estimate"]
    low, high = (value, value) if row["low"] is None else (row["low"], row["high"])
    return Point(place, series, value, low, high, brief(row, is_share, say))


def difference_point(place: str, series: str, row: Document, say: Language, is_share: bool = True) -> Point:
    value = row["diff"]
    low, high = (value, value) if row["diff_low"] is None else (row["diff_low"], row["diff_high"])
    return Point(place, series, value, low, high, spell_difference(row, is_share, say)["diff"])


def share_scale(label: str, say: Language, reference: float | None = 0.5) -> Scale:
    return Scale(label, lambda value: percent(value, say), reference)


def number_scale(label: str, say: Language) -> Scale:
    return Scale(label, lambda value: short(value, say))


def metric_scale(metric: str, say: Language) -> Scale:
    label = say(f"metrics.{metric}")
    if not METRICS[metric].is_share:
        return number_scale(label, say)
    return share_scale(label, say, 0.5 if is_even_at_half(metric) else None)


def difference_scale(label: str, matters: float, is_share: bool, say: Language) -> Scale:
    factor = 100 if is_share else 1

    def tick(value: float) -> str:
        return ("+" if value > 1e-12 else "") + short(factor * value, say)

    return Scale(label, tick, 0, matters, say("report.band", size=short(factor * matters, say)))
