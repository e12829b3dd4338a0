"""A deal that has passed the referee."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from simdom.game.bonuses import pays_for_passes
from simdom.game.moves import Hands
from simdom.game.position import Position
from simdom.language import Language
from simdom.records.notation import LETTERS
from simdom.records.objects import from_object
from simdom.records.referee import referee
from simdom.records.steps import Board
from simdom.records.written import Written
from simdom.rules import Rules
from simdom.tiles import SEATS, Move, Tile, spell_hand, tiles_of

_CELL = 12


@dataclass(frozen=True, repr=False)
class Deal:
    """A legal deal, finished or not. Get one from `read_deals`, `Deal.from_dict` or `Run.replay`."""

    _dealt: Hands
    _last: Position  # whose rules and bonuses mean nothing
    number: int = 1
    first_pass_paid: bool = False
    names: tuple[str, ...] = tuple(LETTERS)
    title: str = field(default="", compare=False)

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any]) -> "Deal":
        """From `hands`, and optionally `moves`, `opener`, `deal`, `first_pass_paid`, `names` and `title`."""
        return refereed(from_object(fields))

    @property
    def hands(self) -> tuple[tuple[Tile, ...], ...]:
        """As dealt, by seat."""
        return tuple(map(tiles_of, self._dealt))

    @property
    def opener(self) -> int:
        """The seat that leads. With no opener and no move written, it is the holder of [6-6]."""
        return self._last.opener

    @property
    def moves(self) -> tuple[Move | None, ...]:
        """Every turn from the lead on, with its end, and None for a pass."""
        return self._last.history

    def _position(self, rules: Rules) -> Position:
        """The position after the last written move."""
        facts: dict[str, Any] = {"rules": rules, "deal": self.number, "first_pass_paid": self.first_pass_paid}
        if pays_for_passes(rules):
            board = Board(self._dealt, self.opener)
            for move, following in pairwise((*self.moves, None)):
                if move and not following:  # no other tile can earn a bonus
                    after = board.position()._replace(**facts).play(move)
                    facts |= {"earned": after.earned, "first_pass_paid": after.first_pass_paid}
                board.play(move)
        return self._last._replace(**facts)

    def _positions(self, rules: Rules) -> Iterator[Position]:
        """Before each turn, and after the last."""
        position = Position(rules, self._dealt, self.opener, self.number, self.first_pass_paid)
        yield position
        for move in self.moves:
            position = position.play(move)
            yield position

    def to_dict(self) -> dict[str, Any]:
        """The reverse of `from_dict`, ready for JSON."""
        moves = [{"tile": _bare(move.tile), "end": move.end} if move else "pass" for move in self.moves]
        hands = [list(map(_bare, hand)) for hand in self.hands]
        extras = {"title": self.title} if self.title else {}
        names = {"names": list(self.names)} if self.names != tuple(LETTERS) else {}
        return {**extras, **names, "hands": hands, "opener": self.opener, **self._settings(), "moves": moves}

    def to_text(self, lang: str = "en") -> str:
        """The deal as `read_deals` reads it. The players go by their letters, with any names in comments."""
        say = Language(lang)
        lines = [f"# {self.title}"] if self.title else []
        for letter, name, hand in zip(LETTERS, self.names, self._dealt, strict=True):
            lines.append(f"{letter}: {spell_hand(hand)}" + (f"  # {name}" if name != letter else ""))
        lines += [f"{key} = {str(value).lower()}" for key, value in self._settings().items()]
        if not self.moves:
            return "\n".join([*lines, f"opener = {LETTERS[self.opener]}", ""])
        cells = ["..."] * self.opener + [str(move or say("deals.pass")) for move in self.moves]
        rows = [[say("deals.round"), *LETTERS]]
        rows += [[str(1 + at // SEATS), *cells[at : at + SEATS]] for at in range(0, len(cells), SEATS)]
        table = [f"{row[0]:<7}" + "".join(cell.ljust(_CELL) for cell in row[1:]).rstrip() for row in rows]
        return "\n".join([*lines, "", *table, ""])

    def _settings(self) -> dict[str, Any]:
        settings: dict[str, Any] = {"deal": self.number} if self.number > 1 else {}
        is_usual = self.first_pass_paid == (self.number > 1)
        return settings if is_usual else settings | {"first_pass_paid": self.first_pass_paid}

    def __repr__(self) -> str:
        return self.to_text()


def refereed(written: Written) -> Deal:
    paid = written.number > 1 if written.first_pass_paid is None else written.first_pass_paid
    return Deal(*referee(written), written.number, paid, written.names, written.title)


def _bare(tile: Tile) -> str:
    return f"{tile.low}-{tile.high}"
