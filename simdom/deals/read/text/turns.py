"""The turns on a deal's lines of moves, with the rows, players, ends and sides that go with them."""

import re

from simdom.deals.read.text.lines import TextLine
from simdom.deals.read.tokens import UNKNOWN, Token, TokenKind, as_tile, folded
from simdom.deals.read.written_deal import PASS, WrittenDeal, WrittenTurn
from simdom.tiles import SEATS

_HIGHEST_ROW = 99
_LABEL = re.compile(r"[\s*>•-]*+([^\W\d][\w ]{0,39}+)\**+:")
_SHORT_ROW = re.compile(r"(?i)[rt]\d\d?")
_MOVES, _NUMBERS = (TokenKind.TILE, TokenKind.PASS), (TokenKind.NUMBER, TokenKind.PAIR)
_NOT_TURNS = (TokenKind.ROUND, TokenKind.FILLER, TokenKind.OUT)


class TurnReader:
    """Adds each line's turns to `written`. A stray token is a turn too, for the referee to refuse."""

    def __init__(self, written: WrittenDeal) -> None:
        self.columns: list[int] = []  # the seats, as a table's heading orders them
        self._written = written
        self._last_row: int | None = None
        self._sides_come_first = False
        self._skipped: set[str] = set()

    def read(self, line: TextLine) -> None:
        found = self._known_tokens(line) if line.has_words else line.tokens
        cells: list[WrittenTurn] = []
        row = seat = side = None
        is_table_row = bool(self.columns)
        for index, token in enumerate(found):
            kind = token.kind
            if kind in _MOVES:
                cells.append(WrittenTurn(token, line.number, row, seat, None, side))
                self._sides_come_first |= side is not None
                seat = side = None
            elif kind is TokenKind.END and cells and cells[-1].token.tile and cells[-1].end is None:
                cells[-1].end = token.value
            elif kind in _NUMBERS and self._numbers_a_row(found, index, line):
                self._last_row = token.value
                row = token.value if self.columns else None
            elif kind is TokenKind.SEAT:
                seat, is_table_row = token.value, False
            elif kind is TokenKind.SIDE and self._is_side_of_last(cells):
                cells[-1].side, seat = token.value, None  # "a la derecha" names no seat
            elif kind is TokenKind.SIDE:
                side = token.value
            elif kind not in _NOT_TURNS and not (kind is TokenKind.EMPTY and seat is not None):
                cells.append(WrittenTurn(as_tile(token), line.number, row, seat, None, side))
                seat = side = None
        if side is not None and self._written.turns:
            self._written.doubts.append((line.number, line.text))
        # A shorter row has blank cells, and does not show where: its tiles say who played them.
        if is_table_row and row is not None and len(cells) == SEATS:
            for cell, column in zip(cells, self.columns, strict=True):
                cell.seat = column
        self._written.turns += [cell for cell in cells if cell.token.kind is not TokenKind.EMPTY]
        if TokenKind.OUT in line.kinds:
            self._written.doubts.append((line.number, next(t.text for t in found if t.kind is TokenKind.OUT)))

    def _known_tokens(self, line: TextLine) -> list[Token]:
        """Without an unknown label, as in "Table: 1-1 pass", or an unknown verb, as in "B slams 1-1"."""
        found = [PASS if token.text in ("p", "P") else token for token in line.tokens]
        if _SHORT_ROW.fullmatch(found[0].text):
            found[0] = Token(TokenKind.ROUND, found[0].text)
        elif label := _LABEL.match(line.text):
            words = found[: len(label[1].split())]
            if {token.kind for token in words} <= {*UNKNOWN, TokenKind.FILLER, TokenKind.NUMBER}:
                found = found[len(words) :]
                if any(token.kind in UNKNOWN for token in words):
                    self._skip(line, label[1])
        verbs = [index for index in range(1, len(found) - 1) if _is_unknown_verb(found, index)]
        for index in verbs:
            self._skip(line, found[index].text)
            found[index] = Token(TokenKind.FILLER, found[index].text)
        return found

    def _skip(self, line: TextLine, words: str) -> None:
        """Only a later move can show that these words did not mean "holds" or "should play"."""
        if folded(words) not in self._skipped:
            self._skipped.add(folded(words))
            self._written.skip(line.number, words)
            if line.tiles + line.pairs == 1:
                self._written.unknown_words.append((line.number, words))

    def _numbers_a_row(self, found: list[Token], index: int, line: TextLine) -> bool:
        token = found[index]
        if token.value > _HIGHEST_ROW:
            return False
        if not token.text[-1].isdecimal():  # "2." or "2)", unless the stop ends a sentence
            is_next = token.kind is TokenKind.NUMBER or token.value == (self._last_row or 0) + 1
            return index + 1 < len(found) if index else is_next or len(found) > 1
        if index and found[index - 1].kind is not TokenKind.ROUND:
            return False
        if token.kind is TokenKind.NUMBER:
            return len(found) > 1 or self._last_row is not None
        if self._last_row is None:
            return token.value == 1 and line.tiles > 0 and not self._written.turns
        return token.value == self._last_row + 1 or line.tiles > 0

    def _is_side_of_last(self, cells: list[WrittenTurn]) -> bool:
        """Sides follow their tiles, unless one has stood where no tile could take it."""
        is_lead = not self._written.turns and sum(bool(cell.token.tile) for cell in cells[: SEATS + 1]) == 1
        takes_a_side = bool(cells and cells[-1].token.tile) and cells[-1].side is None and not is_lead
        return takes_a_side and not self._sides_come_first


def _is_unknown_verb(found: list[Token], index: int) -> bool:
    before, word, after = found[index - 1 : index + 2]
    leads_to_a_move = after.kind in (TokenKind.TILE, TokenKind.PAIR, TokenKind.PASS, TokenKind.FILLER)
    is_a_word = word.kind is TokenKind.WORD and word.text.isalpha()
    return before.kind is TokenKind.SEAT and is_a_word and leads_to_a_move
