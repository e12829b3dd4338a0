"""What the mover knows of the suit that an end shows: who has it, laid it and likes it."""

from simdom.bots.adept.feature_bytes import EACH, Lanes, packed, pips_byte, tiles_byte, truth_byte
from simdom.bots.adept.work import MOVER, NEXT, PARTNER, PREVIOUS, SUIT_WORDS
from simdom.bots.evaluation.choices import COVERED, KEPT
from simdom.compiled import inlined, pick
from simdom.compiled.vectors import Rows, Vector, in_vectors
from simdom.game.codes import Codes
from simdom.game.moves import has, has_suit
from simdom.tiles import DOUBLES, SUIT_COUNT, SUITS

CHANCES_OF_NONE = 2  # among a suit's words
_IN_ORDER = NEXT, PARTNER, PREVIOUS, MOVER


@inlined
def leading_to(unseen: Lanes, suits: Lanes, suit: Lanes) -> Lanes:
    """The unseen tiles of one suit that would turn its end to one of `suits`."""
    return pick(has_suit(suits, suit), 0, unseen & suits).bit_count() * EACH


@inlined
def _by_suit(rows: Rows, suit: Lanes) -> tuple[Lanes, Lanes, Lanes]:
    """Its pips, and its words of `expected` and `none`."""
    found: tuple[Lanes, ...] = 0, rows["expected", 0], rows["none", 0]
    for pip in range(1, SUIT_COUNT):
        double = SUITS[pip] & DOUBLES
        is_it, own = suit & double == double, (pip, rows["expected", pip], rows["none", pip])
        found = tuple(is_it.pick(*both) for both in zip(own, found, strict=True))
    return found[0], found[1], found[2]


@inlined
def _in_own_suits(hand: Lanes, suit: Lanes) -> Lanes:
    """The tiles of `suit` whose other half is one of the hand's suits."""
    once = twice = 0
    for pip in range(SUIT_COUNT):
        held = pick(has(hand, SUITS[pip]), SUITS[pip], 0)
        once, twice = once | held, twice | once & held
    return pick(has(hand, suit), twice, once)


@inlined
def suit_words(rows: Rows, suit: Lanes) -> list[Vector]:
    unseen, (pips, expected, none) = rows["unseen"] & suit, _by_suit(rows, suit)
    played = [tiles_byte(rows["played", player] & suit) for player in _IN_ORDER]
    shown, led = (
        packed(*(truth_byte(has_suit(rows[name, player], suit)) for player in _IN_ORDER))
        for name in ("shown", "led")
    )
    own = tiles_byte(unseen & _in_own_suits(rows["hand"], suit))
    return [
        packed(tiles_byte(unseen), truth_byte(has(unseen, DOUBLES)), pips_byte(pips, 6), own),
        expected | leading_to(unseen, rows["lacks", PARTNER], suit) << 24,
        none | leading_to(unseen, rows["lacks", NEXT] | rows["lacks", PREVIOUS], suit) << 24,
        packed(*played),
        shown + led,
    ]


@in_vectors
def describe_line(rows: Rows, _rules: Codes) -> None:
    """The ends that this move keeps and covers. Later moves have the same two, in either order."""
    for place, end in enumerate((KEPT, COVERED)):
        for row, features in enumerate(suit_words(rows, rows["ends", end])):
            rows["line", place * SUIT_WORDS + row] = features
