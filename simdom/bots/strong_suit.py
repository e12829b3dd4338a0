"""A hand's strongest suit: the longest. Of equal ones, that with its double in hand, and then the higher."""

from simdom.compiled import count, inlined, pick, stage, word
from simdom.compiled.bit_weights import weigher
from simdom.engine.lanes import Words
from simdom.game.moves import has
from simdom.tiles import DOUBLE_SIX_SET, DOUBLES, SUIT_COUNT, SUITS, Mask

# A double-six hand's strengths fit in one word, with four bits for each suit.
_BITS, _PIPS, _TILES = 4, len(DOUBLE_SIX_SET.suits), DOUBLE_SIX_SET.all_tiles
_ABOVE_THE_TILES, _SIGN = 32 - _BITS, -(1 << 31)


@stage
def find_strongest_suits(hands: Words, suits: Words, n: int) -> None:
    if _add_up_strengths(hands, suits, n):
        for i in range(n):
            suits[i] = _strongest_of(suits[i])
    else:
        for i in range(n):
            suits[i] = strongest_suit(hands[i])


@inlined
def strongest_suit(hand: Mask) -> Mask:
    best, strength = SUITS[0], _strength(hand & SUITS[0])
    for pip in range(1, SUIT_COUNT):
        best, strength = _stronger(SUITS[pip], _strength(hand & SUITS[pip]), best, strength)
    return best


@inlined
def _strength(held: Mask) -> int:
    return 2 * count(held) + has(held, DOUBLES)


@inlined
def _stronger(suit: Mask, strength: int, other: Mask, others: int) -> tuple[Mask, int]:
    return pick(strength >= others, suit, other), max(strength, others)


_add_up_strengths = weigher(
    [sum(_strength(1 << tile.number) << _BITS * pip for pip in set(tile)) for tile in DOUBLE_SIX_SET.tiles]
)


@inlined
def _strongest_of(strengths: int) -> Mask:
    """Each strength goes above its suit's mask. A higher suit is a larger mask, so the largest word wins."""
    best = word(_SIGN)
    for pip in range(_PIPS):
        strength = strengths << _ABOVE_THE_TILES - _BITS * pip & ~_TILES
        best = max(best, word(strength ^ _SIGN | SUITS[pip]))
    return best & _TILES
