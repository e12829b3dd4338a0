"""Tell a remark from a line of moves."""

import re

from simdom.deals.read import vocabulary
from simdom.deals.read.text.lines import TextLine
from simdom.deals.read.tokens import UNKNOWN, WORDS, TokenKind, folded, tokens

_IN_BRACKETS = re.compile(r"\([^()]*+\)|<[^<>]*+>|\{[^{}]*+\}")
_MOST_TILES_IN_PROSE = 2
_MOST_WORDS_IN_A_MOVE = 3


def split_asides(text: str) -> tuple[str, list[str]]:
    """The text without its remarks in brackets, and those remarks. "(1-5)" and "(left)" stay."""
    asides = []

    def set_aside(found: re.Match[str]) -> str:
        if not any(token.kind in UNKNOWN and token.text.isalpha() for token in tokens(found[0])):
            return found[0]
        asides.append(found[0])
        return " "

    return _IN_BRACKETS.sub(set_aside, text), asides


def is_remark(line: TextLine, is_joined: bool) -> bool:
    """Whether it is prose, or has no move. `is_joined` says that this deal's tiles are written as 15."""
    kinds = line.kinds
    unknown = sum(kind in UNKNOWN for kind in kinds)
    are_tiles = is_joined or line.tiles > kinds.count(TokenKind.DATE) or (line.has_pass and not unknown)
    tiles = line.tiles + line.pairs * are_tiles
    if kinds[0] in WORDS and tiles == kinds.count(TokenKind.DATE) <= 1 and not line.has_pass:
        return True
    if tiles:
        is_prose = unknown > tiles or (line.has_words and line.text.rstrip().endswith("?") and tiles == 1)
        return is_prose and tiles <= _MOST_TILES_IN_PROSE
    is_numbered = kinds[0] is TokenKind.NUMBER and (line.has_pass or (unknown and len(kinds) == 2))
    if "[" in line.text or is_numbered:
        return False  # it stands where a turn should
    if line.has_pass:
        return unknown > (kinds[0] is TokenKind.SEAT)
    return line.has_words or line.pairs > (kinds[0] is TokenKind.ROUND)


def may_be_a_move(remark: TextLine, is_joined: bool) -> bool:
    """Whether a remark could be a move, or the deal's end, in words that the reader does not know."""
    kinds = remark.kinds
    words = [folded(token.text) for token in remark.tokens]
    if remark.text.rstrip().endswith(("?", "؟")):
        return False
    if not {TokenKind.TILE, TokenKind.SPOILT, TokenKind.DOUBLE, TokenKind.BLOCK}.isdisjoint(kinds):
        return True
    if kinds[-1] is TokenKind.OUT or (remark.pairs and (is_joined or kinds[0] is not TokenKind.WORD)):
        return True
    has_a_label = kinds[0] in (TokenKind.FILLER, TokenKind.NUMBER)
    names_a_player = TokenKind.SEAT in kinds[: 1 + has_a_label]
    if not names_a_player or not vocabulary.WHOSE_TURN.isdisjoint(words):
        return kinds.count(TokenKind.PIP) + kinds.count(TokenKind.NUMBER) > 1
    unknown = sum(kind not in (TokenKind.SEAT, TokenKind.FILLER) for kind in kinds)
    has_verb = TokenKind.FILLER in kinds[1:2]
    return unknown > 0 and (unknown <= _MOST_WORDS_IN_A_MOVE or has_verb or ":" in remark.text)
