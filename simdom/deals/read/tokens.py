"""The ways in which people write tiles, passes and blocks."""

import re
import unicodedata
from collections.abc import Iterator
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from simdom.deals.read import vocabulary
from simdom.errors import Phrase, fold, quote
from simdom.tiles import Tile

LETTERS = "ABCD"
LEFT, RIGHT = 0, 1
LONGEST_LINE = 10_000


class TokenKind(IntEnum):
    TILE = auto()
    SPOILT = auto()  # meant as a tile, but not one
    DATE = auto()  # a spreadsheet's work, unless it is in a title
    PASS = auto()
    BLOCK = auto()
    END = auto()  # "on 4"
    EMPTY = auto()  # a cell with no turn in it
    NUMBER = auto()
    PAIR = auto()  # two digits: a tile, unless they number a row
    SEAT = auto()
    ROUND = auto()
    SIDE = auto()  # "left"
    OUT = auto()  # "domino"
    FILLER = auto()  # "plays"
    PIP = auto()  # "four"
    DOUBLE = auto()
    WORD = auto()  # any other


TILE_LIKE = (TokenKind.TILE, TokenKind.SPOILT, TokenKind.DATE)
UNKNOWN = frozenset({TokenKind.WORD, TokenKind.PIP, TokenKind.DOUBLE})  # words that are no part of a move
WORDS = UNKNOWN | {TokenKind.SIDE, TokenKind.OUT, TokenKind.FILLER}


class Token(NamedTuple):
    kind: TokenKind
    text: str
    tile: Tile | None = None
    value: int = 0  # of an end, a number, a seat or a side, or the half of a tile that is written first


_MEANINGS = {
    word: (kind, value)
    for kind, value, words in (
        (TokenKind.FILLER, 0, vocabulary.FILLERS),
        (TokenKind.PASS, 0, vocabulary.PASSES),
        (TokenKind.BLOCK, 0, vocabulary.BLOCKS),
        (TokenKind.OUT, 0, vocabulary.GOING_OUT),
        (TokenKind.ROUND, 0, vocabulary.ROUNDS),
        (TokenKind.SIDE, LEFT, vocabulary.LEFT),
        (TokenKind.SIDE, RIGHT, vocabulary.RIGHT),
        (TokenKind.DOUBLE, 0, vocabulary.DOUBLES),
    )
    for word in words
} | {word: (TokenKind.PIP, pip) for word, pip in vocabulary.PIPS.items()}
_LONGEST_WORD = 40

# Unicode has every tile lying down and then standing up, each both ways round, as far as double-six.
_UNICODE_SUITS = 7
_DOMINOES = {
    first + a * _UNICODE_SUITS + b: f"[{a}-{b}]"
    for first in (0x1F031, 0x1F063)
    for a in range(_UNICODE_SUITS)
    for b in range(_UNICODE_SUITS)
}
_INVISIBLE = (
    "\u00ad\u061c\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2066\u2067\u2068\u2069\u20e3\ufe0f"
)
_PLAIN = {
    **_DOMINOES,
    **dict.fromkeys(map(ord, "‐‑‒–—―−⁃ـ"), "-"),
    **dict.fromkeys(map(ord, "،؛"), ","),
    **dict.fromkeys(map(ord, "¦│"), "|"),
    **dict.fromkeys(map(ord, _INVISIBLE), ""),
    **dict(zip(map(ord, "يك٫"), "یک.", strict=True)),  # Arabic keyboards' forms of Persian letters
}
# Normalising takes quadratic time in a run of accents, so no run may be long.
_PIECE = re.compile(r"\S{1,100}|\s++")

_MONTH = "jan|ene|feb|fev|mar|apr|abr|may|mai|jun|jul|aug|ago|sep|set|oct|out|nov|dec|dic|dez"
_BETWEEN_HALVES = "-|:,/.x×*_+~·•="
_ON = "on|onto|at|to|en|al|sobre|por|em|no|na|روی"
_EMOJI = "\u200d\u2300-\u23ff\u2600-\u27bf\u2b00-\u2bff\U0001f1e6-\U0001f1ff\U0001f300-\U0001faff"
# Repeats give nothing back (`*+`, `++`), which keeps a long run of spaces or digits to one pass.
_TOKEN = re.compile(
    rf"""(?xi) [\s,;]*+ (
      [\[({{] \s*+ \d \s*+ [{_BETWEEN_HALVES}]? \s*+ \d \s*+ [\])}}]
    | \d++ [-/.] \d++ [-/.] \d++ (?<! \.\d[-/]\d ) (?: [T ] \d++:\d\d (?: :\d\d )? )?
    | \d\d? [-/ ] (?:{_MONTH}) (?: [a-z]{{0,6}} (?<![ ][a-z]{{4}}) )? \b \.? (?: [-/] \d++ )?
    | (?:{_MONTH}) [a-z]{{0,6}} \.? [-/] \d++ | \d\d? : 0\d (?: :\d\d )?
    | \d++ [-/] \d++
    | \d [|:] \d (?! \d | -\d | (?<=\|\d) :\d )          # but "2|1-4" is a round and a tile
    | \d (?: [ ]? [-|:x×] [ ]? | [.*_+~·•=] | [ ]/[ ] ) \d (?! \d | [-|:/]\d )
    | (?: @ | (?:{_ON}) \s (?: (?: the | el ) \s )? ) \s? \d (?! \d | [-|:]\d )
    | \d++ [.)]?
    | [^\W\d_] (?: [^\W_] | [\u0300-\u036f\u064b-\u065f\u200c] )*+
    | \.{{2,}}+ | -++
    | [^\s,;:|.*!?¡¿_"'`“”‘’«»()\[\]<>•/=→⇒{_EMOJI}]
    )?"""
)
_HALVES = re.compile(rf"(?i)[\[({{]?\s*+(\d)\s*+[{_BETWEEN_HALVES}]?\s*+(\d)\s*+[\])}}]?")
# How a tile is spelt in two or three tokens: "2 4", "two-four", "double six", "seis doble", "mula de seis".
_HALF_MARKS = {TokenKind.PIP: "p", TokenKind.DOUBLE: "d", TokenKind.EMPTY: "-", TokenKind.FILLER: "f"}
_SPELT_OUT = re.compile(r"(?P<digits>n++)|p-?p|d[-f]?[pn]|p-?d")


