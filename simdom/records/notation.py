"""The ways in which people write tiles, passes and blocks."""

import re
import unicodedata
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from simdom.errors import fold, quote
from simdom.tiles import SUIT_COUNT, Tile

LETTERS = "ABCD"


class Kind(IntEnum):
    TILE = auto()
    SPOILT = auto()  # meant as a tile, but not one
    DATE = auto()  # a spreadsheet's work, unless it is in a title
    PASS = auto()
    BLOCK = auto()
    END = auto()  # "on 4"
    EMPTY = auto()  # a cell with no turn in it
    NUMBER = auto()
    SEAT = auto()
    ROUND = auto()
    WORD = auto()


class Token(NamedTuple):
    kind: Kind
    text: str
    tile: Tile | None = None
    value: int = 0  # of an end, a number or a seat


_WORDS = {
    Kind.PASS: "pass passes passed paso pasa pase passo passa passe passou پاس رد",
    Kind.BLOCK: "block blocks blocked tranque tranca trancado trancada tranco trancou cierre cierra cerrado "
    "cerrada bloqueo bloqueado bloqueada bloqueio fechado fechada fecha fecho fechou بلاک بلاك بسته قفل",
    Kind.ROUND: "round ronda vuelta rodada دور moves jugadas jogadas",
}
_KINDS = {fold(word): kind for kind, words in _WORDS.items() for word in words.split()}

# Unicode has every tile lying down and then standing up, each both ways round.
_DOMINOES = {
    first + a * SUIT_COUNT + b: f"[{a}-{b}]"
    for first in (0x1F031, 0x1F063)
    for a in range(SUIT_COUNT)
    for b in range(SUIT_COUNT)
}
_INVISIBLE = (
    "\u00ad\u061c\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2066\u2067\u2068\u2069\ufe0f"
)
_PLAIN = {
    **_DOMINOES,
    **dict.fromkeys(map(ord, "‐‑‒–—―−⁃ـ"), "-"),
    **dict.fromkeys(map(ord, "،؛"), ","),
    **dict.fromkeys(map(ord, "¦│"), "|"),
    **dict.fromkeys(map(ord, _INVISIBLE), ""),
}

_MONTH = "jan|ene|feb|fev|mar|apr|abr|may|mai|jun|jul|aug|ago|sep|set|oct|out|nov|dec|dic|dez"
_TOKEN = re.compile(
    rf"""(?xi) [\s,;]*+ (
      [\[({{] \s* \d \s* [-|:,/]? \s* \d \s* [\])}}]
    | \d+ [-/.] \d+ [-/.] \d+ (?: [T ] \d+:\d\d (?: :\d\d )? )?
    | \d\d? [-/ ] (?:{_MONTH}) (?: [a-z]{{0,6}} (?<![ ][a-z]{{4}}) )? \b \.? (?: [-/] \d+ )?
    | (?:{_MONTH}) [a-z]{{0,6}} \.? [-/] \d+ | \d\d? : 0\d (?: :\d\d )?
    | \d+ [-/] \d+
    | \d [|:] \d (?! \d | -\d | (?<=\|\d) :\d )          # but "2|1-4" is a round and a tile
    | \d [ ]? [-|:] [ ]? \d (?! \d | [-|:/]\d )
    | (?: @ | (?: on|en|al|sobre|em|no|روی ) \s ) \s? \d (?! \d | [-|:]\d )
    | \d+ [.)]?
    | [^\W\d_] (?: [^\W_] | [\u0300-\u036f\u064b-\u065f\u200c] )*
    | \.{{2,}} | -+
    | [^\s,;:|.*!?_"'`“”‘’«»()\[\]>•]
    )?"""
)
_HALVES = re.compile(r"[\[({]?\s*(\d)\s*[-|:,/]?\s*(\d)\s*[\])}]?")


def plain(text: str) -> str:
    """The text with one kind of dash and space, and with domino characters spelt out."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_PLAIN)
    return text.replace("\\", "")  # Markdown escapes | and [


def tokens(text: str) -> list[Token]:
    """The tokens of `plain` text. Separators and marks such as `*` or `!?` are left out."""
    return list(map(_token, filter(None, _TOKEN.findall(text))))


def before_tiles(text: str) -> str:
    """What stands before the first tile: a hand's label."""
    first = next(found for found in _TOKEN.finditer(text) if found[1] and _token(found[1]).kind in TILE_LIKE)
    return text[: first.start(1)].strip(" \t,;:|=-.*_\"'`“”>•[(")


TILE_LIKE = (Kind.TILE, Kind.SPOILT, Kind.DATE)


@lru_cache(maxsize=1 << 12)
def _token(text: str) -> Token:
    digits = text.rstrip(".)")
    if digits.isdecimal():
        is_serial = len(digits) == 5 and int(digits[0]) == 4  # a date, as the days since 1900
        return Token(Kind.DATE if is_serial else Kind.NUMBER, text, value=int(digits[:9]))
    if halves := _HALVES.fullmatch(text):
        low, high = sorted(map(int, halves.groups()))
        return Token(Kind.TILE, text, Tile(low, high)) if high < SUIT_COUNT else Token(Kind.SPOILT, text)
    if re.fullmatch(r"(@|\w+\s)\s?\d", text):
        return Token(Kind.END, text, value=int(text[-1]))
    if re.fullmatch(r"\d+-\d+", text) and not re.search(r"\b0\d", text):
        return Token(Kind.SPOILT, text)
    if re.search(r"\d", text) and re.search(r"[-/:. ]", text):
        return Token(Kind.DATE, text)
    if text[0] in ".-":
        return Token(Kind.EMPTY, text)
    if len(text) == 1 and text.upper() in LETTERS:
        return Token(Kind.SEAT, text, value=LETTERS.index(text.upper()))
    return Token(_KINDS.get(fold(text), Kind.WORD), text)


def why_not_a_tile(token: Token) -> str:
    if token.kind is Kind.DATE:
        return (
            f"{quote(token.text)} looks like a tile that a spreadsheet turned into a date or a time. "
            "Type it again in brackets, as in [1-5], which spreadsheets leave alone."
        )
    if token.kind is Kind.SPOILT:
        return f"{quote(token.text)} is not a tile: each half is from 0 to {SUIT_COUNT - 1}."
    return f"{quote(token.text)} is not a tile. Write tiles as [1-5] or 1-5, and put remarks after a #."
