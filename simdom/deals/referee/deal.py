"""A deal that has passed the referee."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

from simdom.deals.dealing import Dealing, how_to_get
from simdom.deals.notes import DealNote, in_words
from simdom.deals.read.json_deal import from_object
from simdom.deals.read.tokens import LETTERS
from simdom.deals.read.written_deal import Fault, WrittenDeal, WrittenScore, sentences
from simdom.deals.referee.board import Board
from simdom.deals.referee.hands import HandLabels, misfit
from simdom.deals.referee.legal_reading import check
from simdom.deals.referee.moves import first_to_open
from simdom.deals.referee.unseen_hands import Unseen, needs_hands
from simdom.errors import Phrase, SimdomError, quote
from simdom.game.moves import Hands
from simdom.game.position import Ending, Position
from simdom.language import Language
from simdom.rules import NamedRules, Rules, RulesLike, resolve_rules
from simdom.rules.fields import pays_for_passes
from simdom.tiles import SEATS, Move, Tile, spell_hand, tiles_of

_CELL = 12


class DealScore(NamedTuple):
    """A deal's result as `replay` gives it. Every field is None if the deal stops short."""

    ending: str | None  # "out" or "block"
    winner: int | None
    pips: list[int | None] | None  # by seat, with None for a hand that the record does not show
    points: list[int] | None  # by team


class Situation(NamedTuple):
    """What a match brings to a deal, as `Position` has it."""

    scores: tuple[int, int] = (0, 0)
    carry: tuple[int, int] = (0, 0)


ON_ITS_OWN = Situation()


