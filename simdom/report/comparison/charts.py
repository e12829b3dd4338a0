"""A comparison's charts. Each title states a finding, about the last line-up."""

from collections.abc import Sequence

from simdom.errors import SimdomError, choose
from simdom.language import Language
from simdom.report.breakdowns import distribution_chart, level_name, spread_title, worth_drawing
from simdom.report.charts.canvas import Chart
from simdom.report.charts.grid import heat_map
from simdom.report.charts.intervals import interval_chart
from simdom.report.charts.lines import line_chart
from simdom.report.comparison import sentences
from simdom.report.comparison.rows import (
    amount,
    baseline,
    contrasted,
    estimated,
    matters,
    sample_line,
    top_lineup,
    where,
)
from simdom.report.digits import spell_difference
from simdom.report.page import Document
from simdom.report.plotting import (
    difference_point,
    difference_scale,
    estimate_point,
    metric_scale,
    share_scale,
)
from simdom.report.summary import metric_name
from simdom.rules import spell_value
from simdom.runs.metrics import METRICS


def estimates(result: Document, say: Language, metric: str | None = None) -> Chart:
    metric, rows = _rows(result, metric)
    place, series = ("bots", "variant") if len(result["variants"]) == 1 else ("variant", "bots")
    points = [estimate_point(row[place], row[series], row, say, METRICS[metric].is_share) for row in rows]
    title = _titled(result, sentences.range_finding(result, metric, top_lineup(result), say), say)
    return interval_chart(metric, title, _footer(result, say), points, metric_scale(metric, say))


def differences(result: Document, say: Language, metric: str | None = None) -> Chart:
    metric, rows = _rows(result, metric)
    rows, is_share = contrasted(rows), METRICS[metric].is_share
    if not rows:
        raise SimdomError(
            f"No variant can be compared with the first on {metric}. The table's note says why."
        )
    largest = max(where(rows, bots=top_lineup(result)) or rows, key=lambda row: abs(row["diff"]))
    verdicts = {row["verdict"] for row in where(rows, bots=largest["bots"])}
    title = say(
        "compare.chart."
        + (
            "negligible"
            if verdicts == {"negligible"}
            else "largest"
            if "different" in verdicts
            else "unclear"
        ),
        subject=metric_name(metric, say),
        variant=largest["variant"],
        diff=amount(spell_difference(largest, is_share, say)["diff"], metric, say),
        matters=matters(result, metric, say),
    )
    label = say("compare.axis." + ("points" if is_share else "plain"), base=baseline(result))
    points = [difference_point(row["variant"], row["bots"], row, say, is_share) for row in rows]
    scale = difference_scale(label, result["matters"][metric], is_share, say)
    return interval_chart(
        f"{metric}-difference", _titled(result, title, say), _footer(result, say), points, scale
    )


def lines(result: Document, say: Language, metric: str | None = None) -> Chart:
    metric, rows = _rows(result, metric)
    across, others = _axes(result)
    values = list(dict.fromkeys(row[across] for row in rows))
    is_scale = all(type(value) is int for value in values)
    places = {spell_value(value): value if is_scale else i for i, value in enumerate(values)}
    with_bots = [*others, *["bots"] * (len(result["lineups"]) > 1)]
    points = [
        estimate_point(spell_value(row[across]), _cell(row, with_bots), row, say, METRICS[metric].is_share)
        for row in rows
    ]
    title = _titled(result, sentences.range_finding(result, metric, top_lineup(result), say), say)
    return line_chart(
        f"{metric}-lines", title, _footer(result, say), points, metric_scale(metric, say), across, places
    )


