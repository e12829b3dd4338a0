"""A comparison's charts. Each title states a finding, about the last line-up."""

from collections.abc import Sequence
from dataclasses import replace

from simdom.errors import SimdomError, choose, quote
from simdom.language import Language, capital
from simdom.questions.compare.result import NO_FLIPS_IN_THE_CHAIN, ComparisonResult
from simdom.questions.compare.rows import SAME_DEALS, BreakdownRow, CellRow, MetricRow
from simdom.questions.compare.words.lookup import (
    contrasted,
    estimated,
    matters,
    names,
    own_flips,
    played_by,
    sample_line,
)
from simdom.questions.compare.words.sentences import (
    among,
    by_variant,
    chances_ahead,
    change_finding,
    flip_caveat,
    flip_finding,
    range_finding,
    skill_finding,
)
from simdom.report.charts.breakdowns import (
    CHOSEN,
    breakdown_scale,
    by_level,
    distribution_chart,
    worth_drawing,
)
from simdom.report.charts.canvas import Chart
from simdom.report.charts.grid import heat_map
from simdom.report.charts.intervals import interval_chart
from simdom.report.charts.lines import line_chart
from simdom.report.charts.points import (
    difference_points,
    difference_scale,
    estimate_points,
    share_scale,
    subject_scale,
)
from simdom.report.words.method import footer
from simdom.report.words.subjects import Subject, definition, level_name, metric_subject
from simdom.report.words.voice import Finding, fronted, spread
from simdom.rules.exact_values import unit_of
from simdom.rules.words import in_brief

_MOST_DOTS = 36  # beyond so many, a chart shows the last line-up alone


def estimates(result: ComparisonResult, say: Language, metric: str | None = None) -> Chart:
    subject, rows = _rows(result, metric, say)
    rows, named = _uncrowded(result, rows), names(result, say)
    placed = [
        (named.variants[row.variant].label, named.lineups[row.bots].label, row.interval) for row in rows
    ]
    if len(result.variants) == 1:
        placed = [(bots, "", found) for _, bots, found in placed]
    title, marked = range_finding(result, subject, result.top_lineup, say)
    points, scale = estimate_points(placed, subject.is_share, say, marked), subject_scale(subject, say)
    return interval_chart(
        subject.file_name, _titled(result, title, say), _footer(result, subject, rows, say), points, scale
    )


def differences(result: ComparisonResult, say: Language, metric: str | None = None) -> Chart:
    subject, rows = _rows(result, metric, say)
    rows, named, is_share = _uncrowded(result, contrasted(rows)), names(result, say), subject.is_share
    if not rows:
        raise SimdomError(
            f"No variant can be compared with the first on {quote(subject.name)}. The table's note says why."
        )
    title, marked = change_finding(result, subject, rows[-1].bots, say)
    placed = [
        (named.variants[row.variant].label, named.lineups[row.bots].label, row.difference) for row in rows
    ]
    label = say("compare.axis." + ("points" if is_share else "plain"), subject=subject.label)
    band = say("compare.chart.band", size=matters(result, subject, say))
    return interval_chart(
        f"{subject.file_name}-difference",
        _titled(result, title, say),
        f"{_footer(result, subject, rows, say)} {_base(result, say)} {band}",
        difference_points(placed, is_share, say, marked),
        difference_scale(label, result.matters[subject.name], is_share, say),
    )


def lines(result: ComparisonResult, say: Language, metric: str | None = None) -> Chart:
    """Choices have no order, so no line joins them."""
    subject, rows = _rows(result, metric, say)
    across, others = _axes(result)
    values = {row.variant: result.swept_values(row.variant)[across] for row in rows}
    if not all(type(value) is int for value in values.values()):
        return replace(estimates(result, say, metric), name=f"{subject.file_name}-lines")
    placed = []
    for row in rows:
        series = [_setting(result, row, field, say) for field in others]
        series += [names(result, say).lineups[row.bots].label] if len(result.lineups) > 1 else []
        placed.append((str(values[row.variant]), capital(", ".join(series)), row.interval))
    return line_chart(
        f"{subject.file_name}-lines",
        _titled(result, range_finding(result, subject, result.top_lineup, say).text, say),
        _footer(result, subject, rows, say),
        estimate_points(placed, subject.is_share, say),
        subject_scale(subject, say),
        _fields([across], say),
        {str(value): int(value) for value in values.values()},
    )


def heatmap(
    result: ComparisonResult, say: Language, metric: str | None = None, bots: str | None = None
) -> Chart:
    subject, rows = _rows(result, metric, say)
    bots = choose(result.top_lineup if bots is None else bots, result.lineups, "a line-up of this result")
    (down, others), rows = _axes(result), played_by(bots, rows)
    if not rows:
        raise SimdomError(f"{quote(subject.name)} is undefined with these bots, so there is nothing to draw.")

    def cell(row: CellRow, fields: list[str]) -> str:
        values = result.swept_values(row.variant)
        texts = (
            str(values[own]) if type(values[own]) is int else _setting(result, row, own, say)
            for own in fields
        )
        return capital(", ".join(texts))

    points = estimate_points(
        [(cell(row, others), cell(row, [down]), row.interval) for row in rows], subject.is_share, say
    )
    sides = (
        (_fields([down], say), [*dict.fromkeys(p.series for p in points)]),
        (_fields(others, say), [*dict.fromkeys(p.place for p in points)]),
    )
    title = capital(range_finding(result, subject, bots, say).text)
    below = footer(sample_line(result, say, [bots]), say, *definition(subject, say))
    return heat_map(f"{subject.file_name}-grid", title, below, points, subject_scale(subject, say), *sides)


