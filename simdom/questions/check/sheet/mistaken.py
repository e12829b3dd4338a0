"""A score sheet and a written deal are easily taken for each other, so each command names the other."""

import re
from contextlib import suppress
from pathlib import PurePath

from simdom.deals.files import read_record
from simdom.errors import Phrase, SimdomError
from simdom.files import shown
from simdom.questions.check.sheet.cells import Tab, read_tabs
from simdom.questions.check.sheet.headings import under_headings
from simdom.questions.check.sheet.roles import ways_to_take

_TILE = re.compile(r"(?<![\d/:-])(\d) ?[-–|:/] ?(\d)(?![\d/:-])")
_ENOUGH_ROWS, _ENOUGH_LETTERS = 100, 5000
_DIFFERENT_TILES = 14  # more than a column of results such as 6-2 has


def refuse_written_deals(tab: Tab, file: str) -> None:
    """For a file that has no columns of scores."""
    if _looks_like_a_deal(tab):
        raise SimdomError(
            Phrase(
                "{file} looks like a written deal, not a score sheet. simdom replay scores those.",
                case="deal",
                file=file,
            )
        )


def refuse_score_sheet(path: str) -> None:
    """For a file in which no deal could be read."""
    try:
        tabs = read_tabs(path)
    except SimdomError:
        return
    is_named_so = PurePath(path).suffix.lower() in (".csv", ".tsv", ".xlsx")
    for tab in (own for own in tabs if any(map(any, own.rows))):
        if any(ways_to_take(under_headings(tab, {}), {})) or (is_named_so and not _looks_like_a_deal(tab)):
            raise SimdomError(
                f"{shown(path)} looks like a score sheet, not a written deal. simdom check reads those."
            )


def _looks_like_a_deal(tab: Tab) -> bool:
    text = "\n".join(" ".join(row) for row in tab.rows[:_ENOUGH_ROWS])[:_ENOUGH_LETTERS]
    with suppress(SimdomError):
        if read_record(text, "").deals:
            return True
    return len({frozenset(own) for own in _TILE.findall(text)}) >= _DIFFERENT_TILES