def plain(text: str) -> str:
    """The text with one kind of dash and space, and with domino characters spelt out."""
    if not text.isascii():
        text = "".join(unicodedata.normalize("NFKC", piece) for piece in _PIECE.findall(text))
        text = text.translate(_PLAIN)
    return text.replace("\\", "")  # Markdown escapes | and [


def tokens(text: str) -> list[Token]:
    """The tokens of `plain` text. Separators, emoji and marks such as `*` or `!?` are left out."""
    spellings = list(filter(None, _TOKEN.findall(text)))
    found = list(map(_token, spellings))
    marks = "".join(map(_half_mark, spellings))
    return _with_halves_joined(found, marks) if "nn" in marks or "p" in marks or "d" in marks else found


@lru_cache(maxsize=1 << 12)
def _half_mark(text: str) -> str:
    """One character for a token, so that a pattern can find the tiles among a line's tokens."""
    return "n" if len(text) == 1 and text.isdecimal() else _HALF_MARKS.get(_token(text).kind, " ")


def _with_halves_joined(found: list[Token], marks: str) -> list[Token]:
    joined, done = list[Token](), 0
    for run in _SPELT_OUT.finditer(marks):
        start, stop = run.span()
        # Of an odd number of digits, the first numbers the row.
        digits = [(at, at + 2) for at in range(start + len(run[0]) % 2, stop, 2)]
        for first, last in digits if run["digits"] else [(start, stop)]:
            parts = found[first:last]
            halves = [part.value for part in parts if part.kind in (TokenKind.PIP, TokenKind.NUMBER)]
            joined += [
                *found[done:first],
                _tile(" ".join(part.text for part in parts), halves[0], halves[-1]),
            ]
            done = last
    return joined + found[done:]


def as_tile(token: Token) -> Token:
    """A pair of digits as the tile that it spells, and any other token as it is."""
    return _tile(token.text, *divmod(token.value, 10)) if token.kind is TokenKind.PAIR else token


def placed(text: str, found: list[Token]) -> Iterator[tuple[TokenKind, int, int]]:
    """The kind of each token of `text`, and where it starts and stops."""
    stop = 0
    for token in found:
        parts = token.text.split(" ")  # a tile made of several tokens is spaced anew
        start = text.find(parts[0], stop)
        for part in parts:
            stop = text.find(part, stop) + len(part)
        yield token.kind, start, stop


def _tile(text: str, first: int, second: int) -> Token:
    return Token(TokenKind.TILE, text, Tile(*sorted((first, second))), first)


@lru_cache(maxsize=1 << 12)
def _token(text: str) -> Token:
    digits = text.rstrip(".)")
    if digits.isdecimal():
        is_serial = len(digits) == 5 and int(digits[0]) == 4  # a date, as the days since 1900
        kind = TokenKind.DATE if is_serial else TokenKind.PAIR if len(digits) == 2 else TokenKind.NUMBER
        return Token(kind, text, value=int(digits[:9]))
    if halves := _HALVES.fullmatch(text):
        return _tile(text, *map(int, halves.groups()))
    if re.fullmatch(rf"(?i)(@|(?:{_ON})\s[a-z\s]*+)\s?\d", text):
        return Token(TokenKind.END, text, value=int(text[-1]))
    if re.fullmatch(r"\d++-\d++", text) and not re.search(r"\b0\d", text):
        return Token(TokenKind.SPOILT, text)
    if re.search(r"\d", text) and re.search(r"[-/:. ]", text):
        return Token(TokenKind.DATE, text)
    if text[0] in ".-":
        return Token(TokenKind.EMPTY, text)
    if len(text) == 1 and text.upper() in LETTERS:
        return Token(TokenKind.SEAT, text, value=LETTERS.index(text.upper()))
    kind, value = _MEANINGS.get(folded(text), (TokenKind.WORD, 0))
    return Token(kind, text, value=value)


@lru_cache(maxsize=1 << 12)
def folded(word: str) -> str:
    """A word as `vocabulary` spells it."""
    return fold(word[:_LONGEST_WORD])


def too_long(what: str) -> str:
    return Phrase("{what} is longer than the limit of {most:,} characters.", what=what, most=LONGEST_LINE)


def why_not_a_tile(token: Token) -> str:
    text = quote(token.text)
    if token.kind is TokenKind.DATE:
        cause = Phrase("{text} looks like a tile that a spreadsheet turned into a date or a time.", text=text)
        return cause + Phrase(" Type it again in brackets, as in [1-5], which spreadsheets leave alone.")
    if token.kind is TokenKind.SPOILT:
        return Phrase("{text} is not a tile: each half is from 0 to 6, or to 9 in double-nine.", text=text)
    return Phrase("{text} is not a tile. Write tiles as [1-5] or 1-5, and put remarks after a #.", text=text)
