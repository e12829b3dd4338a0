"""The result that a record claims, as in `Score: 46-0`, `Ana y Cruz 46` or `Team 2 wins`."""

import re
from collections.abc import Iterable, Iterator, Sequence

from simdom.deals.dealing import smallest_set
from simdom.deals.read import vocabulary
from simdom.deals.read.text.lines import TextLine, read_line
from simdom.deals.read.tokens import TokenKind, folded, placed
from simdom.deals.read.written_deal import WrittenScore
from simdom.tiles import ALL_TILES, TILE_SETS, Tile, mask_of

_LONGEST_SCORE_LINE = 120
_MOST_FIGURES = 2
_WORD_OR_NUMBER = re.compile(r"[^\W\d_]++|\d++")
_FIGURES_ALONE = re.compile(r"\s*+(?:\d{2,4}+ ?- ?\d{1,4}+|\d ?- ?\d{2,4}+)\s*+")
_AND = r"\s*+(?:and|y|e|و|[-&+/])\s*+"
_PARTNERS = re.compile(rf"\W*+(?:A{_AND}C|C{_AND}A|B{_AND}D|D{_AND}B|AC|BD)\W*+\d")
_END_OF_A_REMARK = re.compile(r"^[^(]*+\)|[?؟]")
_SEAT_LETTERS = {"A": 0, "C": 0, "AC": 0, "B": 1, "D": 1, "BD": 1}
_OUTCOMES = vocabulary.WINS | vocabulary.LOSES
_KNOWN = _OUTCOMES | vocabulary.SCORES | vocabulary.TEAMS | vocabulary.FILLERS
_ENDINGS = (TokenKind.BLOCK, TokenKind.OUT)
_MOVES = (TokenKind.TILE, TokenKind.PASS, TokenKind.END, TokenKind.SIDE, *_ENDINGS)


def score_in(line: TextLine, dealt: Iterable[Tile], is_due: bool = False) -> WrittenScore | None:
    """The line's score, if it is about one. Players must already go by their letters.

    Where one `is_due`, as after "blocked", a figure needs no word to show that it is a score.
    """
    if len(line.text) > _LONGEST_SCORE_LINE:
        return None
    parts = _WORD_OR_NUMBER.findall(line.text)
    words, (teams, rest) = list(map(folded, parts)), _teams_among(parts)
    says_score = [word in vocabulary.SCORES for word in words]
    says_outcome = len(set(teams)) == 1 and not _OUTCOMES.isdisjoint(words)
    says_only_that = says_outcome and all(word in _KNOWN or word.isdecimal() for word in rest)
    # "Score: 1-0" holds no tile, but "C wins with 2-4" does.
    is_labelled = any(says_score[:2]) and TokenKind.FILLER not in line.kinds and parts[0] not in _SEAT_LETTERS
    is_worded = any(says_score) or says_only_that or (is_due and len(parts) <= 2)
    is_score = is_labelled or (is_worded and not (_has_a_tile(line, dealt) or line.has_pass))
    names_both_teams = sum(word in vocabulary.TEAMS for word in words) == 2
    if not (is_score or names_both_teams or _PARTNERS.match(line.text) or is_bare_score(line)):
        return None
    figures = tuple(int(word) for word in rest if word.isdecimal())
    if len(figures) > _MOST_FIGURES or not (figures or says_only_that):
        return None
    has_lost = says_outcome and vocabulary.WINS.isdisjoint(words)
    return WrittenScore(figures, teams[0] ^ has_lost if teams else None, line.number, has_won=says_outcome)


def _teams_among(parts: Sequence[str]) -> tuple[list[int], list[str]]:
    """The teams that are named, in order, and the other words. They count from 1 unless there is a team 0."""
    teams, numbers, rest = list[int](), list[int](), list[str]()
    for before, part in zip(["", *parts], parts, strict=False):
        if part in _SEAT_LETTERS:
            teams.append(_SEAT_LETTERS[part])
        elif folded(before) in vocabulary.TEAMS and folded(part) in vocabulary.TEAM_NUMBERS:
            numbers.append(vocabulary.TEAM_NUMBERS[folded(part)])
        else:
            rest.append(folded(part))
    return teams or [int(number > (0 not in numbers)) for number in numbers], rest


def possible_scores_at_end(line: TextLine, is_joined: bool) -> Iterator[tuple[TextLine, TextLine, bool]]:
    """The line up to each of its last moves, the rest, and whether that move says that the deal is over."""
    moves = (*_MOVES, TokenKind.PAIR) if is_joined else _MOVES
    if line.is_blank or (line.kinds[-1] in moves and not line.has_words):
        return
    cuts = [(stop, kind in _ENDINGS) for kind, _, stop in placed(line.text, line.tokens) if kind in moves]
    for stop, is_over in cuts[: -_MOST_FIGURES - 2 : -1]:  # a figure may look like a move
        rest = read_line(line.number, line.text[stop:].strip(" \t,;:.|="))
        holds_a_move = TokenKind.TILE in rest.kinds and ":" not in rest.text  # as in "2-3 wins 2-4"
        if not (rest.is_blank or holds_a_move or _END_OF_A_REMARK.search(rest.text)):
            yield read_line(line.number, line.text[:stop]), rest, is_over


def _has_a_tile(line: TextLine, dealt: Iterable[Tile]) -> bool:
    """In a deal of double-six, the 9-0 of "C wins 9-0" is none."""
    hands = mask_of(dealt)
    tiles = TILE_SETS[smallest_set(hands)].all_tiles if hands else ALL_TILES
    return bool(tiles & mask_of(token.tile for token in line.tokens if token.tile))


def is_bare_score(line: TextLine) -> bool:
    """Such as "46-0", which could also be a mistyped tile."""
    return bool(_FIGURES_ALONE.fullmatch(line.text))


def agrees(written: WrittenScore, score: Sequence[int], winner: int | None) -> bool:
    """Where no team is named, the first and third players may come first, or the higher figure may."""
    (first, second), figures = score, written.figures
    if written.team is None:
        orders = [(first, second), (max(score), min(score))] if figures != (0,) else [(max(score), 0)]
    else:
        orders = [(second, first) if written.team else (first, second)]
    if written.has_won and written.team != winner and (len(figures) != 1 or figures == (0,)):
        return False  # but the losers may "win 25" for passes
    if written.has_won and len(figures) == 2:
        return sorted(figures) == sorted(score)
    return any(order[: len(figures)] == figures for order in orders)
