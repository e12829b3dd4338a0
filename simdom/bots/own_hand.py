"""What a player makes of their own hand."""

import numpy as np
from numpy.typing import NDArray

from simdom.compiled import count, inlined, pick, quotient, word
from simdom.engine.lanes import Words
from simdom.game.moves import has, weigh
from simdom.tiles import DOUBLES, SEATS, SUIT_COUNT, SUITS, TILE_COUNT, Mask


@inlined
def last_of_a_suit(hand: Mask) -> Mask:
    last = word(0)
    for pip in range(SUIT_COUNT):
        held = word(hand & SUITS[pip])
        last |= pick(has(held, held - 1), 0, held)
    return last


@inlined
def suits_in(hand: Mask) -> int:
    suits = 0
    for pip in range(SUIT_COUNT):
        suits += has(hand, SUITS[pip])
    return suits


@inlined
def expected_pip_lead(hand: Mask, unseen: Mask, partners_tiles: int, hand_size: int) -> int:
    """By how many pips a player's team can expect to be the lighter."""
    held_by_others = count(unseen) - (TILE_COUNT - SEATS * hand_size)
    return quotient(weigh(unseen) * (held_by_others - 2 * partners_tiles), count(unseen)) - weigh(hand)


def doubles_in(hands: Words) -> Words:
    return np.bitwise_count(hands.astype(np.int64) & DOUBLES).astype(np.int32)


def _longest_suit(hands: Words) -> Words:
    return np.bitwise_count(hands & np.array(SUITS)[:, None]).max(axis=0).astype(np.int32)


def suits_opening(hands: Words) -> NDArray[np.bool_]:
    """Opening pays most with one double to shed, or with more if a long suit backs them."""
    doubles = doubles_in(hands)
    return (doubles >= 1) & (doubles <= np.maximum(_longest_suit(hands) - 2, 1))


def has_a_suit_among_doubles(hands: Words) -> NDArray[np.bool_]:
    """Whether all the tiles that are not doubles, two or more, are of one suit whose double is held too."""
    longest = _longest_suit(hands)
    return (longest >= 3) & (doubles_in(hands) + longest > np.bitwise_count(hands))
