"""A comparison's tables, with no more digits than the intervals support."""

from collections.abc import Sequence
from dataclasses import replace

from simdom.language import Language
from simdom.questions.compare.result import ComparisonResult
from simdom.questions.compare.rows import SAME_DEALS, BreakdownRow, CellRow, ContrastRow
from simdom.questions.compare.words.lookup import about, estimated, names, own_flips
from simdom.questions.compare.words.sentences import note_text, outcome
from simdom.report.charts.breakdowns import level_heading
from simdom.report.page import LONG_TABLE, DataTable
from simdom.report.words.digits import (
    brief,
    column_decimals,
    decimals_for,
    estimate_cells,
    figure,
    margin,
    p_value,
    plain_decimals,
    short,
    spell,
    spell_difference,
)
from simdom.report.words.subjects import Subject, level_name, metric_subject
from simdom.results.figures import Level

_MARKS = {"more": " ▲", "fewer": " ▼", "unclear": " ?"}


def short_table(result: ComparisonResult, subjects: Sequence[Subject], say: Language) -> DataTable:
    """A column for each metric, with a mark where a variant differs from the first."""
    columns, rows = [], about(subjects[0], result.rows)
    for subject in subjects:
        own = about(subject, result.rows)
        found = [row.interval for row in own]
        decimals = min(
            column_decimals(found, subject.is_share), max(plain_decimals(found, subject.is_share), 1)
        )
        cells = [
            spell(row.interval, subject.is_share, say, decimals).value
            + ("  " if row.diff is None else _MARKS.get(outcome(result, row), "  "))
            for row in own
        ]
        columns.append([*cells, margin(found, subject.is_share, decimals, say) + "  "])
    *cells_by_row, margins = zip(*columns, strict=True)
    table = _table(result, "answer", rows, [], [own.label for own in subjects], cells_by_row, "", say)
    last = [say("compare.margin"), *[""] * (table.text_columns - 1), *margins]
    return replace(table, rows=[*table.rows, last], folded=False)


def metric_table(result: ComparisonResult, subject: Subject, say: Language) -> DataTable:
    rows, is_share = about(subject, result.rows), subject.is_share
    headings = [say("summary.column.estimate"), say("summary.column.interval")]
    cells: Sequence[Sequence[str]] = estimate_cells([row.interval for row in rows], is_share, say)
    if len(result.variants) > 1:
        headings = [headings[0], *_difference_headings(is_share, say)]
        cells = [
            [own[0], *change]
            for own, change in zip(cells, _difference_cells(rows, is_share, say), strict=True)
        ]
    return _table(result, subject.file_name, rows, [], headings, cells, subject.heading, say)


def every_metric(result: ComparisonResult, say: Language) -> DataTable:
    """Its CSV file is the whole of `.table()`. The page gives each metric's range and verdicts."""
    cells = []
    for subject in (metric_subject(result, metric, say) for metric in result.matters):
        known = sorted(row.interval for row in estimated(result, subject))
        decimals = min(column_decimals(known, subject.is_share), 1)
        ends = [brief(found, subject.is_share, say, decimals) for found in known[:1] + known[-1:]]
        words = [_verdict_text(row, say) for row in about(subject, result.rows) if row.verdict or row.note]
        tally = ", ".join(f"{word} ({words.count(word)})" for word in dict.fromkeys(words))
        cells.append([subject.heading, tally, *(ends or ["", ""])])
    headings = [
        say("summary.column.metric"),
        *(say(f"compare.column.{key}") for key in ("verdict", "lowest", "highest")),
    ]
    caption = say("compare.heading.every_metric")
    return DataTable("table", headings, cells, result.flatten(result.rows), caption, 2, folded=True)


def interaction_table(result: ComparisonResult, subject: Subject, say: Language) -> DataTable:
    rows, headings = about(subject, result.interactions), _difference_headings(subject.is_share, say)
    cells = _difference_cells(rows, subject.is_share, say)
    caption = say("compare.caption.interaction", metric=subject.heading)
    return _table(result, f"{subject.file_name}-interaction", rows, [], headings, cells, caption, say)


