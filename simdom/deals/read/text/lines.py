"""A text file as lines of tokens, with chat prefixes and comments set aside."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from simdom.deals.read import vocabulary
from simdom.deals.read.text.chat import as_message
from simdom.deals.read.tokens import (
    LONGEST_LINE,
    TILE_LIKE,
    WORDS,
    Token,
    TokenKind,
    as_tile,
    folded,
    placed,
    plain,
    tokens,
    too_long,
)
from simdom.deals.read.written_deal import Fault
from simdom.errors import Phrase
from simdom.tiles import SEATS, SUIT_COUNT

# A line with this many tiles and no pass may be a hand; one row of a table of moves has fewer.
HAND_LIKE = SEATS + 1
# So many pairs of digits together are tiles: a row of a table has fewer, even with its number.
_RUN_OF_PAIRS = bytes([TokenKind.PAIR] * (HAND_LIKE + 1))
_PASSES = (TokenKind.PASS, TokenKind.BLOCK)
_COMMENT = re.compile(r"#(?!\d++\s*+:)|//|<!--")  # "Player #3:" labels a hand
_NUMBER_SIGN = re.compile(r"\s*+(?P<word>[^\W\d]*+)[ :=]*+#(?=\d)")


@dataclass(slots=True)
class TextLine:
    number: int
    text: str
    tokens: list[Token]
    kinds: list[TokenKind]
    tiles: int  # how many tokens are meant as tiles
    has_pass: bool  # or a block
    has_words: bool
    comment: str = ""  # from its mark on
    sender: str = ""  # in a chat
    heads_a_message: bool = False  # it holds only a chat's sender and time
    after_gap: bool = False

    @property
    def label(self) -> str:
        """What stands before its first tile."""
        return self.text[: self.first_tile].strip(" \t,;:|=-.*_\"'`“”<>•[(")

    @property
    def first_tile(self) -> int:
        """Where in the text it starts."""
        return next(start for kind, start, _ in placed(self.text, self.tokens) if kind in TILE_LIKE)

    @property
    def pairs(self) -> int:
        """How many numbers of two digits it has: each is a tile, a row's number or a score."""
        return self.kinds.count(TokenKind.PAIR)

    @property
    def is_full(self) -> bool:
        return self.tiles >= HAND_LIKE and not self.has_pass

    @property
    def is_blank(self) -> bool:
        return self.kinds.count(TokenKind.EMPTY) == len(self.kinds)


def read_lines(text: str) -> list[TextLine]:
    """Those that hold anything but a rule or a code fence."""
    lines = list(_each_line(text))
    for at in _hands_of_five_pairs(lines):
        lines[at] = _with_pairs_as_tiles(lines[at])
    return lines


def _each_line(text: str) -> Iterator[TextLine]:
    after_gap = True
    for number, typed in enumerate(text.split("\n"), 1):
        if len(typed) > LONGEST_LINE:
            raise Fault(too_long(Phrase("the line")), number)
        if not typed:
            after_gap = True
            continue
        line = _read_typed(number, plain(typed))
        line.after_gap, after_gap = after_gap, line.is_blank
        if (line.comment or not after_gap) and not _is_fence(typed):
            yield line


def _hands_of_five_pairs(lines: Sequence[TextLine]) -> set[int]:
    """Five pairs of digits may be a table's row with its number, but four rows running would count up."""
    places, found = [at for at, line in enumerate(lines) if line.pairs], set[int]()
    for four in zip(*(places[skip:] for skip in range(SEATS)), strict=False):
        if all(lines[at].pairs == HAND_LIKE and not (lines[at].tiles or lines[at].has_pass) for at in four):
            firsts = [lines[at].tokens[lines[at].kinds.index(TokenKind.PAIR)].value for at in four]
            if firsts != list(range(firsts[0], firsts[0] + SEATS)):
                found.update(four)
    return found


def _with_pairs_as_tiles(line: TextLine) -> TextLine:
    found = [as_tile(token) if token.text.isdecimal() else token for token in line.tokens]
    kinds = [token.kind for token in found]
    return replace(line, tokens=found, kinds=kinds, tiles=sum(map(kinds.count, TILE_LIKE)))


def has_joined_digits(play: Sequence[TextLine]) -> bool:
    """Whether these moves are mostly written as 15, not as 1-5."""
    pairs = sum(line.pairs for line in play)
    marked = (token for line in play for token in line.tokens if token.tile and not token.text.isdecimal())
    return pairs > 0 and pairs > len(list(islice(marked, pairs)))


def could_be_laid(lines: Sequence[TextLine]) -> bool:
    """Whether their tiles could follow one another in play, as a hand's seldom can."""
    tiles = (token.tile for line in lines for token in line.tokens if token.tile)
    possible_ends = {(half, other) for half in next(tiles, ()) for other in range(SUIT_COUNT)}
    for tile in tiles:
        possible_ends = {
            (tile.pips - end, kept)
            for ends in possible_ends
            for end, kept in (ends, ends[::-1])
            if end in tile
        }
        if not possible_ends:
            break
    return bool(possible_ends)


def _is_fence(typed: str) -> bool:
    return typed.lstrip().startswith("```") and not any(map(str.isdecimal, typed))


def _read_typed(number: int, typed: str) -> TextLine:
    message = as_message(typed)
    if message is None:
        return read_line(number, _without_number_sign(typed))
    if message.text:
        line = read_line(number, _without_number_sign(message.text))
    else:
        line = TextLine(number, typed, [Token(TokenKind.WORD, typed)], [TokenKind.WORD], 0, False, True)
    line.sender, line.heads_a_message = message.sender, not message.text
    return line


def _without_number_sign(text: str) -> str:
    """In "Deal #3" and "#3 1-5" the # starts no comment."""
    sign = _NUMBER_SIGN.match(text) if "#" in text else None
    if sign is None:
        return text
    if sign["word"]:
        is_number = vocabulary.SETTINGS.get(folded(sign["word"])) == "deal"
    else:
        kinds = [token.kind for token in tokens(text[sign.end() :])]
        ends_in_a_move = kinds[-1] in (TokenKind.TILE, TokenKind.PASS, TokenKind.END)
        is_number = ends_in_a_move and kinds.count(TokenKind.WORD) <= 1
    return text.replace("#", "", 1) if is_number else text


def read_line(number: int, text: str) -> TextLine:
    """`text` must already have been made `plain`."""
    comment = ""
    if mark := _COMMENT.search(text):
        text, comment = text[: mark.start()], text[mark.start() :]
    found = tokens(text)
    kinds = [token.kind for token in found]
    present = set(kinds)
    tiles, has_pass = sum(map(kinds.count, TILE_LIKE)), not present.isdisjoint(_PASSES)
    line = TextLine(number, text, found, kinds, tiles, has_pass, not WORDS.isdisjoint(present), comment)
    filled = (kind for kind in kinds if kind is not TokenKind.EMPTY)
    has_a_run = TokenKind.PAIR in present and _RUN_OF_PAIRS in bytes(filled)
    return _with_pairs_as_tiles(line) if has_a_run else line