@dataclass(frozen=True, repr=False)
class Deal:
    """A legal deal, finished or not. Get one from `read_deals`, `Deal.from_dict` or `Run.replay`."""

    _dealt: Hands
    _last: Position  # after the last move. Its rules and bonuses are placeholders, which `_play` fills in
    number: int = 1
    first_pass_paid: bool = False
    names: tuple[str, ...] = tuple(LETTERS)
    title: str = field(default="", compare=False)
    _notes: tuple[DealNote, ...] = field(default=(), compare=False)
    _written_scores: tuple[WrittenScore, ...] = field(default=(), compare=False)
    _unseen: Unseen | None = None  # with it, `_dealt` is only one of the layouts that fit the moves
    _lines: tuple[int | None, ...] = field(default=(None,) * SEATS, compare=False)  # of the hands
    _shows_opener: bool = field(default=True, compare=False)

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any]) -> "Deal":
        """From `hands` and `moves`, with any of `opener`, `deal`, `first_pass_paid`, `names` and `title`."""
        return refereed(from_object(fields))

    @property
    def hands(self) -> tuple[tuple[Tile, ...], ...]:
        """As dealt, by seat. Of a hand that the record leaves unknown, only the tiles laid."""
        hands = zip(self._dealt, self._last.hands, self._known_hands(), strict=True)
        return tuple(tiles_of(dealt if is_known else dealt & ~held) for dealt, held, is_known in hands)

    @property
    def hand_size(self) -> int:
        """How many tiles each seat was dealt."""
        return self._dealt[0].bit_count()

    @property
    def opener(self) -> int:
        """The seat that leads.

        With no opener and no move written, it is the holder of the opening tile: here the highest double
        dealt, and under any rules the tile that they name.
        """
        return self._last.opener

    @property
    def moves(self) -> tuple[Move | None, ...]:
        """Every turn from the lead on, with its end, and None for a pass."""
        return self._last.history

    @property
    def notes(self) -> tuple[str, ...]:
        """What the reader skipped or assumed."""
        return tuple(map(in_words, self._notes))

    def score(self, rules: RulesLike | NamedRules = "standard") -> DealScore:
        """The result under a preset, a TOML file or a `Rules` value, at 0 to 0 with nothing carried."""
        resolved = resolve_rules(rules).rules
        deal = self._under(resolved)
        position = deal._position(resolved)
        return deal._score_of(position.ending()) if position.is_over else DealScore(None, None, None, None)

    def _under(self, rules: Rules) -> "Deal":
        """The deal with what its record leaves to the rules filled in. Hands that do not fit are refused."""
        dealing = Dealing.of(rules)
        if self._unseen:
            return self if self._unseen.dealing == dealing else self._dealt_anew(self._unseen, dealing)
        if not dealing.could_give(sum(self._dealt), self.hand_size):
            raise misfit(self._dealt, HandLabels(self.names, self._lines), dealing)
        if self._shows_opener:
            return self
        return replace(self, _last=self._last._replace(opener=first_to_open(self._dealt, rules)))

    def _dealt_anew(self, as_read: Unseen, dealing: Dealing) -> "Deal":
        """Moves alone fit any rules under which the last of them goes out."""
        unseen = as_read._replace(dealing=dealing)
        if not unseen.goes_out(self._last.ending().last_player):
            cause = Phrase(
                "no hands are written, and these moves do not make a finished deal of {own}.", own=dealing
            )
            flags = how_to_get(as_read.dealing, dealing)
            fix = Phrase("If it was of {other}, {flags}. If not:", other=as_read.dealing, flags=flags)
            raise needs_hands(sentences(cause, fix), self._lines[0])
        held = next(unseen.layouts())
        a, b, c, d = (own | laid for own, laid in zip(held, unseen.laid, strict=True))
        return replace(self, _dealt=(a, b, c, d), _last=self._last._replace(hands=held), _unseen=unseen)

    def _score_of(self, ending: Ending) -> DealScore:
        pips = [own if known else None for own, known in zip(ending.pips, self._known_hands(), strict=True)]
        return DealScore("block" if ending.blocked else "out", ending.winner, pips, list(ending.points))

    def _known_hands(self) -> list[bool]:
        return self._unseen.certain_hands(self._last.hands) if self._unseen else [True] * SEATS

    def _position(self, rules: Rules, situation: Situation = ON_ITS_OWN) -> Position:
        """After the last written move of a deal that is `_under` these rules."""
        last = self._play(rules, situation)
        if self._unseen and not self._unseen.settles_score(last):
            raise self._needs_hands(self._unseen, Phrase("under these rules the score hangs on"))
        return last

    def _play(self, rules: Rules, situation: Situation) -> Position:
        facts: dict[str, Any] = {"rules": rules, "deal": self.number, "first_pass_paid": self.first_pass_paid}
        facts |= situation._asdict()
        if pays_for_passes(rules):
            board = Board(self._dealt, self.opener)
            for move, following in pairwise((*self.moves, None)):
                if move and not following:  # no other tile can earn a bonus
                    after = board.position()._replace(**facts).play(move)
                    facts |= {"earned": after.earned, "first_pass_paid": after.first_pass_paid}
                board.play(move)
        return self._last._replace(**facts)

    def _needs_hands(self, unseen: Unseen, what_hangs: str) -> Fault:
        who_holds = Phrase("who holds what of {tiles}", tiles=spell_hand(unseen.tiles))
        doubt = Phrase("which tiles are asleep") if unseen.dealing.asleep else who_holds
        cause = Phrase("no hands are written, and {what_hangs} {doubt}.", what_hangs=what_hangs, doubt=doubt)
        return needs_hands(cause, self._lines[0])

    def _positions(self, rules: Rules) -> Iterator[Position]:
        """Before each turn, and after the last."""
        if self._unseen and not all(self._known_hands()):
            raise self._needs_hands(self._unseen, Phrase("the worth of each move hangs on"))
        position = Position(rules, self._dealt, self.opener, self.number, self.first_pass_paid)
        yield position
        for move in self.moves:
            position = position.play(move)
            yield position

    def to_dict(self) -> dict[str, Any]:
        """The reverse of `from_dict`, ready for JSON."""
        moves = [{"tile": _bare(move.tile), "end": move.end} if move else "pass" for move in self.moves]
        hands = {} if self._unseen else {"hands": [list(map(_bare, tiles_of(hand))) for hand in self._dealt]}
        extras = {"title": self.title} if self.title else {}
        names = {"names": list(self.names)} if self.names != tuple(LETTERS) else {}
        return {**extras, **names, **hands, "opener": self.opener, **self._settings(), "moves": moves}

    def to_text(self, lang: str = "en") -> str:
        """The deal as `read_deals` reads it. The players go by their letters, with any names in comments."""
        say = Language(lang)
        lines = [f"# {self.title}"] if self.title else []
        for letter, name, hand in zip(LETTERS, self.names, self._dealt, strict=True):
            if not self._unseen:
                lines.append(f"{letter}: {spell_hand(hand)}" + (f"  # {name}" if name != letter else ""))
            elif name != letter:
                lines.append(f"# {letter}: {name}")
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


def as_deal(deal: object) -> Deal:
    if isinstance(deal, Mapping):
        return Deal.from_dict(deal)
    if not isinstance(deal, Deal):
        raise SimdomError(f"{quote(deal)} is not a deal. Get one from read_deals(path)[0] or Deal.from_dict.")
    return deal


def refereed(written: WrittenDeal) -> Deal:
    written, dealt, last, unseen = check(written)
    paid = written.number > 1 if written.first_pass_paid is None else written.first_pass_paid
    notes = tuple(sorted(written.notes, key=lambda note: note["line"] or 0))
    facts = written.number, paid, written.names, written.title
    lines = tuple(hand.line for hand in written.hands)
    shows_opener = written.opener is not None or bool(last.history)
    return Deal(dealt, last, *facts, notes, tuple(written.scores), unseen, lines, shows_opener)


@cache
def _bare(tile: Tile) -> str:
    return f"{tile.low}-{tile.high}"
