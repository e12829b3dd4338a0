"""Written deals as text: four hands, then the turns, in a table or just in order."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from simdom.errors import SimdomError, fold
from simdom.records.layout import Line, Section, read_line, sections
from simdom.records.notation import LETTERS, TILE_LIKE, Kind
from simdom.records.objects import SETTINGS, apply_setting
from simdom.records.written import LONGEST_NAME, LONGEST_TITLE, Fault, Hand, Turn, Written, printable
from simdom.tiles import SEATS

_SETTING = re.compile(r"\s*([a-z_]+)\s*=(.*)", re.IGNORECASE)
_HIGHEST_ROW = 99


def from_text(text: str) -> Iterator[Written | Fault]:
    for section in sections(text):
        try:
            yield _deal(section)
        except Fault as fault:
            yield fault


def _deal(section: Section) -> Written:
    if not section.hands:
        line = next((line for line in section.play if line.tiles), section.play[0])
        cause = (
            "these tiles belong to no deal. A deal starts with four hands, a line each: A: [0-5] [1-3] ..."
        )
        raise Fault(cause, line.number)
    hands, labels = section.hands, [line.label for line in section.hands]
    written = Written(hands[0].number)
    if sorted(label.upper() for label in labels) == list(LETTERS):
        hands = sorted(hands, key=lambda line: line.label.upper())
    elif all(labels) and len(labels) == SEATS:
        written.names = tuple(printable(label, LONGEST_NAME) for label in labels)
    for line in hands:
        first = next(index for index, token in enumerate(line.tokens) if token.kind in TILE_LIKE)
        tiles = [token for token in line.tokens[first:] if token.kind is not Kind.EMPTY]
        written.hands.append(Hand(tiles, line.number))
    for line in section.titles:
        if _setting(line):
            raise Fault("a setting goes after the hands of its deal.", line.number)
    if titles := [line.text for line in section.titles if not re.search(r"\S\s*[|\t]\s*\S", line.text)]:
        written.title = printable(titles[0].strip(" \t,;*\"'"), LONGEST_TITLE)
    read_play(section.play, written)
    return written


def read_play(lines: Sequence[Line], written: Written) -> None:
    """Add the turns and settings on these lines to `written`."""
    columns: list[int] = []
    for line in lines:
        if setting := _setting(line):
            try:
                apply_setting(written, *setting)
            except SimdomError as error:
                raise Fault(str(error), line.number) from None
            continue
        if written.names != tuple(LETTERS):
            line = read_line(line.number, _with_letters(line.text, written.names))
        seats = [token.value for token in line.tokens if token.kind is Kind.SEAT]
        if not line.tiles and not line.has_pass and sorted(seats) == list(range(SEATS)):
            columns = seats
        elif len(line.tokens) == len(seats) == 1 and not written.turns:
            written.opener = seats[0]
        elif not _is_remark(line):
            written.turns += _turns(line, columns)


def _setting(line: Line) -> tuple[str, str] | None:
    found = _SETTING.match(line.text)
    return (fold(found[1]), found[2].strip(" \t,;\"'")) if found and fold(found[1]) in SETTINGS else None


def _with_letters(text: str, names: tuple[str, ...]) -> str:
    pattern, seats = _name_finder(names)
    return pattern.sub(lambda found: f" {seats.get(fold(found[0]), found[0])} ", text) if seats else text


@lru_cache(maxsize=64)
def _name_finder(names: tuple[str, ...]) -> tuple[re.Pattern[str], dict[str, str]]:
    """A player goes by their whole name or by any word that is theirs alone, with or without accents."""
    words = [re.findall(r"[^\W\d_]+", name) for name in names]
    everyones = [fold(word) for own in words for word in own]
    spellings = {
        spelling: letter
        for letter, name, own in zip(LETTERS, names, words, strict=True)
        for word in ([name] if own else []) + [word for word in own if everyones.count(fold(word)) == 1]
        for spelling in (word, fold(word).replace("_", " "))
        if spelling.strip()
    }
    longest_first = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
    pattern = re.compile(rf"(?<!\w)(?:{longest_first})(?!\w)", re.IGNORECASE)
    return pattern, {fold(spelling): letter for spelling, letter in spellings.items()}


def _is_remark(line: Line) -> bool:
    """Words with no tile among them, unless they stand where a turn should."""
    kinds = line.kinds
    if not kinds or (kinds[0] is Kind.WORD and line.tiles == kinds.count(Kind.DATE) <= 1):
        return True
    if line.tiles or "[" in line.text:
        return False
    if kinds[0] is Kind.SEAT and ":" in line.text:
        return False
    return Kind.WORD in kinds and not (kinds[0] is Kind.NUMBER and (line.has_pass or len(kinds) == 2))


def _turns(line: Line, columns: list[int]) -> list[Turn]:
    cells: list[Turn] = []
    row = seat = None
    is_table_row = bool(columns)
    for index, token in enumerate(line.tokens):
        kind = token.kind
        if kind is Kind.NUMBER and token.value <= _HIGHEST_ROW and _numbers_a_row(line, index):
            row = token.value
        elif kind is Kind.SEAT:
            seat, is_table_row = token.value, False
        elif kind is Kind.END and cells and cells[-1].token.kind is Kind.TILE and cells[-1].end is None:
            cells[-1] = cells[-1]._replace(end=token.value)
        elif kind is not Kind.ROUND and not (kind is Kind.EMPTY and seat is not None):
            cells.append(Turn(token, line.number, row if columns else None, seat))
            seat = None
    # A shorter row has blank cells, and does not show where: its tiles say who played them.
    if is_table_row and row is not None and len(cells) == SEATS:
        cells = [
            Turn(cell.token, cell.line, row, s, cell.end) for cell, s in zip(cells, columns, strict=True)
        ]
    return [cell for cell in cells if cell.token.kind is not Kind.EMPTY]


def _numbers_a_row(line: Line, index: int) -> bool:
    if not line.tokens[index].text[-1].isdecimal():  # "2." or "2)"
        return index + 1 < len(line.tokens) or index == 0
    return index == 0 or line.tokens[index - 1].kind is Kind.ROUND
