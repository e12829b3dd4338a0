"""Find where each deal of a text file begins, and which lines are its title, its hands and its play."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from simdom.deals.dealing import HAND_SIZES
from simdom.deals.read.settings import setting_in
from simdom.deals.read.text.lines import TextLine, could_be_laid, has_joined_digits, read_lines
from simdom.deals.read.text.written_score import score_in
from simdom.deals.read.tokens import TokenKind, folded
from simdom.tiles import LARGEST_HAND, SEATS, Tile

_MOST_TILES_IN_A_TITLE = 2
_MOST_PAIRS_IN_TITLES = 7  # dates, times and scores
# A hand may have a few tiles too many, or be run together with another. A longer line is of moves.
_MOST_TILES_IN_A_HAND = LARGEST_HAND + 4
_MOST_LINES_OF_HANDS = 4 * SEATS  # with names, chat or remarks between them
_ROW_STARTS = (TokenKind.NUMBER, TokenKind.PAIR, TokenKind.ROUND)


class DealLines(NamedTuple):
    titles: list[TextLine]  # above the hands, or among them
    hands: list[TextLine]
    play: list[TextLine]


def split_into_deals(text: str) -> Iterator[DealLines]:
    """One for each deal. Play that comes before any hands makes deals with none."""
    lines = read_lines(text)
    last_lines = takewhile(lambda line: not (line.tiles or line.has_pass), reversed(lines))
    numbers_follow = any(_numbering_mark(line) for line in last_lines)
    current, index = DealLines([], [], []), 0
    while index < len(lines):
        span = _hands_at(lines, index, is_first=not current.hands)
        if not span:
            current.play.append(lines[index])
            index += 1
            continue
        titles = _take_titles(current, span[0], numbers_follow)
        yield from _deals_in(current)
        current = DealLines(titles + [line for line in span if not line.tiles], _hands(span), [])
        index += len(span)
    yield from _deals_in(current)


def _deals_in(deal: DealLines) -> Iterator[DealLines]:
    """With no hands to part them, a new deal is a paragraph that lays the same tiles again."""
    if deal.hands:
        yield deal
        return
    paragraphs: list[list[TextLine]] = []
    for line in deal.play:
        if not paragraphs or (line.after_gap and any(other.tiles for other in paragraphs[-1][-SEATS:])):
            paragraphs.append([])
        paragraphs[-1].append(line)
    play, laid = list[TextLine](), set[Tile]()
    for paragraph in paragraphs:
        if len(laid & _tiles_in(paragraph)) > SEATS:
            yield _without_hands(play)
            play, laid = [], set()
        play += paragraph
        laid |= _tiles_in(paragraph)
    if _has_moves(play):
        yield _without_hands(play)


def _has_moves(lines: list[TextLine]) -> bool:
    return any(line.tiles for line in lines) or sum(line.pairs for line in lines) > _MOST_PAIRS_IN_TITLES


def _without_hands(lines: list[TextLine]) -> DealLines:
    titles = [*takewhile(lambda line: not (line.tiles or line.pairs or TokenKind.SEAT in line.kinds), lines)]
    return DealLines(titles, [], lines[len(titles) :]) if titles != lines else DealLines([], [], lines)


def _hands_at(lines: list[TextLine], index: int, is_first: bool) -> list[TextLine]:
    """The lines from the first hand to the last, if hands start here. Lines of moves can look like hands."""
    if not (lines[index].tiles and (lines[index].is_full or lines[min(index + 1, len(lines) - 1)].is_full)):
        return []
    span = _span_at(lines, index)
    run = _hands(span)
    if _is_whole_deal(run) and (is_first or not _ends_play_above_hands(lines, index, span)):
        return span
    if sum(line.is_full for line in run) < SEATS - 1:  # too little like hands to look past other lines
        span = run = list(takewhile(lambda line: line.tiles, span))
    following = _runs_within(lines, index, span)
    if sum(line.is_full for line in run) < 2 or any(map(_is_whole_deal, following)):
        return []
    if len(following[0]) == SEATS and len(_tiles_in(following[0])) > len(_tiles_in(run)):
        return []
    is_labelled = all(line.label for line in run) and (len(run) == SEATS or not _numbers_rows(run))
    return span if is_labelled or (is_first and not could_be_laid(run)) else []


def _runs_within(lines: list[TextLine], index: int, span: list[TextLine]) -> list[list[TextLine]]:
    """What would be the hands, if they started at a later line of `span`."""
    return [_hands(_span_at(lines, index + step)) for step in range(1, max(len(span), 2))]


def _ends_play_above_hands(lines: list[TextLine], index: int, span: list[TextLine]) -> bool:
    """With tiles asleep, one deal's last moves and the next deal's first hands may share no tile."""
    is_set_apart = span[0].after_gap and not any(line.after_gap for line in span[1:])
    if span[0].label or is_set_apart or not could_be_laid(span[:1]):
        return False
    return any(map(_is_whole_deal, _runs_within(lines, index, span)))


def _span_at(lines: list[TextLine], index: int) -> list[TextLine]:
    """Up to four lines of tiles, and the words between them. Only a whole deal's may repeat a label."""
    labels, stop, repeat = list[str](), index, None
    for at, line in enumerate(lines[index : index + _MOST_LINES_OF_HANDS], index):
        if line.has_pass or line.tiles > _MOST_TILES_IN_A_HAND or len(labels) == SEATS:
            break
        if not line.tiles and labels and (line.has_words or not line.pairs):
            continue
        if not line.tiles or (not line.is_full and line.kinds[0] in _ROW_STARTS):
            break
        if (label := line.label.casefold()) and label in labels:
            repeat = repeat or stop
        labels.append(label)
        stop = at + 1
    return lines[index : repeat if repeat and not _is_whole_deal(_hands(lines[index:stop])) else stop]


