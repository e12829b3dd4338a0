"""What the mover knows of each suit, worked out once for a decision: who has it, laid it and likes it."""

from simdom.bots.adept.feature_bytes import SURE, as_byte, packed, pips_byte, tiles_byte, truth_byte
from simdom.bots.adept.work import MOVER, NEXT, PARTNER, PREVIOUS, by_suit
from simdom.compiled import Record, each, inlined, pick, tile_kernel, word
from simdom.game.moves import has, has_suit
from simdom.tiles import DOUBLES, SUIT_COUNT, SUITS, Mask

CHANCES_OF_NONE = 2  # among a suit's words


@inlined
def _fondness(work: Record, player: int, suit: Mask, i: int) -> int:
    return truth_byte(has_suit(work.shown[player, i], suit)) + truth_byte(has_suit(work.led[player, i], suit))


@inlined
def leading_to(unseen: Mask, suits: Mask, suit: Mask) -> int:
    """The unseen tiles of one suit that would turn its end to one of `suits`."""
    return pick(has_suit(suits, suit), 0, tiles_byte(unseen & suits))


@inlined
def _with_suit_if_held(hand: Mask, suit: Mask, once: Mask, twice: Mask) -> tuple[Mask, Mask]:
    held = pick(has(hand, suit), suit, 0)
    return once | held, twice | once & held


@inlined
def _in_own_suits(hand: Mask) -> tuple[Mask, Mask]:
    """The tiles that are in one or more of the hand's suits, and those that are in two."""
    once = twice = word(0)
    for pip in range(SUIT_COUNT):
        once, twice = _with_suit_if_held(hand, SUITS[pip], once, twice)
    return once, twice


@tile_kernel
def describe_suits(work: Record, n: int) -> None:
    for i in range(n):
        work.in_own_suits[0, i], work.in_own_suits[1, i] = _in_own_suits(work.hand[i])
    for pip in range(SUIT_COUNT):
        suit = SUITS[pip]
        for i in each(n):
            unseen = word(work.unseen[i] & suit)
            own = pick(has(work.hand[i], suit), work.in_own_suits[1, i], work.in_own_suits[0, i])
            work.of_suit[by_suit(0, pip), i] = packed(
                tiles_byte(unseen),
                truth_byte(has(unseen, DOUBLES)),
                pips_byte(pip, 6),
                tiles_byte(unseen & own),
            )
        for i in each(n):
            unseen = word(work.unseen[i] & suit)
            work.of_suit[by_suit(1, pip), i] = packed(
                as_byte(work.expected[by_suit(NEXT, pip), i], 16),
                as_byte(work.expected[by_suit(PARTNER, pip), i], 16),
                as_byte(work.expected[by_suit(PREVIOUS, pip), i], 16),
                leading_to(unseen, work.lacks[PARTNER, i], suit),
            )
            work.of_suit[by_suit(CHANCES_OF_NONE, pip), i] = packed(
                as_byte(work.none[by_suit(NEXT, pip), i], SURE),
                as_byte(work.none[by_suit(PARTNER, pip), i], SURE),
                as_byte(work.none[by_suit(PREVIOUS, pip), i], SURE),
                leading_to(unseen, work.lacks[NEXT, i] | work.lacks[PREVIOUS, i], suit),
            )
        for i in each(n):
            played = work.played
            work.of_suit[by_suit(3, pip), i] = packed(
                tiles_byte(played[NEXT, i] & suit),
                tiles_byte(played[PARTNER, i] & suit),
                tiles_byte(played[PREVIOUS, i] & suit),
                tiles_byte(played[MOVER, i] & suit),
            )
            work.of_suit[by_suit(4, pip), i] = packed(
                _fondness(work, NEXT, suit, i),
                _fondness(work, PARTNER, suit, i),
                _fondness(work, PREVIOUS, suit, i),
                _fondness(work, MOVER, suit, i),
            )
