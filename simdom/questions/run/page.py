"""The report on one run."""

from collections.abc import Iterator
from dataclasses import replace

from simdom.bots.lineup import split_bots, teams_differ
from simdom.errors import SimdomError, choose
from simdom.language import Language, capital
from simdom.options import as_flags
from simdom.questions.run import summary
from simdom.questions.run.result import RunResult
from simdom.questions.run.summary import known_lines, sample_line
from simdom.report.charts import breakdowns
from simdom.report.charts.canvas import Chart
from simdom.report.charts.intervals import interval_chart
from simdom.report.charts.points import estimate_points, share_scale, subject_scale
from simdom.report.page import LONG_TABLE, Block, DataTable, Page, PageSection
from simdom.report.words import method, subjects
from simdom.report.words.digits import estimate_cells, estimate_headings
from simdom.report.words.names import Name, rules_name
from simdom.report.words.subjects import Subject, breakdown_subject, level_name, metric_subject
from simdom.report.words.voice import spread
from simdom.results.figures import Interval

_LEADS_DRAWN = 10


def page(run: RunResult, say: Language) -> Page:
    question = "teams" if teams_differ(split_bots(run.lineup)) else "opening"
    length, main, every = run.length_distribution, summary.main_subjects(run, say), summary.varying(run, say)
    return Page(
        say(f"report.question.{question}", where=rules_name(run.name, run.rules, say).where),
        summary.answers(run, say),
        [
            PageSection("", [estimates(run, say), *_summary(run, every, say), *known_lines(run, say)]),
            *_users_sections(run, say),
            PageSection(say("report.heading.doubles"), _breakdown_blocks(run, say, run.doubles_breakdown)),
            PageSection(say("report.heading.lead"), _lead_blocks(run, say)),
            PageSection(say(f"report.distribution.{length}"), _distribution_blocks(run, say, length)),
            method.section(_method(run, say), say),
        ],
        [*_glance(run, main, say), f"{sample_line(run, say)} {say('summary.more')}"],
        [*_glance(run, every, say), *known_lines(run, say), sample_line(run, say)],
    )


def estimates(run: RunResult, say: Language, metric: str | None = None) -> Chart:
    """One metric or, by default, the headlines and the like shares of the same team."""
    if metric is None:
        main = metric_subject(run, run.headlines[-1], say)
        kinds = {name: (own.side, own.fair) for name, own in run.measures.items() if not own.is_users}
        names = [name for name in run.summary if kinds.get(name) == kinds[main.name]]
        drawn = [metric_subject(run, name, say) for name in names]
        scale = share_scale(say("report.axis.won"), say)
    else:
        main = metric_subject(run, choose(metric, run.summary, "a metric of this run"), say)
        drawn, scale = [main], subject_scale(main, say)
    placed = [(own.label, "", run.summary[own.name].interval) for own in drawn if run.summary[own.name].n]
    points, found = estimate_points(placed, main.is_share, say, [main.label]), run.summary[main.name]
    title = capital(spread(main.claim, [(Name("", ""), found.interval)], say).text)
    if not main.info.is_users:
        return interval_chart("estimates", title, _footer(run, main, say), points, scale)
    counted = say(f"measures.counted.{main.info.counts}", n=say.number(found.n))
    return interval_chart(main.file_name, title, f"{_footer(run, main, say)} {counted}", points, scale)


def breakdown(run: RunResult, say: Language, by: str = "most_doubles") -> Chart:
    subject = breakdown_subject(run, choose(by, run.breakdowns, "a breakdown"), say)
    levels = breakdowns.worth_drawing(run.breakdowns[subject.name])
    rows = [(level_name(subject, row.level, say), row.interval) for row in levels]
    title, marked = breakdowns.by_level(subject, rows, say)
    points = estimate_points([(name.label, "", found) for name, found in rows], subject.is_share, say, marked)
    footer, scale = _footer(run, subject, say), breakdowns.breakdown_scale(subject, say)
    return interval_chart(subject.file_name, capital(title), footer, points, scale, in_order=True)


def distribution(run: RunResult, say: Language, of: str | None = None) -> Chart:
    if str(of) == "deals_per_match" and run.single_deals:
        raise SimdomError(f"{of} needs whole matches: give matches= rather than deals=.")
    of = choose(run.length_distribution if of is None else of, run.distributions, "a distribution")
    footer = method.footer(sample_line(run, say), say)
    return breakdowns.distribution_chart(of, {"": run.distributions[of]}, footer, say)


