"""Breakdowns and distributions, as a run's report and a comparison's both show them."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from simdom.language import Language, capital
from simdom.report.charts.canvas import Chart
from simdom.report.charts.histogram import Counts, histogram
from simdom.report.charts.points import number_scale, share_scale, subject_scale
from simdom.report.charts.scale import Scale
from simdom.report.words.digits import percent
from simdom.report.words.subjects import Subject
from simdom.report.words.voice import Finding, Named, spread
from simdom.results.figures import Counted
from simdom.stats.quantiles import least_covering

Row = TypeVar("Row", bound=Counted)

# Fewer deals than this say too little to be named in a sentence, or to set a chart's scale.
ENOUGH_TO_NAME = 30
# Players choose the lead, so its levels describe the hands that choose each, and must not read as advice.
CHOSEN = "lead"


def level_heading(breakdown: Subject, say: Language) -> str:
    """A built-in breakdown's levels explain themselves ("With 3 doubles"); a user's may be bare numbers."""
    return say("measures.level") if breakdown.info.is_users else ""


def breakdown_scale(breakdown: Subject, say: Language) -> Scale:
    if breakdown.info.is_users:
        return subject_scale(breakdown, say)
    return share_scale(say("report.axis.deals_won"), say, breakdown.info.fair)


def worth_drawing(rows: Sequence[Row]) -> Sequence[Row]:
    return [row for row in rows if row.n >= ENOUGH_TO_NAME] or rows


def by_level(breakdown: Subject, rows: Sequence[Named], say: Language) -> Finding:
    if breakdown.name == CHOSEN and not breakdown.info.is_users:
        return Finding(say("report.lead.no_advice"))
    return spread(breakdown.claim, rows, say)


def distribution_chart(of: str, counts: Mapping[str, Counts], footer: str, say: Language) -> Chart:
    medians = {name: least_covering(own, 0.5) for name, own in counts.items()}
    low, high = (say.number(pick(medians.values())) for pick in (min, max))
    if low == high:
        top = say.number(max(least_covering(own, 0.95) for own in counts.values()))
        title = say(f"report.typical.{of}", median=low, top=top)
    else:
        title = say(f"report.medians.{of}", range=say("metrics.spread.range", low=low, high=high))
    return histogram(
        f"{of}-distribution",
        capital(title),
        f"{footer} {say('report.tail')}",
        {name: counts[name] for name in sorted(counts, key=lambda name: -medians[name])},
        number_scale(say(f"report.distribution.{of}"), say),
        lambda share: percent(share, say),
    )
