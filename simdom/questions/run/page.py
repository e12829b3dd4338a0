"""The report on one run."""

from collections.abc import Iterator
from dataclasses import replace

from simdom.bots.lineup import split_bots, teams_differ
from simdom.errors import SimdomError, choose
from simdom.language import Language, capital
from simdom.options import as_flags
from simdom.questions.run.result import RunResult
from simdom.questions.run.summary import (
    answers,
    known_lines,
    main_subjects,
    notes,
    sample_line,
    summary_tables,
    varying,
)
from simdom.report.charts.breakdowns import (
    CHOSEN,
    breakdown_scale,
    by_level,
    distribution_chart,
    level_heading,
    worth_drawing,
)
from simdom.report.charts.canvas import Chart
from simdom.report.charts.intervals import interval_chart
from simdom.report.charts.points import estimate_points, share_scale, subject_scale
from simdom.report.page import LONG_TABLE, Block, DataTable, Page, PageSection
from simdom.report.words import method
from simdom.report.words.digits import estimate_cells
from simdom.report.words.names import Name, rules_name
from simdom.report.words.subjects import (
    Subject,
    breakdown_subject,
    choose_name,
    definition,
    level_name,
    metric_subject,
    users_breakdowns,
    users_metrics,
)
from simdom.report.words.voice import spread
from simdom.results.figures import Interval

_LEADS_DRAWN = 10


def page(run: RunResult, say: Language) -> Page:
    question = "teams" if teams_differ(split_bots(run.lineup)) else "opening"
    length, main, every = run.length_distribution, main_subjects(run, say), varying(run, say)
    return Page(
        say(f"report.question.{question}", where=rules_name(run.name, run.rules, say).where),
        answers(run, say),
        [
            PageSection("", [estimates(run, say), *_summary(run, every, say), *known_lines(run, say)]),
            *_users_sections(run, say),
            PageSection(say("report.heading.doubles"), _breakdown_blocks(run, say, run.doubles_breakdown)),
            PageSection(say("report.heading.lead"), _lead_blocks(run, say)),
            PageSection(say(f"report.distribution.{length}"), _distribution_blocks(run, say, length)),
            PageSection(say("report.heading.method"), _method(run, say)),
        ],
        [*_glance(run, main, say), f"{sample_line(run, say)} {say('summary.more')}"],
        [*_glance(run, every, say), *known_lines(run, say), sample_line(run, say)],
    )


def estimates(run: RunResult, say: Language, metric: str | None = None) -> Chart:
    """One metric or, by default, the headlines and the like shares of the same team."""
    if metric is None:
        main = metric_subject(run, run.headlines[-1], say)
        subjects = [
            own
            for own in (metric_subject(run, name, say) for name in run.summary)
            if not own.info.is_users and (own.info.side, own.info.fair) == (main.info.side, main.info.fair)
        ]
        scale = share_scale(say("report.axis.won"), say)
    else:
        main = metric_subject(run, choose_name(metric, run.summary, "a metric of this run"), say)
        subjects, scale = [main], subject_scale(main, say)
    placed = [(own.label, "", run.summary[own.name].interval) for own in subjects if run.summary[own.name].n]
    points, found = estimate_points(placed, main.is_share, say, [main.label]), run.summary[main.name]
    title = capital(spread(main.claim, [(Name("", ""), found.interval)], say).text)
    if not main.info.is_users:
        return interval_chart("estimates", title, _footer(run, main, say), points, scale)
    counted = say(f"measures.counted.{main.info.counts}", n=say.number(found.n))
    return interval_chart(main.file_name, title, f"{_footer(run, main, say)} {counted}", points, scale)


def breakdown(run: RunResult, say: Language, by: str = "most_doubles") -> Chart:
    subject = breakdown_subject(run, choose_name(by, run.breakdowns, "a breakdown"), say)
    rows = [
        (level_name(subject, row.level, say), row.interval)
        for row in worth_drawing(run.breakdowns[subject.name])
    ]
    title, marked = by_level(subject, rows, say)
    points = estimate_points([(name.label, "", found) for name, found in rows], subject.is_share, say, marked)
    footer, scale = _footer(run, subject, say), breakdown_scale(subject, say)
    return interval_chart(subject.file_name, capital(title), footer, points, scale, in_order=True)