CHARTS = {"estimates": estimates, "breakdown": breakdown, "distribution": distribution}


def _summary(run: RunResult, shown: list[Subject], say: Language) -> list[Block]:
    return [say("summary.halves"), *summary.summary_tables(run, shown, say), *summary.notes(run, say)]


def _glance(run: RunResult, shown: list[Subject], say: Language) -> list[Block]:
    own = [subject for subject in subjects.users_breakdowns(run, say) if run.breakdowns[subject.name]]
    return [*_summary(run, shown, say), *(_breakdown_table(run, subject, say) for subject in own)]


def _users_sections(run: RunResult, say: Language) -> Iterator[PageSection]:
    """A measure that nothing met has a note beside the summary instead."""
    met = [own.name for own in subjects.users_metrics(run, say) if run.summary[own.name].n]
    if met:
        yield PageSection(say("measures.heading"), [estimates(run, say, name) for name in met])
    for own in subjects.users_breakdowns(run, say):
        if run.breakdowns[own.name]:
            table = replace(_breakdown_table(run, own, say), caption=say("compare.heading.figures"))
            yield PageSection(own.heading, [breakdown(run, say, own.name), table])


def _footer(run: RunResult, subject: Subject, say: Language) -> str:
    return method.footer(sample_line(run, say), say, say("report.bars"), *subjects.definition(subject, say))


def _breakdown_blocks(run: RunResult, say: Language, by: str) -> list[Block]:
    table = replace(_breakdown_table(run, breakdown_subject(run, by, say), say), folded=True)
    return [breakdown(run, say, by), table] if len(table.rows) > 1 else [table]


def _lead_blocks(run: RunResult, say: Language) -> list[Block]:
    """How often each tile is led. A chart of how each fares would look like advice."""
    subject, rows = breakdown_subject(run, breakdowns.CHOSEN, say), run.breakdowns[breakdowns.CHOSEN]
    table, deals = replace(_breakdown_table(run, subject, say), folded=True), sum(row.n for row in rows)
    if len(rows) < 2:
        return [table]
    most = sorted(rows, key=lambda row: -row.n)[:_LEADS_DRAWN]
    placed = [(str(row.level), "", Interval.of(row.n / deals, None, None)) for row in most]
    points, footer = estimate_points(placed, True, say), method.footer(sample_line(run, say), say)
    scale = share_scale(say("report.lead.axis"), say, None)
    chart = interval_chart(subject.name, say("report.lead.title"), footer, points, scale)
    return [chart, say("report.lead.caveat"), table]


def _breakdown_table(run: RunResult, subject: Subject, say: Language) -> DataTable:
    levels = run.breakdowns[subject.name]
    cells = estimate_cells([row.interval for row in levels], subject.is_share, say)
    rows = [
        (level_name(subject, row.level, say).label, *figures, say.number(row.n))
        for row, figures in zip(levels, cells, strict=True)
    ]
    counted = say(f"report.column.{subject.info.counts}")
    headings = [breakdowns.level_heading(subject, say), *estimate_headings(say), counted]
    csv_rows, is_long = [row.to_dict() for row in levels], len(rows) > LONG_TABLE
    return DataTable(subject.file_name, headings, rows, csv_rows, subject.heading, folded=is_long)


def _distribution_blocks(run: RunResult, say: Language, of: str) -> list[Block]:
    counts, headings = run.distributions[of], [say(f"report.distribution.{of}"), say("report.column.count")]
    rows = [[say.number(figure) for figure in row] for row in counts]
    csv_rows = [{of: value, "count": count} for value, count in counts]
    table = DataTable(of, headings, rows, csv_rows, say("report.counts"), folded=True)
    return [distribution(run, say, of), table]


def _method(run: RunResult, say: Language) -> list[Block]:
    flags = as_flags(bots=run.lineup, measures=method.typable_measures(run, say))
    command = ["run", method.rules_word(run.rules, run.name), *flags, *method.sample_flags(run)]
    return [
        method.rules_in_words(run.name, run.rules, say),
        f"{sample_line(run, say)} {say(f'report.method.unit.{method.sampling(run)}')}",
        *method.definitions(run, say),
        *method.closing(run, command, say),
        *method.left_out(run, say),
    ]
