"""A sheet's rows as matches, if it has a row for each match, or for each deal."""

from collections.abc import Iterable, Iterator, Sequence
from operator import ge
from typing import NamedTuple

from simdom.questions.check.reasons import AGAINST_THE_RULES
from simdom.questions.check.result import PAIRS, PLAYERS, SCORES, Layout, LeftOut
from simdom.questions.check.sheet.headings import Headed
from simdom.questions.check.sheet.names import halves, identity
from simdom.questions.check.sheet.roles import Roles
from simdom.questions.check.sheet.scores import Figures, ScoreJudge
from simdom.questions.check.sheet.values import is_blank, read_whole
from simdom.questions.check.sheet.vocabulary import means_total


class WrittenRow(NamedTuple):
    line: int
    cells: dict[str, str]  # by role
    names: list[str]  # none, two pairs or four players
    figures: tuple[int | None, ...]  # each side's, if it is a number

    @property
    def blanks(self) -> list[bool]:
        return [is_blank(self.cells[role]) for role in SCORES]


class WrittenMatch(NamedTuple):
    rows: list[WrittenRow]
    flaw: str  # why it is left out, if it is
    score: Figures = (0, 0)
    deals: int | None = None


class SheetReading(NamedTuple):
    layout: Layout
    roles: Roles
    found: list[WrittenMatch]

    @property
    def matches(self) -> list[WrittenMatch]:
        return [own for own in self.found if not own.flaw]

    @property
    def misfits(self) -> list[WrittenMatch]:
        return [own for own in self.found if own.flaw in AGAINST_THE_RULES]

    @property
    def fits(self) -> bool:
        return count_rows(self.matches) >= max(count_rows(self.misfits), 1)

    @property
    def left_out(self) -> list[LeftOut]:
        lines = sorted((row.line, own.flaw) for own in self.found if own.flaw for row in own.rows)
        return [LeftOut(line, flaw) for line, flaw in lines]


def count_rows(matches: Iterable[WrittenMatch]) -> int:
    return sum(len(own.rows) for own in matches)


def readings(
    table: Headed, roles: Roles, layouts: Iterable[Layout], judge: ScoreJudge
) -> Iterator[SheetReading]:
    rows, others = [], []
    for row, flaw in _written_rows(table, roles, judge.rules.target):
        if flaw:
            others.append(WrittenMatch([row], flaw))
        else:
            rows.append(row)
    for layout in layouts:
        if layout == "matches":
            found = [_of_one_row(row, judge) for row in rows]
        else:
            found = [own for deals in _by_match(rows) for own in _of_deals(deals, layout, judge)]
        yield SheetReading(layout, roles, found + others)


def _written_rows(table: Headed, roles: Roles, target: int) -> Iterator[tuple[WrittenRow, str]]:
    """Each with its flaw, if it is neither a match nor a deal."""
    naming = [role for role in (PLAYERS if PLAYERS[0] in roles else PAIRS) if role in roles]
    sums, summed, last = [0, 0], 0, max(table.rows, default=0)
    for line, texts in table.rows.items():
        cells = {role: texts[column.at] for role, column in roles.items()}
        names = ["" if is_blank(cells[role]) else cells[role] for role in naming]
        row = WrittenRow(line, cells, names, tuple(read_whole(cells[role], target) for role in SCORES))
        figures, is_named = [own or 0 for own in row.figures], bool(names) and all(names)
        # A pair may be called "Total", and a deal may happen to equal those before it.
        is_sum = line == last and summed > 1 and figures == sums and max(sums) >= 2 * target
        if texts == table.headings:
            yield row, "headings"
        elif not is_named and (is_sum or any(map(means_total, texts))):
            yield row, "total"
        else:
            sums, summed = [sums[0] + figures[0], sums[1] + figures[1]], summed + 1
            yield row, ""


def _flaw_in_names(names: Sequence[str]) -> str:
    first, second = ({identity(own) for own in side if own} for side in halves(names))
    return "itself" if first & second else "twice" if len(first | second) < sum(map(bool, names)) else ""


def _of_one_row(row: WrittenRow, judge: ScoreJudge) -> WrittenMatch:
    first, second = row.figures
    if first is None or second is None:
        return WrittenMatch([row], "not_a_number" if _has_words(row) else "no_score")
    score, deals = (first, second), read_whole(row.cells.get("deals", "")) or None
    return WrittenMatch([row], _flaw_in_names(row.names) or judge.flaw_in_final(score, deals), score, deals)


def _has_words(row: WrittenRow) -> bool:
    return any(own is None and not blank for own, blank in zip(row.figures, row.blanks, strict=True))


def _by_match(rows: Iterable[WrittenRow]) -> list[list[WrittenRow]]:
    """A match's number and names may stand on its first row alone, and several tables may share the sheet."""
    matches: list[list[WrittenRow]] = []
    at_table: dict[object, list[WrittenRow]] = {}
    current: list[WrittenRow] = []
    for row in rows:
        table = tuple(frozenset(map(identity, side)) for side in halves(row.names))
        current = at_table.get(table, []) if any(row.names) else current
        if not current or (row.cells["match"] and _label(row) != _label(current[0])):
            current = at_table[table] = []
            matches.append(current)
        current.append(row)
    return matches


def _label(row: WrittenRow) -> object:
    return read_whole(row.cells["match"]) or row.cells["match"].casefold()


def _of_deals(rows: list[WrittenRow], layout: Layout, judge: ScoreJudge) -> Iterator[WrittenMatch]:
    """The match, and any rows after its last deal."""
    while rows and all(rows[-1].blanks):
        yield WrittenMatch(rows[-1:], "no_score")
        rows = rows[:-1]
    if any(map(_has_words, rows)):
        yield WrittenMatch(rows, "not_a_number")
    elif rows:
        scores = _running_scores(rows, layout, judge)
        is_summed = len(rows) > 1 and _or_nothing(rows[-1]) == scores[-2]
        if is_summed and not judge.flaw_in_running(scores[:-1]):
            yield WrittenMatch(rows[-1:], "total")
            rows, scores = rows[:-1], scores[:-1]
        flaw = _flaw_in_names(rows[0].names) or judge.flaw_in_running(scores)
        yield WrittenMatch(rows, flaw, scores[-1], len(rows))


def _or_nothing(row: WrittenRow) -> Figures:
    return row.figures[0] or 0, row.figures[1] or 0


def _running_scores(rows: Sequence[WrittenRow], layout: Layout, judge: ScoreJudge) -> list[Figures]:
    if layout == "points":
        return [*judge.running([*map(_or_nothing, rows)])]
    scores, blank_rows = [(0, 0)], 0
    for row in rows:
        if all(row.blanks):
            blank_rows += 1
            continue
        # A total that is not written is unchanged, unless the rules can wipe it and it then stands lower.
        (first, second), last = row.figures, scores[-1]
        before = (0, 0) if judge.rules.streak else last
        now = before[0] if first is None else first, before[1] if second is None else second
        scores += [last if all(map(ge, now, last)) else before] * blank_rows + [now]
        blank_rows = 0
    return scores[1:]
