"""The lines of one deal other than its hands. Each is read, noted as skipped, or refused."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from simdom.deals.notes import note
from simdom.deals.read.settings import apply_setting, number_in_title, read_setting, setting_in
from simdom.deals.read.text.lines import TextLine, has_joined_digits, read_line
from simdom.deals.read.text.player_names import PlayerNames, with_letters
from simdom.deals.read.text.remarks import is_remark, may_be_a_move, split_asides
from simdom.deals.read.text.turns import TurnReader
from simdom.deals.read.text.written_score import is_bare_score, possible_scores_at_end, score_in
from simdom.deals.read.tokens import LETTERS, UNKNOWN, WORDS, TokenKind, folded, tokens
from simdom.deals.read.written_deal import Fault, WrittenDeal, WrittenScore, as_title
from simdom.errors import Phrase, SimdomError, quote
from simdom.tiles import SEATS

_NUMBER_IN_TITLE = re.compile(r"(?:#\d[^#]*+|# \d++\s*+$)++")  # "Table #3" has no comment


class Guesses(NamedTuple):
    """What the lines leave open. Each way is tried, until one gives a legal deal."""

    initials: PlayerNames
    slashes_part_moves: bool
    score_follows_last_move: bool  # on its line, which may instead be a remark


class PlayReader:
    """Fills in `written`, whose players must be named already."""

    def __init__(self, written: WrittenDeal, guesses: Guesses) -> None:
        self._written, self._guesses = written, guesses
        self._scores: list[WrittenScore] = []
        self._has_names = written.names != tuple(LETTERS)
        self._turns = TurnReader(written)
        self._settings: dict[str, object] = {}
        self._is_joined = False

    def read_titles(self, lines: Sequence[TextLine]) -> None:
        for line in lines:
            if line.is_blank or self._read_setting(line, is_title=True):
                self.note_comment(line)
                continue
            if number := _NUMBER_IN_TITLE.match(line.comment):
                line = replace(line, text=line.text + number[0], comment=line.comment[number.end() :])
            self.note_comment(line)
            is_table_row = any(mark in line.text.strip(" \t|") for mark in "|\t")
            if not (self._written.title or is_table_row):
                self._written.title = as_title(line.text.strip(" \t,;*\"'"))
            elif not line.heads_a_message:
                self._written.skip(line.number, line.text)

    def read_play(self, lines: Sequence[TextLine]) -> None:
        self._is_joined = has_joined_digits(lines)
        with_tiles = (line for line in reversed(lines) if TokenKind.TILE in line.kinds)
        last = next((line.number for line in with_tiles if not is_remark(line, self._is_joined)), 0)
        for line, following in zip_longest(lines, lines[1:]):
            if line.number >= last and self._guesses.score_follows_last_move:
                line = self._without_last_score(line)
            if not (line.has_words or self._has_names) and TokenKind.TILE in line.kinds:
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
        for score in self._scores:
            self._keep_or_skip(score)

    def note_comment(self, line: TextLine) -> None:
        """A comment is noted as skipped only if it holds a tile, which may have been meant as a move."""
        if line.comment and any(token.tile for token in tokens(line.comment)):
            self._written.skip(line.number, line.comment)

    def _read_after_slashes(self, line: TextLine) -> None:
        """Two slashes may start a comment, or part one round from the next."""
        rest = self._lettered(read_line(line.number, line.comment.replace("//", "  ")))
        has_moves = rest.tiles or rest.has_pass or (rest.pairs and self._is_joined)
        if has_moves and self._guesses.slashes_part_moves and UNKNOWN.isdisjoint(rest.kinds):
            self._turns.read(rest)
            self.note_comment(rest)
        elif has_moves:
            self._written.skip(line.number, line.comment)
            if not is_remark(rest, self._is_joined) and (rest.tiles > 1 or not rest.has_words):
                self._written.doubts.append((line.number, line.comment))
        else:
            self.note_comment(line)

    def _read(self, typed: TextLine) -> None:
        if typed.is_blank or self._read_setting(typed):
            return
        line = self._lettered(self._without_asides(typed))
        if line.is_blank or self._read_seats(line) or self._read_score(line, typed):
            return
        if not is_remark(line, self._is_joined):
            self._turns.read(line)
        elif not set(line.kinds) <= {TokenKind.FILLER, TokenKind.ROUND}:  # a label above the moves
            self._written.skip(typed.number, typed.text)
            if may_be_a_move(line, self._is_joined):
                self._written.doubts.append((typed.number, typed.text))

    def _lettered(self, line: TextLine) -> TextLine:
        if not self._has_names:
            return line
        return read_line(line.number, with_letters(line.text, self._written.names, self._guesses.initials))

    def _without_asides(self, line: TextLine) -> TextLine:
        text, asides = split_asides(line.text) if line.has_words else (line.text, [])
        names = set(map(folded, self._written.names))
        for aside in asides:
            if folded(aside[1:-1]) not in names:
                self._written.skip(line.number, aside)
        return read_line(line.number, text) if asides else line

    def _read_setting(self, line: TextLine, is_title: bool = False) -> bool:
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
            key = found[0]
            cause = Phrase("{key} is given twice for this deal. Put each next to its own hands.", key=key)
            raise Fault(cause, line.number)
        return True

    def _without_last_score(self, line: TextLine) -> TextLine:
        """A score that ends a line of moves is read, and the moves are left."""
        for moves, rest, is_due in possible_scores_at_end(line, self._is_joined):
            if self._score_in(self._lettered(line)) or is_remark(self._lettered(moves), self._is_joined):
                break
            if self._read_score(self._lettered(rest), rest, is_due):
                return replace(moves, comment=line.comment)
        return line

    def _score_in(self, line: TextLine, is_due: bool = False) -> WrittenScore | None:
        dealt = (token.tile for hand in self._written.hands for token in hand.tokens if token.tile)
        return score_in(line, dealt, is_due)

    def _read_score(self, line: TextLine, typed: TextLine, is_due: bool = False) -> bool:
        score = self._score_in(line, is_due)
        if score is None:
            return False
        self._scores.append(score._replace(words=quote(" ".join(typed.text.split()))))
        has_no_figure_next = TokenKind.FILLER in line.kinds[1:2] or not score.figures
        could_be_a_move = is_bare_score(line) or (line.kinds[0] is TokenKind.SEAT and has_no_figure_next)
        if could_be_a_move:
            self._written.doubts.append((typed.number, typed.text))
        return True

    def _keep_or_skip(self, score: WrittenScore) -> None:
        """A score above the last tile is not the deal's, and a second one below it may be a total."""
        written = self._written
        laid_on = [turn.line or 0 for turn in written.turns if turn.token.tile]
        is_second = score.figures and any(own.figures for own in written.scores)
        if is_second or not laid_on or score.line < laid_on[-1]:
            written.notes.append(note("skipped", score.line, words=score.words))
        else:
            written.scores.append(score)

    def _read_seats(self, line: TextLine) -> bool:
        """A table's heading, or the opener alone on a line."""
        if line.tiles or line.has_pass or line.pairs:
            return False
        seats = [token.value for token in line.tokens if token.kind is TokenKind.SEAT]
        is_only_seats = set(line.kinds) <= {TokenKind.SEAT, TokenKind.FILLER}
        if sorted(seats) == list(range(SEATS)) and sum(kind in WORDS for kind in line.kinds) <= 1:
            self._turns.columns = seats
        elif len(seats) == 1 and is_only_seats and not self._written.turns:
            self._written.opener = seats[0]
        else:
            return False
        return True
