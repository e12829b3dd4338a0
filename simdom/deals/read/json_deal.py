"""Written deals as JSON objects."""

import difflib
from collections.abc import Mapping, Sequence
from functools import lru_cache
from numbers import Integral
from typing import Any

from simdom.deals.read import written_deal
from simdom.deals.read.settings import SETTINGS, apply_setting, read_seat
from simdom.deals.read.tokens import LETTERS, LONGEST_LINE, Token, TokenKind, as_tile, plain, tokens, too_long
from simdom.deals.read.written_deal import PASS, Fault, WrittenDeal, WrittenHand, WrittenTurn
from simdom.deals.results.replay import DealAccount
from simdom.errors import Phrase, SimdomError, choose, fold, quote
from simdom.numbers import whole_number
from simdom.tiles import SEATS, SUIT_COUNT, Move

_KEYS = ("hands", "moves", "names", "title", *SETTINGS)
# What `replay --json` prints of a deal may be read again.
_NEVER_SKIPPED = frozenset(DealAccount.__struct_fields__)
_MOVE_KEYS = ("tile", "end", "seat")


class Repeated(dict[str, Any]):
    """An object that gave `key` twice, of which JSON readers silently keep the last."""

    key = ""


def from_object(value: object, line: int | None = None) -> WrittenDeal:
    try:
        written = _written(_fields(value, _KEYS, "A deal"), line)
    except Fault:
        raise
    except SimdomError as error:
        raise Fault(error.args[0], line) from None
    for spelling in value if isinstance(value, Mapping) else ():
        if spelling not in _NEVER_SKIPPED and not _key_named(str(spelling)[:100], _KEYS):
            written.skip(line, str(spelling), "rules" if spelling == "rules" else "skipped_key")
    return written


def _fields(value: object, keys: tuple[str, ...], what: str) -> dict[str, Any]:
    """Other keys are the user's own notes, unless they look like slips."""
    if type(value) is dict and all(map(keys.__contains__, value)):  # as a program writes it
        return value
    if not isinstance(value, Mapping):
        words = {"what": what, "a": quote(keys[0]), "b": quote(keys[1]), "value": quote(value)}
        raise SimdomError(Phrase("{what} must be an object with {a} and {b}, not {value}.", **words))
    if isinstance(value, Repeated):
        raise SimdomError(Phrase("{key} is given twice. Remove one.", key=quote(value.key)))
    fields = {}
    for spelling, item in value.items():
        key = spelling if spelling in keys else _key_named(str(spelling)[:100], keys)
        if key in fields:
            raise SimdomError(Phrase("{key} is given twice. Remove one.", key=quote(key)))
        if key:
            fields[key] = item
        elif keys[1] not in value and (isinstance(item, list) or keys is _MOVE_KEYS):
            cause = Phrase("{key} is not a key that is read.", key=quote(spelling))
            raise SimdomError(cause + Phrase(" The keys are {keys}.", keys=", ".join(keys)))
    return fields


@lru_cache(maxsize=256)
def _key_named(spelling: str, keys: tuple[str, ...]) -> str | None:
    if fold(spelling) in keys or difflib.get_close_matches(fold(spelling), keys, cutoff=0.75):
        return choose(spelling, keys, Phrase("a key"))
    return None


def _written(fields: dict[str, Any], line: int | None) -> WrittenDeal:
    written = WrittenDeal(line, title=written_deal.as_title(str(fields.get("title") or "")))
    hands, names = fields.get("hands"), fields.get("names")
    if isinstance(hands, Mapping):
        names, hands = list(hands), list(hands.values())
        if sorted(letters := [str(name).upper() for name in names]) == list(LETTERS):
            names, hands = None, [hands[letters.index(letter)] for letter in LETTERS]
    if hands is not None or not fields.get("moves"):
        written.hands = [WrittenHand(read_tiles(hand), line) for hand in _list(hands, '"hands"')]
        if not written.hands:
            raise SimdomError(Phrase("a deal needs 4 hands, and this one has {hands}.", hands=0))
    if names is not None:
        written.names = tuple(written_deal.as_name(str(name)) for name in _list(names, '"names"'))
        if len(written.names) != SEATS or not all(written.names):
            raise SimdomError(Phrase("A deal needs four different names, not {names}.", names=quote(names)))
    for key in SETTINGS:
        if fields.get(key) is not None:
            apply_setting(written, key, fields[key])
    written.turns = read_turns(fields.get("moves"), written)
    return written


