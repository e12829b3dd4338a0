"""The lines of one deal other than its hands. Each is read, noted as skipped, or refused."""

from collections.abc import Sequence
from itertools import zip_longest

from simdom.errors import Phrase, SimdomError, quote
from simdom.records.lines import Line, has_joined_digits, read_line
from simdom.records.notation import LETTERS, UNKNOWN, WORDS, Kind, folded, tokens
from simdom.records.players import Names, with_letters
from simdom.records.remarks import is_remark, may_be_a_move, split_asides
from simdom.records.settings import apply_setting, number_in_title, read_setting, setting_in
from simdom.records.turns import TurnReader
from simdom.records.written import LONGEST_TITLE, Fault, Written, printable
from simdom.records.written_score import is_bare_score, score_in
from simdom.tiles import SEATS


class PlayReader:
    """Fills in `written`, whose players must be named already."""

    def __init__(self, written: Written, initials: Names, slashes_part_moves: bool) -> None:
        self._written, self._initials, self._slashes_part_moves = written, initials, slashes_part_moves
        self._has_names = written.names != tuple(LETTERS)
        self._turns = TurnReader(written)
        self._settings: dict[str, object] = {}
        self._is_joined = False

    def read_titles(self, lines: Sequence[Line]) -> None:
        for line in lines:
            self.note_comment(line)
            if line.is_blank or self._read_setting(line, is_title=True):
                continue
            is_table_row = any(mark in line.text.strip(" \t|") for mark in "|\t")
            if not (self._written.title or is_table_row):
                self._written.title = printable(line.text.strip(" \t,;*\"'"), LONGEST_TITLE)
            elif not line.heads_a_message:
                self._written.skip(line.number, line.text)

    def read_play(self, lines: Sequence[Line]) -> None:
        self._is_joined = has_joined_digits(lines)
        for line, following in zip_longest(lines, lines[1:]):
            if not (line.has_words or self._has_names) and Kind.TILE in line.kinds:
                self._turns.read(line)  # most lines of a long file
            elif not line.heads_a_message:
                self._read(line)
            elif following is None or following.heads_a_message:  # a sticker, or a move with its time
                self._written.skip(line.number, line.text)
                self._written.doubts.append((line.number, line.text))
            if line.comment.startswith("//"):
                self._read_after_slashes(line)
            elif line.comment:
                self.note_comment(line)

    def note_comment(self, line: Line) -> None:
        """Only a comment that holds a tile could be missed."""
        if line.comment and any(token.tile for token in tokens(line.comment)):
            self._written.skip(line.number, line.comment)

    def _read_after_slashes(self, line: Line) -> None:
        """Two slashes may start a comment, or part one round from the next."""
        rest = self._lettered(read_line(line.number, line.comment.replace("//", "  ")))
        has_moves = rest.tiles or rest.has_pass or (rest.pairs and self._is_joined)
        if has_moves and self._slashes_part_moves and UNKNOWN.isdisjoint(rest.kinds):
            self._turns.read(rest)
            self.note_comment(rest)
        elif has_moves:
            self._written.skip(line.number, line.comment)
            if not is_remark(rest, self._is_joined) and (rest.tiles > 1 or not rest.has_words):
                self._written.doubts.append((line.number, line.comment))
        else:
            self.note_comment(line)

    def _read(self, typed: Line) -> None:
        if typed.is_blank or self._read_setting(typed):
            return
        line = self._lettered(self._without_asides(typed))
        if line.is_blank or self._read_seats(line) or self._read_score(line, typed):
            return
        if not is_remark(line, self._is_joined):
            self._turns.read(line)
        elif not set(line.kinds) <= {Kind.FILLER, Kind.ROUND}:  # a label above the moves
            self._written.skip(typed.number, typed.text)
            if may_be_a_move(line, self._is_joined):
                self._written.doubts.append((typed.number, typed.text))

    def _lettered(self, line: Line) -> Line:
        if not self._has_names:
            return line
        return read_line(line.number, with_letters(line.text, self._written.names, self._initials))

    def _without_asides(self, line: Line) -> Line:
        text, asides = split_asides(line.text) if line.has_words else (line.text, [])
        names = set(map(folded, self._written.names))
        for aside in asides:
            if folded(aside[1:-1]) not in names:
                self._written.skip(line.number, aside)
        return read_line(line.number, text) if asides else line

    def _read_setting(self, line: Line, is_title: bool = False) -> bool:
        """Above the hands, "Deal 3" and "Deal: Saturday" are titles."""
        setting, names = setting_in(line.text), self._written.names
        if setting is None or folded(setting.word) in map(folded, names):
            return False
        if setting.is_about_rules:
            self._written.skip(line.number, line.text, "rules")
            return not is_title or bool(self._written.title)
        is_heading = not setting.mark and (is_title or number_in_title(self._written.title))
        if is_heading or (line.tiles and setting.key != "deal" and setting.mark != "="):
            return False
        try:
            if (found := read_setting(setting, names)) is None:
                return False
            apply_setting(self._written, *found)
        except SimdomError as error:
            if is_title and setting.mark == ":" and setting.key == "deal":
                return False
            raise Fault(error.args[0], line.number) from None
        if self._settings.setdefault(*found) != found[1]:
            raise Fault(
                Phrase(
                    "{found} is given twice for this deal. Put each next to its own hands.", found=found[0]
                ),
                line.number,
            )
        return True

    def _read_score(self, line: Line, typed: Line) -> bool:
        """A score before the moves is the match's so far, and of two after them only the first is checked."""
        dealt = (token.tile for hand in self._written.hands for token in hand.tokens if token.tile)
        score = score_in(line, dealt)
        if score is None:
            return False
        if self._written.turns and self._written.score is None:
            self._written.score = score._replace(words=quote(" ".join(typed.text.split())))
        else:
            self._written.skip(typed.number, typed.text)
        if is_bare_score(line) or (line.kinds[0] is Kind.SEAT and Kind.FILLER in line.kinds[1:2]):
            self._written.doubts.append((typed.number, typed.text))
        return True

    def _read_seats(self, line: Line) -> bool:
        """A table's heading, or the opener alone on a line."""
        if line.tiles or line.has_pass or line.pairs:
            return False
        seats = [token.value for token in line.tokens if token.kind is Kind.SEAT]
        if sorted(seats) == list(range(SEATS)) and sum(kind in WORDS for kind in line.kinds) <= 1:
            self._turns.columns = seats
        elif len(seats) == 1 and set(line.kinds) <= {Kind.SEAT, Kind.FILLER} and not self._written.turns:
            self._written.opener = seats[0]
        else:
            return False
        return True
