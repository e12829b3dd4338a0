"""What may be laid, and what laying it does to the line."""

from functools import lru_cache
from typing import TypeAlias

from simdom.compiled import count, inlined, pick, word
from simdom.tiles import DOUBLES, PIP_BITS, SUIT_COUNT, SUITS, Mask, Move, tiles_of

Hands: TypeAlias = tuple[Mask, Mask, Mask, Mask]


@inlined
def legal(hand: Mask, left: Mask, right: Mask) -> tuple[Mask, Mask]:
    """The tiles that can go on each end. Two equal ends are one end."""
    return hand & left, pick(left != right, hand & right, 0)


@inlined
def _toggled(tile: Mask, end: Mask, pip: int) -> Mask:
    return pick(has(tile, SUITS[pip] & ~DOUBLES), end ^ SUITS[pip], end)


@inlined
def exposed(tile: Mask, end: Mask) -> Mask:
    """The suit that `tile` leaves open when laid against `end`: its two suits are toggled.

    A single loop over ten suits would be unrolled too late for the loop over lanes to be vectorised.
    """
    for pip in range(SUIT_COUNT // 2):
        end = _toggled(tile, end, pip)
    for pip in range(SUIT_COUNT // 2, SUIT_COUNT):
        end = _toggled(tile, end, pip)
    return end


@inlined
def lay(tile: Mask, on_right: bool, left: Mask, right: Mask) -> tuple[Mask, Mask]:
    """The ends after a move. The end that it made always comes first, and the one it left alone second."""
    return exposed(tile, pick(on_right, right, left)), pick(on_right, left, right)


@inlined
def high_suit(tile: Mask) -> Mask:
    """A lead is laid as if both ends showed this suit, which spares it a special case."""
    suit = SUITS[0]
    for pip in range(1, SUIT_COUNT):
        suit = pick(has(tile, SUITS[pip]), SUITS[pip], suit)
    return suit


@inlined
def has(tiles: Mask, wanted: Mask) -> bool:
    return tiles & wanted != 0


@inlined
def has_suit(suits: Mask, suit: Mask) -> bool:
    """Whether one suit is in a union of whole suits. Suits share tiles, so it goes by the double."""
    return has(suits, suit & DOUBLES)


@inlined
def number_of(tile: Mask) -> int:
    return count(tile - 1)


@inlined
def pip_of(suit: Mask) -> int:
    """The pip value that an end shows: the rank of its double among the doubles."""
    return count(DOUBLES & ((suit & DOUBLES) - 1))


@inlined
def weigh(tiles: Mask) -> int:
    """The pips painted on the tiles."""
    total = 0
    for bit in range(len(PIP_BITS)):
        total += count(tiles & PIP_BITS[bit]) << bit
    return total


@inlined
def weigh_one(tile: Mask) -> int:
    """As `weigh`, for a single tile. It avoids counting bits, which most processors' vectors do slowly."""
    total = word(0)
    for bit in range(len(PIP_BITS) - 1, -1, -1):
        total = word(2 * total + has(tile, PIP_BITS[bit]))
    return total


@inlined
def seen_from(hands: Hands, first: int) -> Hands:
    """The hands in playing order, starting with `hands[first]`."""
    a, b, c, d = hands
    odd, far = has(first, 1), has(first, 2)
    a, b, c, d = pick(odd, b, a), pick(odd, c, b), pick(odd, d, c), pick(odd, a, d)
    return pick(far, c, a), pick(far, d, b), pick(far, a, c), pick(far, b, d)


@lru_cache(maxsize=1 << 16)
def moves_of(on_left: Mask, on_right: Mask, ends: tuple[int, int] | None) -> tuple[Move, ...]:
    """The tiles for each end as `Move` values, by tile number and then by end. Plain Python only."""
    left, right = ends or (None, None)
    moves = [Move(tile, left) for tile in tiles_of(on_left)]
    moves += [Move(tile, right) for tile in tiles_of(on_right)]
    return tuple(sorted(moves, key=lambda move: (move.tile.number, move.end)))
