"""A comparison's tables, with no more digits than the intervals support."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from simdom.language import Language
from simdom.questions.compare.result import ComparisonResult
from simdom.questions.compare.rows import SAME_DEALS, BreakdownRow, CellRow, ContrastRow
from simdom.questions.compare.words.lookup import about, estimated, names, own_flips
from simdom.questions.compare.words.sentences import note_text, outcome
from simdom.report.charts.breakdowns import level_heading
from simdom.report.page import LONG_TABLE, DataTable
from simdom.report.words import digits
from simdom.report.words.subjects import Subject, level_name, metric_subject
from simdom.results.figures import Level

_MARKS = {"more": " ▲", "fewer": " ▼", "unclear": " ?"}


def short_table(result: ComparisonResult, subjects: Sequence[Subject], say: Language) -> DataTable:
    """A column for each metric, with a mark where a variant differs from the first."""
    *cells, margins = zip(*(_short_column(result, subject, say) for subject in subjects), strict=True)
    rows = about(subjects[0], result.rows)
    table = _table(result, "answer", rows, [], [own.label for own in subjects], cells, "", say)
    last = [say("compare.margin"), *[""] * (table.text_columns - 1), *margins]
    return replace(table, rows=[*table.rows, last], folded=False)


def _short_column(result: ComparisonResult, subject: Subject, say: Language) -> Iterator[str]:
    rows, is_share = about(subject, result.rows), subject.is_share
    found = [row.interval for row in rows]
    decimals = min(digits.column_decimals(found, is_share), max(digits.plain_decimals(found, is_share), 1))
    for row in rows:
        mark = "  " if row.diff is None else _MARKS.get(outcome(result, row), "  ")
        yield digits.spell(row.interval, is_share, say, decimals).value + mark
    yield digits.margin(found, is_share, decimals, say) + "  "


def metric_table(result: ComparisonResult, subject: Subject, say: Language) -> DataTable:
    rows, is_share, headings = about(subject, result.rows), subject.is_share, digits.estimate_headings(say)
    cells: Sequence[Sequence[str]] = digits.estimate_cells([row.interval for row in rows], is_share, say)
    if len(result.variants) > 1:
        headings = [headings[0], *_difference_headings(is_share, say)]
        changes = _difference_cells(rows, is_share, say)
        cells = [[own[0], *change] for own, change in zip(cells, changes, strict=True)]
    return _table(result, subject.file_name, rows, [], headings, cells, subject.heading, say)


def every_metric(result: ComparisonResult, say: Language) -> DataTable:
    """Its CSV file is the whole of `.table()`. The page gives each metric's range and verdicts."""
    cells = []
    for subject in (metric_subject(result, metric, say) for metric in result.matters):
        known = sorted(row.interval for row in estimated(result, subject))
        decimals = min(digits.column_decimals(known, subject.is_share), 1)
        ends = [digits.brief(found, subject.is_share, say, decimals) for found in known[:1] + known[-1:]]
        words = [_verdict_text(row, say) for row in about(subject, result.rows) if row.verdict or row.note]
        tally = ", ".join(f"{word} ({words.count(word)})" for word in dict.fromkeys(words))
        cells.append([subject.heading, tally, *(ends or ["", ""])])
    headings = [say(f"compare.column.{key}") for key in ("verdict", "lowest", "highest")]
    headings.insert(0, say("summary.column.metric"))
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
    column = [row.interval for row in rows]
    decimals = digits.column_decimals(column, True)
    for row, flipped in zip(rows, digits.estimate_cells(column, True, say), strict=True):
        shares = (_percent(share or 0, decimals, say) for share in (row.toward_opener, row.against_opener))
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
    decimals = digits.decimals_for(100 / min((row.of for row in rows), default=1) ** 0.5)
    cells, estimates = [], digits.estimate_cells([row.interval for row in rows], subject.is_share, say)
    for row, figures in zip(rows, estimates, strict=True):
        own = [level_name(subject, row.level, say).label, *figures, _percent(row.n / row.of, decimals, say)]
        is_known = row.level in exact and row.variant in alike
        cells.append(own + [_percent(exact[row.level], decimals, say) if is_known else ""] * bool(exact))
    headings = [*digits.estimate_headings(say), say(f"compare.column.occurs.{subject.info.counts}")]
    headings += [say("compare.column.exact")] * bool(exact)
    level = [level_heading(subject, say)]
    return _table(result, subject.file_name, rows, level, headings, cells, subject.heading, say)


def skill_table(result: ComparisonResult, say: Language) -> DataTable:
    cells = []
    for row in result.skill:
        needed = (digits.short(round(n), say, 2) for n in (row.matches_needed, row.deals_needed))
        length = say.number(row.deals_per_match, 1)
        cells.append([_percent(row.share, 0, say), length, *needed, _percent(row.ahead, 0, say)])
    keys = ("better_wins", "length", "matches_needed", "deals_needed", "ahead")
    headings = [say(f"compare.column.{key}", same=SAME_DEALS) for key in keys]
    return _table(result, "skill", result.skill, [], headings, cells, say("compare.heading.skill"), say)


def _percent(share: float, decimals: int, say: Language) -> str:
    return digits.figure(share, True, decimals, say) + "%"


def _verdict_text(row: ContrastRow, say: Language) -> str:
    if row.note and not row.verdict:
        return note_text(row.note, say)
    return say(f"compare.verdict.{row.verdict or 'baseline'}")


def _difference_headings(is_share: bool, say: Language) -> list[str]:
    first = say("compare.column." + ("points" if is_share else "difference"))
    return [first, say("summary.column.interval"), say("compare.column.p"), say("compare.column.verdict")]


def _difference_cells(rows: Sequence[ContrastRow], is_share: bool, say: Language) -> list[list[str]]:
    cells, decimals = [], digits.column_decimals((row.difference for row in rows), is_share)
    for row in rows:
        change = digits.spell_difference(row.difference, is_share, say, decimals)
        p = "" if row.p_adjusted is None else digits.p_value(row.p_adjusted, say)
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
    texts = [*(say("compare.column.variant"), say("compare.column.bots"))[:kept], *text_headings]
    csv_rows, is_long = result.flatten(rows), len(rows) > LONG_TABLE
    return DataTable(name, [*texts, *headings], named, csv_rows, caption, len(texts), folded=is_long)
