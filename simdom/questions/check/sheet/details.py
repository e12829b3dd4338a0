"""What a sheet tells of its matches besides their scores: who played, who opened, and when."""

from simdom.game.match import DRAWN
from simdom.questions.check.result import PAIRS, SCORES, ClubMatch
from simdom.questions.check.sheet.names import sides_with, usual_spellings
from simdom.questions.check.sheet.rows import SheetReading, WrittenRow
from simdom.questions.check.sheet.scores import ScoreJudge
from simdom.questions.check.sheet.values import is_blank, read_times, read_whole
from simdom.questions.check.sheet.vocabulary import side_named

_SIDES = "ab"


def with_details(
    reading: SheetReading, judge: ScoreJudge, file: str
) -> tuple[list[ClubMatch], dict[str, list[int]]]:
    """The matches, and for each detail the lines on which it is written but cannot be read."""
    written = reading.matches
    firsts = [own.rows[0] for own in written]
    spelt = usual_spellings((name for row in firsts for name in row.names), file)
    rows = sorted((row for own in reading.found for row in own.rows[:1]), key=lambda row: row.line)
    in_order = read_times(*([row.cells.get(role, "") for row in rows] for role in ("date", "time")))
    times = {row.line: time for row, time in zip(rows, in_order, strict=True)}
    matches = []
    for match, row in zip(written, firsts, strict=True):
        state, time = judge.state(match.score, match.deals), times[row.line]
        own = ClubMatch(
            line=row.line,
            match=row.cells.get("match") or None,
            time=time.isoformat(timespec="seconds") if time else None,
            names=[spelt.get(name) for name in row.names],
            scores=match.score,
            winner=None if state == DRAWN else state,
            opened=_opener(row, reading),
            deals=match.deals,
        )
        matches.append(own)
    unread = {
        role: [
            own.line
            for own, row in zip(matches, firsts, strict=True)
            if getattr(own, role) is None and not is_blank(row.cells.get(role, ""))
        ]
        for role in ("opened", "deals", "time")
    }
    return matches, {role: lines for role, lines in unread.items() if lines}


def _opener(row: WrittenRow, reading: SheetReading) -> int | None:
    """By a name or, failing that, by a letter, or by a word or number that the headings use for a side."""
    text = row.cells.get("opened", "")
    if is_blank(text):
        return None
    if len(sides := sides_with(text, row.names)) == 1:
        return sides[0]
    headed = [(role, column) for role, column in reading.roles.items() if role in SCORES + PAIRS]
    by_heading = {column.heading.casefold(): _SIDES.index(role[-1]) for role, column in headed}
    by_word = {column.meaning[1:]: _SIDES.index(role[-1]) for role, column in headed}
    by_word = {("letter", 0): 0, ("letter", 1): 1} | by_word
    if (number := read_whole(text)) is not None and len(row.names) > 2:  # it may be a player's
        return None
    return by_heading.get(text.casefold(), by_word.get(side_named(text if number is None else str(number))))
