"""Written deals as text: four hands, then the turns, in a table or just in order."""

from collections.abc import Iterator
from functools import partial
from itertools import product, starmap

from simdom.deals.notes import note
from simdom.deals.read.text.lines import TextLine
from simdom.deals.read.text.play import Guesses, PlayReader
from simdom.deals.read.text.player_names import PlayerNames, initials_of
from simdom.deals.read.text.remarks import split_asides
from simdom.deals.read.text.splitting import DealLines, split_into_deals
from simdom.deals.read.tokens import LETTERS, TILE_LIKE, Token, TokenKind, as_tile, folded, tokens
from simdom.deals.read.written_deal import Fault, WrittenDeal, WrittenHand, as_name
from simdom.tiles import SEATS


def from_text(text: str) -> Iterator[WrittenDeal | Fault]:
    for deal in split_into_deals(text):
        try:
            yield _read_deal(deal)
        except Fault as fault:
            yield fault


def _read_deal(deal: DealLines) -> WrittenDeal:
    """The likeliest reading, with any others as its alternatives."""
    deal, labels = _with_labels(deal)
    seatings = _seatings(deal.hands, labels)
    initials = _initials_to_try(seatings[0][1], deal.play)
    has_slashes = any(line.comment.startswith("//") for line in deal.play)
    guesses = starmap(Guesses, product(initials, (True, False)[: 1 + has_slashes], (True, False)))
    first, *others = (
        partial(_reading, deal._replace(hands=hands), names, own)
        for (hands, names), own in product(seatings, guesses)
    )
    written = first()
    written.alternatives = others
    return written


def _with_labels(deal: DealLines) -> tuple[DealLines, list[str]]:
    """A hand's label is before its tiles, or is the sender of its message, or is on the line above it."""
    if not deal.hands:
        return deal, _names_in_play(deal.play)
    labels = [line.label for line in deal.hands]
    if all(labels):
        return deal, labels
    titles = {line.number: line for line in deal.titles}
    above = [titles.get(line.number - 1) for line in deal.hands]
    labels = [
        line.label or line.sender or (own.sender or own.text.strip(" \t:*>") if own else "")
        for line, own in zip(deal.hands, above, strict=True)
    ]
    if len(set(map(folded, labels)) - {""}) != SEATS:
        return deal, []
    return deal._replace(titles=[line for line in deal.titles if line not in above]), labels


def _names_in_play(play: list[TextLine]) -> list[str]:
    """With no hands written, the first four turns name the players if each starts with another word."""
    turns = [line for line in play if line.tiles or line.pairs or line.has_pass][:SEATS]
    names = [line.tokens[0].text for line in turns if line.kinds[0] is TokenKind.WORD]
    return names if len(set(map(folded, names))) == SEATS else []


def _seatings(hands: list[TextLine], labels: list[str]) -> list[tuple[list[TextLine], PlayerNames]]:
    """The labels A to D are seats in any order, or else they are initials, and the order is as written."""
    letters, capitals = tuple(LETTERS), tuple(label.upper() for label in labels)
    if len(labels) != SEATS or capitals == letters:
        return [(hands, letters)]
    if tuple(sorted(capitals)) == letters:
        return [([hands[capitals.index(letter)] for letter in letters], letters), (hands, capitals)]
    return [(hands, tuple(map(as_name, labels)))]


def _initials_to_try(names: PlayerNames, play: list[TextLine]) -> list[PlayerNames]:
    """A letter among the moves is a seat, unless some are initials that could be no seat."""
    initials = () if names == tuple(LETTERS) else initials_of(names)
    if not initials:
        return [()]
    used = {token.text for line in play for token in line.tokens}.intersection(initials)
    return [initials, ()] if len(used - set(LETTERS)) > (len(used) < SEATS - 1) else [(), initials]


def _reading(deal: DealLines, names: PlayerNames, guesses: Guesses) -> WrittenDeal:
    written = WrittenDeal((deal.hands or deal.play)[0].number, names=names)
    if names != tuple(LETTERS) and sorted(names) == list(LETTERS):
        written.notes.append(note("initials", written.line, order=", ".join(names)))
    reader = PlayReader(written, guesses)
    reader.read_titles(deal.titles)
    for line in deal.hands:
        written.hands.append(WrittenHand(_tiles_of_hand(line, written), line.number))
        reader.note_comment(line)
    reader.read_play(deal.play)
    return written


def _tiles_of_hand(line: TextLine, written: WrittenDeal) -> list[Token]:
    first = min(line.kinds.index(kind) for kind in TILE_LIKE if kind in line.kinds)
    found = line.tokens[first:]
    if len(found) == line.tiles:
        return found
    text, asides = split_asides(line.text[line.first_tile :])
    for aside in asides:
        written.skip(line.number, aside)
    found = tokens(text) if asides else found
    return [as_tile(token) for token in found if token.kind not in (TokenKind.EMPTY, TokenKind.FILLER)]