def _list(value: object, what: str) -> Sequence[Any]:
    if not isinstance(value, list | tuple):
        found = Phrase("missing") if value is None else quote(value)
        raise SimdomError(Phrase("{what} must be a list, not {value}.", what=what, value=found))
    return value


def read_tiles(hand: object) -> list[Token]:
    """A hand given as one text, or as a list of texts, pairs or tiles."""
    if isinstance(hand, str):
        return list(_tokens(hand))
    return [token for item in _list(hand, Phrase("Each hand")) for token in _tokens_of(item)]


def _tokens_of(item: object) -> Sequence[Token]:
    if isinstance(item, list | tuple) and len(item) == 2 and all(isinstance(n, Integral) for n in item):
        item = f"{item[0]}-{item[1]}"
    return (isinstance(item, str) and _tokens(item)) or [Token(TokenKind.WORD, str(item))]


@lru_cache(maxsize=1 << 12)
def _tokens(text: str) -> tuple[Token, ...]:
    if len(text) > LONGEST_LINE:
        raise SimdomError(too_long(quote(text)))
    return tuple(map(as_tile, tokens(plain(text))))


def read_turns(moves: object, written: WrittenDeal) -> list[WrittenTurn]:
    """Moves as one text, or a list of texts, objects, pairs or `Move` values, with None for a pass."""
    if moves is None or isinstance(moves, str):
        moves = [moves] if moves and moves.strip() else []
    turns: list[WrittenTurn] = []
    for number, move in enumerate(_list(moves, '"moves"'), 1):
        seat = end = None
        if isinstance(move, Move):
            move, end = move
        elif isinstance(move, Mapping):
            try:
                move, seat, end = _move_object(move, written.names)
            except SimdomError as error:
                raise Fault(error.args[0], written.line, Phrase("move {number}", number=number)) from None
        for token in [PASS] if move is None else _tokens_of(move):
            if token.tile:
                turns.append(WrittenTurn(token, written.line, None, seat, end))
            elif token.kind is TokenKind.END and turns and turns[-1].token.tile and turns[-1].end is None:
                turns[-1].end = token.value
            elif token.kind is TokenKind.SIDE and turns and turns[-1].token.tile and turns[-1].side is None:
                turns[-1].side = token.value
            elif token.kind not in (TokenKind.EMPTY, TokenKind.FILLER):
                turns.append(WrittenTurn(token, written.line, None, seat, end))
    return turns


def _move_object(move: Mapping[Any, Any], names: tuple[str, ...]) -> tuple[object, int | None, int | None]:
    fields = _fields(move, _MOVE_KEYS, "A move")
    if "tile" not in fields:
        raise SimdomError(Phrase('a move needs its "tile". Write a pass as "pass".'))
    tile, seat, end = fields["tile"], fields.get("seat"), fields.get("end")
    if isinstance(end, str) and [token.kind for token in _tokens(end)] == [TokenKind.SIDE]:
        tile, end = " ".join([*(token.text for token in _tokens_of(tile)), end]), None
    if end is not None and not (type(end) is int and 0 <= end < SUIT_COUNT):
        name = Phrase("end (the pip value that the tile is laid against)")
        end = whole_number(end, name, 0, SUIT_COUNT - 1)
    return tile, None if seat is None else read_seat(seat, names, "seat"), end