def flip_table(result: ComparisonResult, say: Language) -> DataTable:
    """The page has only those that are a rule's own effect. The CSV file has all, marked by `same_play`."""
    rows, cells = own_flips(result), []
    decimals = column_decimals([row.interval for row in rows], True)
    for row, flipped in zip(rows, estimate_cells([row.interval for row in rows], True, say), strict=True):
        shares = [
            figure(share or 0, True, decimals, say) + "%" for share in (row.toward_opener, row.against_opener)
        ]
        cells.append([say(f"compare.unit.{row.level}"), *flipped, *shares])
    headings = [say(f"compare.column.{key}") for key in ("flipped", "toward", "against")]
    headings.insert(1, say("summary.column.interval"))
    table = _table(result, "flips", rows, [""], headings, cells, say("compare.heading.flips"), say)
    return replace(table, csv_rows=result.flatten(result.flips))


def breakdown_table(
    result: ComparisonResult, subject: Subject, rows: Sequence[BreakdownRow], say: Language
) -> DataTable:
    """Beside how often each level occurred stands its exact chance, where that can be counted."""
    exact: dict[Level, float] = dict(result.doubles) if subject.name == "most_doubles_dealt" else {}
    dealt = {own.label: (own.rules.tile_set, own.rules.hand_size) for own in result.variants}
    alike = {label for label, tiles in dealt.items() if tiles == dealt[result.baseline]}
    decimals = decimals_for(100 / min((row.of for row in rows), default=1) ** 0.5)
    cells = [
        [
            level_name(subject, row.level, say).label,
            *figures,
            figure(row.n / row.of, True, decimals, say) + "%",
        ]
        + [
            figure(exact[row.level], True, decimals, say) + "%"
            if row.level in exact and row.variant in alike
            else ""
        ]
        * bool(exact)
        for row, figures in zip(
            rows, estimate_cells([row.interval for row in rows], subject.is_share, say), strict=True
        )
    ]
    headings = [say("summary.column.estimate"), say("summary.column.interval")]
    headings += [
        say(f"compare.column.occurs.{subject.info.counts}"),
        *[say("compare.column.exact")] * bool(exact),
    ]
    level = [level_heading(subject, say)]
    return _table(result, subject.file_name, rows, level, headings, cells, subject.heading, say)


def skill_table(result: ComparisonResult, say: Language) -> DataTable:
    cells = [
        [
            figure(row.share, True, 0, say) + "%",
            say.number(row.deals_per_match, 1),
            short(round(row.matches_needed), say, 2),
            short(round(row.deals_needed), say, 2),
            figure(row.ahead, True, 0, say) + "%",
        ]
        for row in result.skill
    ]
    keys = ("better_wins", "length", "matches_needed", "deals_needed", "ahead")
    headings = [say(f"compare.column.{key}", same=SAME_DEALS) for key in keys]
    return _table(result, "skill", result.skill, [], headings, cells, say("compare.heading.skill"), say)


def _verdict_text(row: ContrastRow, say: Language) -> str:
    if row.note and not row.verdict:
        return note_text(row.note, say)
    return say(f"compare.verdict.{row.verdict or 'baseline'}")


def _difference_headings(is_share: bool, say: Language) -> list[str]:
    first = say("compare.column." + ("points" if is_share else "difference"))
    return [first, say("summary.column.interval"), say("compare.column.p"), say("compare.column.verdict")]


def _difference_cells(rows: Sequence[ContrastRow], is_share: bool, say: Language) -> list[list[str]]:
    cells, decimals = [], column_decimals((row.difference for row in rows), is_share)
    for row in rows:
        change = spell_difference(row.difference, is_share, say, decimals)
        p = "" if row.p_adjusted is None else p_value(row.p_adjusted, say)
        figures = [change.value, change.span, p] if row.difference.is_defined else ["", "", ""]
        cells.append([*figures, _verdict_text(row, say)])
    return cells


def _table(
    result: ComparisonResult,
    name: str,
    rows: Sequence[CellRow],
    text_headings: list[str],
    headings: list[str],
    cells: Sequence[Sequence[str]],
    caption: str,
    say: Language,
) -> DataTable:
    """Starts each row with its variant and, of several line-ups, its bots. A long table is folded."""
    (_, variants, lineups), kept = names(result, say), 2 if len(result.lineups) > 1 else 1
    named = [
        [*(variants[row.variant].label, lineups[row.bots].label)[:kept], *own]
        for row, own in zip(rows, cells, strict=True)
    ]
    text_headings = [*(say("compare.column.variant"), say("compare.column.bots"))[:kept], *text_headings]
    return DataTable(
        name,
        [*text_headings, *headings],
        named,
        result.flatten(rows),
        caption,
        len(text_headings),
        folded=len(rows) > LONG_TABLE,
    )