def distribution(run: RunResult, say: Language, of: str | None = None) -> Chart:
    if str(of) == "deals_per_match" and run.single_deals:
        raise SimdomError(f"{of} needs whole matches: give matches= rather than deals=.")
    of = choose(run.length_distribution if of is None else of, run.distributions, "a distribution")
    return distribution_chart(of, {"": run.distributions[of]}, method.footer(sample_line(run, say), say), say)


CHARTS = {"estimates": estimates, "breakdown": breakdown, "distribution": distribution}


def _summary(run: RunResult, subjects: list[Subject], say: Language) -> list[Block]:
    return [say("summary.halves"), *summary_tables(run, subjects, say), *notes(run, say)]


def _glance(run: RunResult, subjects: list[Subject], say: Language) -> list[Block]:
    own = [subject for subject in users_breakdowns(run, say) if run.breakdowns[subject.name]]
    return [*_summary(run, subjects, say), *(_breakdown_table(run, subject, say) for subject in own)]


def _users_sections(run: RunResult, say: Language) -> Iterator[PageSection]:
    """A measure that nothing met has a note beside the summary instead."""
    if charts := [
        estimates(run, say, own.name) for own in users_metrics(run, say) if run.summary[own.name].n
    ]:
        yield PageSection(say("measures.heading"), charts)
    for own in users_breakdowns(run, say):
        if run.breakdowns[own.name]:
            table = replace(_breakdown_table(run, own, say), caption=say("compare.heading.figures"))
            yield PageSection(own.heading, [breakdown(run, say, own.name), table])


def _footer(run: RunResult, subject: Subject, say: Language) -> str:
    return method.footer(sample_line(run, say), say, say("report.bars"), *definition(subject, say))


def _breakdown_blocks(run: RunResult, say: Language, by: str) -> list[Block]:
    table = replace(_breakdown_table(run, breakdown_subject(run, by, say), say), folded=True)
    return [breakdown(run, say, by), table] if len(table.rows) > 1 else [table]


def _lead_blocks(run: RunResult, say: Language) -> list[Block]:
    """How often each tile is led. A chart of how each fares would look like advice."""
    subject, rows = breakdown_subject(run, CHOSEN, say), run.breakdowns[CHOSEN]
    table, deals = replace(_breakdown_table(run, subject, say), folded=True), sum(row.n for row in rows)
    if len(rows) < 2:
        return [table]
    most = sorted(rows, key=lambda row: -row.n)[:_LEADS_DRAWN]
    points = estimate_points(
        [(str(row.level), "", Interval.of(row.n / deals, None, None)) for row in most], True, say
    )
    footer, scale = method.footer(sample_line(run, say), say), share_scale(say("report.lead.axis"), say, None)
    return [
        interval_chart(CHOSEN, say("report.lead.title"), footer, points, scale),
        say("report.lead.caveat"),
        table,
    ]


def _breakdown_table(run: RunResult, subject: Subject, say: Language) -> DataTable:
    levels = run.breakdowns[subject.name]
    cells = estimate_cells([row.interval for row in levels], subject.is_share, say)
    rows = [
        (level_name(subject, row.level, say).label, *figures, say.number(row.n))
        for row, figures in zip(levels, cells, strict=True)
    ]
    headings = [
        level_heading(subject, say),
        say("summary.column.estimate"),
        say("summary.column.interval"),
        say(f"report.column.{subject.info.counts}"),
    ]
    csv_rows = [row.to_dict() for row in levels]
    return DataTable(
        subject.file_name, headings, rows, csv_rows, subject.heading, folded=len(rows) > LONG_TABLE
    )


def _distribution_blocks(run: RunResult, say: Language, of: str) -> list[Block]:
    counts, headings = run.distributions[of], [say(f"report.distribution.{of}"), say("report.column.count")]
    rows = [[say.number(figure) for figure in row] for row in counts]
    csv_rows = [{of: value, "count": count} for value, count in counts]
    return [
        distribution(run, say, of),
        DataTable(of, headings, rows, csv_rows, say("report.counts"), folded=True),
    ]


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
