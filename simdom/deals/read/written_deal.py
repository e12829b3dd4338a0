"""A deal as its record gives it, before anything is checked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple, Self

from simdom.deals.notes import DealNote, note
from simdom.deals.read.tokens import LETTERS, Token, TokenKind
from simdom.errors import Phrase, SimdomError, escaped, joined, quote

_JOINERS = "\u200c\u200d"  # inside Persian words and emoji


class Fault(SimdomError):
    """What is wrong with a record. Whoever knows the file adds its name."""

    # The turns that were read and played before it. Of two readings that fail, the further is reported.
    progress = (0, 0)
    # The wrong move as it is written, and how many before it on its line are written alike.
    move: tuple[str, int] | None = None

    def __init__(self, cause: str, line: int | None = None, *where: str) -> None:
        super().__init__(cause, line, *where)
        self.cause, self.line, self.where = cause, line, where

    def __str__(self) -> str:
        return str(self.message())

    def message(self, file: str = "", deal: int | None = None) -> str:
        """As in `club.txt line 13, deal 2, round 7, player A: ...`."""
        line = Phrase("line {n}", n=self.line) if self.line else ""
        parts = joined(filter(None, (file, line)), " "), Phrase("deal {n}", n=deal) if deal else ""
        place = joined(filter(None, (*parts, *self.where)), ", ")
        template = "{place}: {cause}" if place else "{cause}"
        return Phrase(template, place=place, cause=self.cause, line=self.line, move=self.move)

    def at(self, turns: Sequence["WrittenTurn"], index: int) -> Self:
        written = [(turn.line, turn.token.text) for turn in turns]
        self.move = turns[index].token.text, written[:index].count(written[index])
        return self


def sentences(*parts: str) -> str:
    """One after another, each still a `Phrase` that can be translated."""
    return joined(parts, " ")


class WrittenHand(NamedTuple):
    tokens: list[Token]
    line: int | None


@dataclass(slots=True)
class WrittenTurn:
    """A tile, a pass, a block, or something that should have been one. The rest is None unless written."""

    token: Token
    line: int | None = None
    round: int | None = None
    seat: int | None = None
    end: int | None = None
    side: int | None = None


class WrittenScore(NamedTuple):
    figures: tuple[int, ...]  # one or two, or none if the line only says who won
    team: int | None  # of the first figure, if the line names one
    line: int
    words: str = ""  # in quotes
    has_won: bool = False  # whether it says that `team` won


PASS = Token(TokenKind.PASS, "pass")


@dataclass
class WrittenDeal:
    line: int | None = None
    hands: list[WrittenHand] = field(default_factory=list)
    turns: list[WrittenTurn] = field(default_factory=list)
    names: tuple[str, ...] = tuple(LETTERS)
    title: str = ""
    opener: int | None = None
    number: int = 1
    first_pass_paid: bool | None = None
    scores: list[WrittenScore] = field(default_factory=list)
    notes: list[DealNote] = field(default_factory=list)
    # Skipped words that may have been a move, each with its line. If the deal still ends, they were not.
    doubts: list[tuple[int, str]] = field(default_factory=list)
    # The line and the words of a label or a verb that is not known, beside a tile that was taken as a move.
    unknown_words: list[tuple[int, str]] = field(default_factory=list)
    # Other ways to take the same lines, for when this one is not a legal deal.
    alternatives: Sequence[Callable[[], "WrittenDeal"]] = ()

    def skip(self, line: int | None, words: str, kind: str = "skipped") -> None:
        self.notes.append(note(kind, line, words=quote(" ".join(words.split()))))


def _printable(text: str, longest: int) -> str:
    """A name or a title on one line, with nothing in it that a terminal would obey."""
    words = " ".join(text.split())
    if len(words) > longest:
        words = words[: longest - 1] + "…"
    return "".join(c if c in _JOINERS else escaped(c) for c in words)


as_name, as_title = partial(_printable, longest=40), partial(_printable, longest=200)