def heatmap(result: Document, say: Language, metric: str | None = None, bots: str | None = None) -> Chart:
    metric, rows = _rows(result, metric)
    bots = choose(bots or top_lineup(result), result["lineups"], "a line-up of this result")
    down, others = _axes(result)
    points = [
        estimate_point(
            _cell(row, others, named=False), spell_value(row[down]), row, say, METRICS[metric].is_share
        )
        for row in where(rows, bots=bots)
    ]
    sides = (
        (down, [*dict.fromkeys(p.series for p in points)]),
        (", ".join(others), [*dict.fromkeys(p.place for p in points)]),
    )
    title, footer = (
        sentences.capital(sentences.range_finding(result, metric, bots, say)),
        sample_line(result, say, [bots]),
    )
    return heat_map(f"{metric}-grid", title, footer, points, metric_scale(metric, say), *sides)


def flips(result: Document, say: Language) -> Chart:
    rows = [row for row in where(result["flips"], bots=top_lineup(result)) if row["flipped"] is not None]
    if not rows:
        raise SimdomError("There is no second variant whose winners could differ.")
    points = [
        estimate_point(
            row["variant"], say(f"compare.unit.{row['level']}"), {**row, "estimate": row["flipped"]}, say
        )
        for row in rows
    ]
    footer = " ".join(
        [
            sample_line(result, say, [top_lineup(result)]),
            say("report.bars"),
            *sentences.flip_caveat(result, say),
        ]
    )
    title = sentences.capital(sentences.flip_finding(result, top_lineup(result), say))
    return interval_chart("flips", title, footer, points, share_scale(say("compare.axis.flips"), say, 0))


def breakdown(result: Document, by: str, rows: Sequence[Document], say: Language) -> Chart:
    """With several variants it shows the last line-up; with one, them all."""
    is_one = len(result["variants"]) == 1
    rows = worth_drawing(rows if is_one else where(rows, bots=top_lineup(result)))
    levels = {row["level"] for row in rows}
    subject, named = say(f"report.breakdown.{by}"), [(level_name(by, row["level"], say), row) for row in rows]
    if len(levels) == 1 and not is_one:
        subject, named = f"{subject} ({named[0][0]})", [(row["variant"], row) for row in rows]
        points = [estimate_point(name, "", row, say) for name, row in named]
    else:
        points = [estimate_point(name, row["bots" if is_one else "variant"], row, say) for name, row in named]
        named = [(f"{name}; {row['bots' if is_one else 'variant']}", row) for name, row in named]
    footer = f"{sample_line(result, say, () if is_one else [top_lineup(result)])} {say('report.bars')}"
    scale = share_scale(say("report.axis.deals_won"), say)
    return interval_chart(by, spread_title(subject, named, True, say), footer, points, scale)


def distribution(result: Document, of: str, say: Language) -> Chart:
    counts = {row["variant"]: row["counts"] for row in result["distributions"][of]}
    return distribution_chart(of, counts, sample_line(result, say, [top_lineup(result)]), say)


def _rows(result: Document, metric: str | None) -> tuple[str, list[Document]]:
    metric = choose(metric or result["focus"][0], result["matters"], "a metric of this result")
    rows = estimated(result, metric)
    if not rows:
        raise SimdomError(f"{metric} is undefined in this sample, so there is nothing to draw.")
    return metric, rows


def _axes(result: Document) -> tuple[str, list[str]]:
    """The swept field with most values, and the others."""
    if not result["swept"]:
        raise SimdomError("That chart is for a sweep. A comparison has estimates, differences and flips.")
    main = max(result["swept"], key=lambda field: len({row[field] for row in result["table"]}))
    return main, [field for field in result["swept"] if field != main]


def _cell(row: Document, fields: Sequence[str], named: bool = True) -> str:
    return ", ".join(row[f] if f == "bots" else f"{f}=" * named + spell_value(row[f]) for f in fields)


def _titled(result: Document, finding: str, say: Language) -> str:
    if len(result["lineups"]) > 1 and len(result["variants"]) > 1:
        return say("compare.with_bots", bots=top_lineup(result), finding=finding)
    return sentences.capital(finding)


def _footer(result: Document, say: Language) -> str:
    return f"{sample_line(result, say)} {say('report.bars')}"
