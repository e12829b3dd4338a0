"""Finds a sheet's row of headings, and what each column seems to hold."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from simdom.errors import fold
from simdom.questions.check.sheet.cells import Tab
from simdom.questions.check.sheet.values import is_blank, read_whole
from simdom.questions.check.sheet.vocabulary import Meaning, meaning_of

_TOP, _SAMPLE = 50, 200  # rows in which to look for the headings, and for what a column holds


class SheetColumn(NamedTuple):
    at: int
    heading: str  # the second of two that are alike ends in #2
    meaning: Meaning
    is_repeated: bool
    holds_numbers: bool


class Headed(NamedTuple):
    """The rows under a row of headings, by line, without the empty ones."""

    tab: str
    headings: list[str]
    columns: list[SheetColumn]
    rows: dict[int, list[str]]


def under_headings(tab: Tab, given: Mapping[str, str]) -> Headed:
    """The headings are the first row with most that are known, or else the first with most words."""
    named = {spelling(own) for heading in given.values() for own in (heading, heading.partition("#")[0])}

    def promise(row: list[str]) -> tuple[int, int]:
        known = {
            at for at, cell in enumerate(row) if cell and (spelling(cell) in named or meaning_of(cell).kind)
        }
        are_words = [read_whole(cell) is None for at, cell in enumerate(row) if cell and at not in known]
        return len(known) * (len(known) > 1) - are_words.count(False), sum(are_words)

    headings = max(tab.rows[:_TOP], key=promise, default=[])
    start = tab.rows.index(headings) + 1 if headings else 0
    rows = {line: row for line, row in enumerate(tab.rows[start:], start + 1) if any(row)}
    return Headed(tab.name, headings, [*_columns(headings, [*rows.values()])], rows)


def spelling(heading: str) -> str:
    return fold(heading).replace("_", "")


def _columns(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> Iterator[SheetColumn]:
    seen, written = Counter[str](), set(headings)
    for at, heading in enumerate(headings):
        if not heading and not any(row[at] for row in rows):
            continue
        stem = re.sub(r"\.\d+$", "", heading)  # pandas reads a second "Score" as "Score.1"
        stem = stem if stem in written else heading
        seen[spelling(heading)] += 1
        times, cells = seen[spelling(heading)], [row[at] for row in rows[:_SAMPLE] if not is_blank(row[at])]
        is_portuguese_team = spelling(stem) == "time" and not any(re.search(r"\d", own) for own in cells)
        yield SheetColumn(
            at,
            heading + f"#{times}" * (times > 1 or not heading),
            Meaning("pair") if is_portuguese_team else meaning_of(stem),
            is_repeated=times > 1 or stem != heading,
            holds_numbers=2 * sum(read_whole(own) is not None for own in cells) >= len(cells),
        )