def flips(result: ComparisonResult, say: Language) -> Chart:
    """Those that are a rule's own effect or, for whoever asks when there is none, all with a warning."""
    own = result.on_top(own_flips(result))
    rows = own or [row for row in result.on_top(result.flips) if row.flipped is not None]
    if result.method == "chain":
        raise SimdomError(NO_FLIPS_IN_THE_CHAIN)
    if not rows:
        raise SimdomError("There is no second variant whose winners could differ.")
    named = names(result, say).variants
    placed = [(named[row.variant].label, say(f"compare.unit.{row.level}"), row.interval) for row in rows]
    caveat = [say("compare.flips.own")] if own else flip_caveat(result, say)
    below = footer(
        sample_line(result, say, [result.top_lineup]), say, say("report.bars"), _base(result, say), *caveat
    )
    title = capital(flip_finding(result, rows, say, is_title=True)) if own else say("compare.flips.chance")
    return interval_chart(
        "flips",
        title,
        below,
        estimate_points(placed, True, say),
        share_scale(say("compare.axis.flips"), say, 0),
    )


def breakdown(
    result: ComparisonResult, subject: Subject, rows: Sequence[BreakdownRow], say: Language
) -> Chart:
    """With several variants it shows the last line-up; with one, them all."""
    is_one, named = len(result.variants) == 1, names(result, say)
    rows = worth_drawing(rows if is_one else result.on_top(rows))
    levels = [level_name(subject, row.level, say) for row in rows]
    series = [(named.lineups[row.bots] if is_one else named.variants[row.variant]).label for row in rows]
    is_one_level = len(set(levels)) == 1 and not is_one
    if is_one_level:
        found = spread(subject.claim, by_variant(result, rows, say), say)
        found = Finding(fronted(levels[0].where, found.text, say), found.marked)
        placed = [(variant, "", row.interval) for variant, row in zip(series, rows, strict=True)]
    else:
        last = [
            (level, row.interval)
            for level, own, row in zip(levels, series, rows, strict=True)
            if own == series[-1]
        ]
        where = (named.lineups[rows[-1].bots] if is_one else named.variants[rows[-1].variant]).where
        found = by_level(subject, last, say)
        if len(set(series)) > 1 and subject.name != CHOSEN:
            found = Finding(fronted(where, found.text, say), found.marked)
        placed = [
            (level.label, own, row.interval) for level, own, row in zip(levels, series, rows, strict=True)
        ]
    points, scale = (
        estimate_points(placed, subject.is_share, say, found.marked),
        breakdown_scale(subject, say),
    )
    below = _footer(result, subject, rows, say)
    return interval_chart(
        subject.file_name, capital(found.text), below, points, scale, in_order=not is_one_level
    )


def skill(result: ComparisonResult, say: Language) -> Chart:
    bots = result.skill[-1].bots
    title, marked = skill_finding(result, bots, say)
    placed = [(name.label, "", found) for name, found in chances_ahead(result, bots, say)]
    scale = share_scale(say("compare.column.ahead", same=SAME_DEALS), say, None)
    below = footer(sample_line(result, say, [bots]), say, say("report.bars"))
    return interval_chart("skill", capital(title), below, estimate_points(placed, True, say, marked), scale)


def distribution(result: ComparisonResult, say: Language, of: str | None = None) -> Chart:
    """Of points, it has only the variants that count them as the first does."""
    of, units = (
        of or next(iter(result.distributions)),
        {own.label: unit_of(own.rules) for own in result.variants},
    )
    rows = [
        own
        for own in result.distributions[of]
        if of == "deals_per_match" or units[own.variant] == units[result.baseline]
    ]
    counts = {names(result, say).variants[row.variant].label: row.counts for row in rows}
    apart = [say("compare.chart.other_units")] * (len(rows) < len(units))
    return distribution_chart(
        of, counts, footer(sample_line(result, say, [result.top_lineup]), say, *apart), say
    )


def _rows(result: ComparisonResult, metric: str | None, say: Language) -> tuple[Subject, list[MetricRow]]:
    metric = choose(result.focus[0] if metric is None else metric, result.matters, "a metric of this result")
    subject = metric_subject(result, metric, say)
    rows = estimated(result, subject)
    if not rows:
        raise SimdomError(f"{quote(metric)} is undefined in this sample, so there is nothing to draw.")
    return subject, rows


def _axes(result: ComparisonResult) -> tuple[str, list[str]]:
    """The swept field with most values, and the others."""
    if not result.swept:
        raise SimdomError("That chart is for a sweep. A comparison has estimates, differences and flips.")
    main = max(result.swept, key=lambda field: len({getattr(own.rules, field) for own in result.variants}))
    return main, [field for field in result.swept if field != main]


def _setting(result: ComparisonResult, row: CellRow, field: str, say: Language) -> str:
    return in_brief(result.rules_by_label[row.variant], field, say)


def _fields(fields: Sequence[str], say: Language) -> str:
    return capital(say.listed(say(f"rules.field.{field}") for field in fields))


def _uncrowded(result: ComparisonResult, rows: list[MetricRow]) -> list[MetricRow]:
    return (result.on_top(rows) or rows) if len(rows) > _MOST_DOTS else rows


def _titled(result: ComparisonResult, finding: str, say: Language) -> str:
    has_both = len(result.lineups) > 1 and len(result.variants) > 1
    return capital(among(result, finding, say) if has_both else finding)


def _base(result: ComparisonResult, say: Language) -> str:
    return say("compare.chart.base", base=names(result, say).variants[result.baseline].where)


def _footer(result: ComparisonResult, subject: Subject, rows: Sequence[CellRow], say: Language) -> str:
    sample = sample_line(result, say, [*dict.fromkeys(row.bots for row in rows)])
    return footer(sample, say, say("report.bars"), *([] if subject.info.words else definition(subject, say)))
