"""Breakdowns and distributions, as a run's report and a comparison's both show them."""

from collections.abc import Mapping, Sequence

from simdom.language import Language
from simdom.report.charts.canvas import Chart
from simdom.report.charts.histogram import Counts, histogram, quantile
from simdom.report.digits import brief, number, percent
from simdom.report.page import Document
from simdom.report.plotting import number_scale

# Fewer deals than this say too little to be named in a sentence, or to set a chart's scale.
TELLING = 30


def level_name(by: str, level: object, say: Language) -> str:
    if by in ("ending", "last_player"):
        return say(f"report.ending.{level}")
    if by == "double_six":
        return say(f"report.holder.{level}")
    if by == "lead":
        return str(level)
    return say(
        "report.seat" if by == "seat" else "report.double" if level == 1 else "report.doubles", n=level
    )


def worth_drawing(rows: Sequence[Document]) -> Sequence[Document]:
    return [row for row in rows if row["n"] >= TELLING] or rows


def spread_title(subject: str, rows: Sequence[tuple[str, Document]], is_share: bool, say: Language) -> str:
    """Names the lowest and the highest of some estimates, unless their intervals meet."""
    telling = [(name, row) for name, row in rows if row["n"] >= TELLING and row["low"] is not None]
    if not telling:
        return subject
    (lowest, low), (highest, high) = (
        pick(telling, key=lambda item: item[1]["estimate"]) for pick in (min, max)
    )
    texts = {"low": brief(low, is_share, say), "high": brief(high, is_share, say)}
    if texts["low"] == texts["high"]:
        return f"{subject}: {texts['low']}"
    if max(row["low"] for _, row in telling) <= min(row["high"] for _, row in telling):
        return say("report.alike", subject=subject, **texts)
    return say("report.spread", subject=subject, lowest=lowest, highest=highest, **texts)


def distribution_chart(of: str, counts: Mapping[str, Counts], footer: str, say: Language) -> Chart:
    subject = say(f"report.distribution.{of}")
    medians = {name: quantile(own, 0.5) for name, own in counts.items()}
    lowest, highest = min(medians, key=medians.__getitem__), max(medians, key=medians.__getitem__)
    low, high = number(medians[lowest], 0, say), number(medians[highest], 0, say)
    if low == high:
        top = number(max(quantile(own, 0.95) for own in counts.values()), 0, say)
        title = say("report.typical", subject=subject, median=low, top=top)
    else:
        title = say("report.medians", subject=subject, low=low, high=high, lowest=lowest, highest=highest)
    footer = f"{footer} {say('report.tail')}"
    return histogram(
        f"{of}-distribution",
        title,
        footer,
        counts,
        number_scale(subject, say),
        lambda share: percent(share, say),
    )
