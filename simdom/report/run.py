"""The report on one run."""

from rich.console import Group
from rich.text import Text

from simdom.errors import SimdomError, choose
from simdom.language import Language
from simdom.report import method
from simdom.report.breakdowns import distribution_chart, level_name, spread_title, worth_drawing
from simdom.report.charts.canvas import Chart
from simdom.report.charts.intervals import interval_chart
from simdom.report.digits import brief, number
from simdom.report.page import Block, Document, Page, Section, Table
from simdom.report.plotting import estimate_point, metric_scale, share_scale
from simdom.report.summary import answers, cautions, estimate_cells, known_lines, sample_line, summary_table
from simdom.report.terminal import block_views
from simdom.runs.metrics import METRICS, is_even_at_half


def page(run: Document, say: Language) -> Page:
    question = "teams" if run["headlines"][0].startswith("team0") else "opening"
    doubles = "most_doubles_dealt" if run["rules"]["redeal_doubles"] else "most_doubles"
    length = "deals_per_match" if run["unit"] == "matches" else "points_per_deal"
    main: list[Block] = [estimates(run, say), *_glance(run, say)]
    return Page(
        say(f"report.question.{question}", name=run["name"], bots=run["lineup"]),
        answers(run, say),
        [
            Section("", main),
            Section(say("report.heading.doubles"), _breakdown_blocks(run, say, doubles)),
            Section(say("report.heading.lead"), _breakdown_blocks(run, say, "lead")),
            Section(say(f"report.distribution.{length}"), _distribution_blocks(run, say, length)),
            Section(say("report.heading.method"), _method(run, say)),
        ],
        [sample_line(run, say), *_glance(run, say)],
    )


def view(run: Document, say: Language) -> Group:
    opening = [Text(sample_line(run, say) + "\n"), *(Text(answer, "bold") for answer in answers(run, say))]
    return Group(*opening, *block_views(_glance(run, say)))


def estimates(run: Document, say: Language, metric: str | None = None) -> Chart:
    if metric is None:
        side = "team0" if run["headlines"][0].startswith("team0") else "opener"
        metrics = [name for name in run["summary"] if is_even_at_half(name) and side in name]
        scale, first = share_scale(say("report.axis.won"), say), run["headlines"][-1]
    else:
        first = choose(metric, run["summary"], "a metric of this run")
        metrics, scale = [first], metric_scale(first, say)
    is_share = METRICS[first].is_share
    points = [
        estimate_point(say(f"metrics.{name}").partition(" (")[0], "", run["summary"][name], say, is_share)
        for name in metrics
        if run["summary"][name]["n"]
    ]
    title = f"{say(f'metrics.{first}')}: {brief(run['summary'][first], is_share, say)}"
    return interval_chart("estimates", title, _footer(run, say), points, scale)


def breakdown(run: Document, say: Language, by: str = "most_doubles") -> Chart:
    by = choose(by, run["breakdowns"], "a breakdown")
    rows = [(level_name(by, row["level"], say), row) for row in worth_drawing(run["breakdowns"][by])]
    subject = say(f"report.breakdown.{by}")
    points = [estimate_point(name, "", row, say) for name, row in rows]
    scale = share_scale(say("report.axis.deals_won"), say)
    return interval_chart(by, spread_title(subject, rows, True, say), _footer(run, say), points, scale)


def distribution(run: Document, say: Language, of: str | None = None) -> Chart:
    if of == "deals_per_match" and run["unit"] == "deals":
        raise SimdomError(f"{of} needs whole matches: give matches= rather than deals=.")
    of = choose(of or next(iter(run["distributions"])), run["distributions"], "a distribution")
    return distribution_chart(of, {run["name"]: run["distributions"][of]}, sample_line(run, say) + ".", say)


CHARTS = {"estimates": estimates, "breakdown": breakdown, "distribution": distribution}


def _glance(run: Document, say: Language) -> list[Block]:
    return [say("summary.halves"), summary_table(run, say), *known_lines(run, say), *cautions(run, say)]


def _footer(run: Document, say: Language) -> str:
    return f"{sample_line(run, say)}. {say('report.bars')}"


def _breakdown_blocks(run: Document, say: Language, by: str) -> list[Block]:
    records = run["breakdowns"][by]
    rows = [
        (level_name(by, row["level"], say), *estimate_cells(row, True, say), number(row["n"], 0, say))
        for row in records
    ]
    headings = [
        "",
        say("summary.column.estimate"),
        say("summary.column.interval"),
        say("report.column.deals"),
    ]
    table = Table(by, headings, rows, records, say(f"report.breakdown.{by}"), folded=True)
    return [breakdown(run, say, by), table] if len(rows) > 1 else [table]


def _distribution_blocks(run: Document, say: Language, of: str) -> list[Block]:
    counts, subject = run["distributions"][of], say(f"report.distribution.{of}")
    rows = [[number(figure, 0, say) for figure in row] for row in counts]
    records = [{of: value, "count": count} for value, count in counts]
    table = Table(of, [subject, say("report.column.count")], rows, records, say("report.counts"), folded=True)
    return [distribution(run, say, of), table]


def _method(run: Document, say: Language) -> list[Block]:
    preset, *settings = method.rules_words(run["rules"], run["name"])
    command = ["run", preset, *method.repeated("--set", settings), "--bots", run["lineup"]]
    return [
        method.rules_in_words(run["name"], run["rules"], say),
        f"{sample_line(run, say)}. {say('report.method.unit.' + run['unit'])}",
        *method.closing(run, [*command, *method.sample_words(run, run[run["unit"]])], say),
    ]