def _hands(span: list[TextLine]) -> list[TextLine]:
    return [line for line in span if line.tiles]


def _is_whole_deal(run: list[TextLine]) -> bool:
    if len(run) != SEATS or (size := run[0].tiles) not in HAND_SIZES:
        return False
    are_dealt = all(line.tiles == size for line in run) and len(_tiles_in(run)) == SEATS * size
    return are_dealt and not could_be_laid(run)


def _numbers_rows(run: list[TextLine]) -> bool:
    return any(line.kinds[0] in (*_ROW_STARTS, TokenKind.FILLER) for line in run)


def _tiles_in(lines: Sequence[TextLine]) -> set[Tile]:
    return {token.tile for line in lines for token in line.tokens if token.tile}


def _take_titles(deal: DealLines, first_hand: TextLine, numbers_follow: bool) -> list[TextLine]:
    """Remove the next deal's heading from the end of this deal.

    It is the last paragraph, or it starts at "Deal 2". A line such as "Deal: 2" that is as near to one deal
    as to the other goes with the next, unless the file ends with one (`numbers_follow`).
    """
    play = deal.play
    is_joined = has_joined_digits(play) and bool(deal.hands or _has_moves(play))
    start, has_title = len(play), False
    for index in reversed(range(start)):
        line = play[index]
        score = score_in(line, _tiles_in(deal.hands)) if deal.hands and line.has_words else None
        if score and score.figures:
            if line.after_gap and (has_title or first_hand.after_gap):
                break  # it closes the deal above
        elif _is_play(line, deal, is_joined):
            break
        mark = _numbering_mark(line)
        is_nearer_next = line.after_gap and not first_hand.after_gap
        if deal.hands and mark and numbers_follow and not is_nearer_next:
            break
        numbers_next = mark == "" or (mark == ":" and (line.after_gap or not first_hand.after_gap))
        if not deal.hands or numbers_next or (line.after_gap and not line.is_blank and not has_title):
            start, has_title = index, has_title or line.after_gap
    if play and play[-1].heads_a_message:
        start = min(start, len(play) - 1)
    titles = play[start:]
    del play[start:]
    return titles


def _numbering_mark(line: TextLine) -> str | None:
    """What stands between the word and the number, if the line gives a deal's number."""
    setting = setting_in(line.text)
    return setting.mark if setting and setting.numbers_the_deal else None


def _is_play(line: TextLine, deal: DealLines, is_joined: bool) -> bool:
    """A title may hold a date or a score such as 3-1, among its words."""
    if line.is_blank or _numbering_mark(line) is not None:
        return False
    if not (line.tiles or line.has_pass or (is_joined and line.pairs)):
        return False
    is_worded = line.kinds[0] is TokenKind.DATE or line.has_words
    if line.tiles > _MOST_TILES_IN_A_TITLE or not is_worded:
        return True
    return bool(deal.hands) and (line.kinds[0] in _ROW_STARTS or _names_a_player(line, deal))


def _names_a_player(line: TextLine, deal: DealLines) -> bool:
    start = folded(line.text.strip(" \t|*"))
    labels = (folded(hand.label or hand.sender) for hand in deal.hands)
    return any(start.startswith(label + mark) for label in labels for mark in "_:,;")
