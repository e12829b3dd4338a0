"""Find where each deal of a text file begins, and which lines are its title, its hands and its play."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from simdom.errors import fold
from simdom.records.notation import TILE_LIKE, Kind, Token, before_tiles, plain, tokens
from simdom.records.written import Fault
from simdom.tiles import SEATS, TILE_COUNT

LONGEST_LINE = 10_000
# A line with this many tiles and no pass may be a hand; one row of a table of moves has fewer.
_HAND_LIKE = SEATS + 1
_MOST_TILES_IN_A_TITLE = 2
_COMMENT = re.compile(r"#(?!\d+\s*:)|//|<!--")


@dataclass
class Line:
    number: int
    text: str
    tokens: list[Token]
    kinds: list[Kind]
    tiles: int  # how many tokens are meant as tiles
    has_pass: bool  # or a block
    after_gap: bool

    @cached_property
    def label(self) -> str:
        return before_tiles(self.text)

    @property
    def is_full(self) -> bool:
        return self.tiles >= _HAND_LIKE and not self.has_pass


class Section(NamedTuple):
    titles: list[Line]
    hands: list[Line]
    play: list[Line]


def read_line(number: int, text: str, after_gap: bool = False) -> Line:
    text = plain(_COMMENT.split(text, maxsplit=1)[0])
    found = tokens(text)
    kinds = [token.kind for token in found]
    has_pass = Kind.PASS in kinds or Kind.BLOCK in kinds
    return Line(number, text, found, kinds, sum(map(kinds.count, TILE_LIKE)), has_pass, after_gap)


def sections(text: str) -> Iterator[Section]:
    """One for each deal. Play that comes before any hands makes a section with none."""
    lines = list(_lines(text))
    current, index = Section([], [], []), 0
    while index < len(lines):
        hands = _hands_at(lines, index, is_first=not current.hands)
        if not hands:
            current.play.append(lines[index])
            index += 1
            continue
        titles = _take_titles(current)
        if current.hands or current.play:
            yield current
        current = Section(titles, hands, [])
        index += len(hands)
    if current.hands or any(line.tiles for line in current.play):
        yield current


def _lines(text: str) -> Iterator[Line]:
    after_gap = True
    for number, raw in enumerate(text.split("\n"), 1):
        if len(raw) > LONGEST_LINE:
            raise Fault(f"the line is longer than the limit of {LONGEST_LINE:,} characters.", number)
        line = read_line(number, raw, after_gap) if raw else None
        after_gap = line is None or line.kinds.count(Kind.EMPTY) == len(line.kinds)
        if line and not after_gap and not raw.lstrip().startswith("```"):
            yield line


def _hands_at(lines: list[Line], index: int, is_first: bool) -> list[Line]:
    """The hands that start here, if any. A deal's last line of moves can look like one more hand."""
    if not (lines[index].is_full or lines[min(index + 1, len(lines) - 1)].is_full):
        return []
    run = _run_at(lines, index)
    variety = _variety(run)
    if variety == TILE_COUNT and all(line.is_full for line in run):
        return run
    following = _run_at(lines, index + 1)
    if sum(line.is_full for line in run) < 2 or (len(following) == SEATS and _variety(following) > variety):
        return []
    labelled = all(line.label for line in run)
    if labelled and not run[0].is_full and _variety(following) == TILE_COUNT:
        return []
    return run if labelled or is_first else []


def _run_at(lines: list[Line], index: int) -> list[Line]:
    """Up to four lines of tiles, each with a label of its own or none."""
    run, labels = [], set()
    for line in lines[index : index + SEATS]:
        if line.has_pass or not line.tiles or (line.label and line.label.casefold() in labels):
            break
        if not line.is_full and line.kinds[0] in (Kind.NUMBER, Kind.ROUND):
            break
        run.append(line)
        labels.add(line.label.casefold())
    return run


def _variety(run: list[Line]) -> int:
    return len({token.tile for line in run for token in line.tokens} - {None})


def _take_titles(section: Section) -> list[Line]:
    """Remove the next deal's heading from the end of this section.

    A title may hold a date or a score such as 3-1, but then a blank line must part it from the play above.
    """
    start = len(section.play)
    for index in reversed(range(start)):
        line = section.play[index]
        is_worded = line.kinds[0] is Kind.DATE or Kind.WORD in line.kinds
        if line.tiles > _MOST_TILES_IN_A_TITLE or ((line.tiles or line.has_pass) and not is_worded):
            break
        if section.hands and (line.tiles or line.has_pass) and _names_a_player(line, section):
            break
        if line.after_gap or not section.hands:
            start = index
            if section.hands:
                break
    titles = section.play[start:]
    del section.play[start:]
    return titles


def _names_a_player(line: Line, section: Section) -> bool:
    start = fold(line.text.strip(" \t|*"))
    is_row = line.kinds[0] in (Kind.NUMBER, Kind.ROUND)
    return is_row or any(re.match(rf"{re.escape(fold(hand.label))}[_:,;]", start) for hand in section.hands)
