"""A club's score sheet, which comes with a request and stays in memory.

It is a `file` in base 64, or pasted `cells`. Once its columns are corrected, `column.ROLE` has each heading.
"""

import base64
import io
from collections.abc import Mapping
from contextlib import suppress
from itertools import islice
from typing import Any

from simdom.errors import Phrase, SimdomError
from simdom.language import Language
from simdom.questions.check.result import POINTS, ROLES, SCORES, SheetAsRead
from simdom.questions.check.sheet.cells import read_tabs
from simdom.questions.check.sheet.headings import Headed, SheetColumn, under_headings
from simdom.questions.check.sheet.roles import ways_to_take
from simdom.questions.check.sheet.season import read_season
from simdom.questions.check.words import on_rows_left_out
from simdom.report.words.voice import sentence
from simdom.rules import Rules

_MOST_COLUMNS, _SAMPLES, _LONGEST_SAMPLE = 40, 3, 24  # that are shown


def on_sheet(attached: Mapping[str, str], rules: Rules, say: Language) -> dict[str, Any]:
    """Its columns are shown even if it gives no season, since correcting them may be the cure."""
    tables, roles = [], _corrections(attached)
    try:
        tables = [under_headings(tab, {}) for tab in read_tabs(opened(attached)) if any(map(any, tab.rows))]
        season = season_in(attached, rules)
        tables, roles = [own for own in tables if own.tab == season.tab], roles or season.columns
        said = {"summary": _summary(season, say), "error": ""}
    except SimdomError as error:
        tables.sort(key=lambda own: not _guess(own))
        # Which of two readings is right is for the club to say, so neither is shown as chosen.
        undecided = SCORES if _case(error.args[0]) == "ambiguous" else ()
        guess = _guess(tables[0]) if tables else {}
        roles = roles or {role: heading for role, heading in guess.items() if role not in undecided}
        said = {"summary": "", "error": in_words(error, say)}
    by_heading = {heading: role for role, heading in roles.items()}
    columns = [
        {"heading": own.heading, "role": by_heading.get(own.heading, ""), "sample": _sample(own, table)}
        for table in tables[:1]
        for place, own in enumerate(table.columns)
        if place < _MOST_COLUMNS or own.heading in by_heading
    ]
    return said | {"columns": columns}


def season_in(attached: Mapping[str, str], rules: Rules) -> SheetAsRead:
    """After a correction nothing is guessed, so that what the page shows is what is read."""
    sheet, given = opened(attached), _corrections(attached)
    if given and given.keys() & {*SCORES, *POINTS} not in ({*SCORES}, {*POINTS}):
        raise SimdomError(Phrase("", case="two_scores"))
    return read_season(sheet, rules, given)


def opened(attached: Mapping[str, str]) -> io.BytesIO:
    with suppress(ValueError):
        if "file" in attached:
            return io.BytesIO(base64.b64decode(attached["file"]))
        if attached.get("cells", "").strip():
            return io.BytesIO(attached["cells"].encode())
    raise SimdomError(Phrase("", case="missing"))


def in_words(error: SimdomError, say: Language) -> str:
    """A message that is no phrase says that the file is not text."""
    message = error.args[0]
    return _without_flags(message, say) if isinstance(message, Phrase) else say("page.sheet.fault.not_text")


def _without_flags(message: Any, say: Language) -> Any:
    """The page has its own words for each `case` that names a flag or a command."""
    if not isinstance(message, Phrase):
        return message
    values = {key: _without_flags(own, say) for key, own in message.values.items()}
    own_words = say.optional("page.sheet.fault", _case(message), **values)
    return own_words or say.translated(Phrase(message.template, **values))


def _case(message: str) -> str:
    return str(message.values.get("case", "")) if isinstance(message, Phrase) else ""


def _corrections(attached: Mapping[str, str]) -> dict[str, str]:
    """Each role's heading. It is empty for one that has no column."""
    given = {role: attached[key] for role in ROLES if (key := f"column.{role}") in attached}
    return {role: own for role, own in given.items() if own or role not in SCORES + POINTS}


def _guess(table: Headed) -> dict[str, str]:
    with suppress(SimdomError):
        return {role: own.heading for role, own in next(ways_to_take(table, {}), {}).items()}
    return {}


def _sample(column: SheetColumn, table: Headed) -> str:
    cells = (row[column.at][:_LONGEST_SAMPLE] for row in table.rows.values())
    return " · ".join(islice(filter(None, cells), _SAMPLES))


def _summary(season: SheetAsRead, say: Language) -> str:
    parts = [say("page.sheet.found", n=len(season.matches)), say(f"page.sheet.layout.{season.layout}")]
    return " ".join(map(sentence, [*parts, *on_rows_left_out(season, say)]))
