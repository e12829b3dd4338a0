"""Counter-based randomness: every draw is a pure function of (seed, match, deal, purpose, stream).

So results do not depend on how matches are shared out, any match can be replayed alone, and every
variant and every bot meets the same shuffles.
"""

from enum import IntEnum
from typing import Any, TypeAlias

import numpy as np

from simdom.compiled import Record, add, disjoint_kernel, inlined, inlined_32, rotate_left, stage, word
from simdom.compiled.arguments import words_named
from simdom.engine.lanes import Words
from simdom.tiles import WORD_BITS

Block: TypeAlias = tuple[int, int, int, int]

LARGEST_SEED = 2**64 - 1
_LOW_BITS = 30  # of a match number; the spare bits catch the carry when a lane's slot is added
_LOW_MASK = (1 << _LOW_BITS) - 1


class Purpose(IntEnum):
    """What a draw is for. Add a block or turn number, below 256, for more than one block."""

    SHUFFLE = 0 << 8
    FIRST_OPENER = 1 << 8
    CHOICE = 2 << 8
    MISTAKE = 3 << 8
    IMAGINED_HANDS = 4 << 8
    IMAGINED_CHOICE = 5 << 8


# The seed, and the number of the match in slot 0.
Dice: TypeAlias = Any
DiceWords = words_named("DiceWords", ["seed_low", "seed_high", "match_low", "match_high"], __name__)


def dice_for(seed: int, first_match: int) -> Dice:
    halves = [seed & 0xFFFFFFFF, seed >> 32, first_match & _LOW_MASK, first_match >> _LOW_BITS]
    return DiceWords(*np.array(halves, np.uint32).view(np.int32))


@inlined_32
def _mix(a: int, b: int, rotation: int) -> tuple[int, int]:
    return add(a, b), rotate_left(b, rotation) ^ add(a, b)


@inlined_32
def _add_key(block: Block, key: Block) -> Block:
    return add(block[0], key[0]), add(block[1], key[1]), add(block[2], key[2]), add(block[3], key[3])


@inlined_32
def _four_rounds(block: Block, rotations: tuple[int, ...], key: Block) -> Block:
    a, b, c, d = block
    (a, b), (c, d) = _mix(a, b, rotations[0]), _mix(c, d, rotations[1])
    (a, d), (c, b) = _mix(a, d, rotations[2]), _mix(c, b, rotations[3])
    (a, b), (c, d) = _mix(a, b, rotations[4]), _mix(c, d, rotations[5])
    (a, d), (c, b) = _mix(a, d, rotations[6]), _mix(c, b, rotations[7])
    return _add_key((a, b, c, d), key)


_EVEN, _ODD = (10, 26, 11, 21, 13, 27, 23, 5), (6, 20, 17, 11, 25, 10, 18, 20)


@inlined_32
def threefry(counter: Block, key: Block) -> Block:
    """Threefry4x32-20, the generator of the Random123 library."""
    k0, k1, k2, k3 = key
    k4 = 0x1BD11BDA ^ k0 ^ k1 ^ k2 ^ k3
    block = _add_key(counter, key)
    block = _four_rounds(block, _EVEN, (k1, k2, k3, k4 + 1))
    block = _four_rounds(block, _ODD, (k2, k3, k4, k0 + 2))
    block = _four_rounds(block, _EVEN, (k3, k4, k0, k1 + 3))
    block = _four_rounds(block, _ODD, (k4, k0, k1, k2 + 4))
    return _four_rounds(block, _EVEN, (k0, k1, k2, k3 + 5))


@inlined
def _shifted_in(earlier: int, bits: int) -> int:
    return earlier << 32 | bits & 0xFFFFFFFF if WORD_BITS > 32 else bits


@stage
def draw(dice: Dice, purpose: int, board: Record, out: Words, n: int) -> None:
    """Fill four rows of `out` with each lane's random words for `purpose`, 32 bits at a time."""
    for half in range(WORD_BITS // 32):
        key = dice.seed_low, dice.seed_high, half, 0
        for i in range(n):
            low = word(dice.match_low + board.slot[i])
            high = dice.match_high + (low >> _LOW_BITS)
            counter = low & _LOW_MASK, high, board.deal[i] | purpose << 16, board.stream[i]
            a, b, c, d = threefry(counter, key)
            out[0, i], out[1, i] = _shifted_in(out[0, i], a), _shifted_in(out[1, i], b)
            out[2, i], out[3, i] = _shifted_in(out[2, i], c), _shifted_in(out[3, i], d)


@disjoint_kernel
def draw_alone(dice: Dice, purpose: int, board: Record, out: Words, n: int) -> None:
    draw(dice, purpose, board, out, n)


@inlined
def below(random: int, bound: int) -> tuple[int, int]:
    """A draw below `bound`, and what is left of the word for the next draw.

    This is `random * bound`, by halves. Draws from one word whose bounds multiply to B give each outcome
    its fair chance to within a relative B / 2**WORD_BITS.
    """
    bits = WORD_BITS // 2
    half = (1 << bits) - 1
    if WORD_BITS > 32:  # vectors cannot multiply whole 64-bit words
        bound = word(bound & half)
    high, low = word((random >> bits & half) * bound), word((random & half) * bound)
    return word(high + (low >> bits)) >> bits, (high << bits) + low


@inlined
def toss(random: int) -> tuple[int, int]:
    """`below(random, 2)`, without multiplying."""
    return random >> WORD_BITS - 1 & 1, random << 1
