"""The ways in which the unseen tiles can lie. They are counted and numbered, so that a draw is uniform.

`ways[k, a + 1, b + 1, c + 1]` counts the layouts of the top k unseen tiles that give a to the next seat, b to
the partner, c to the tiles asleep, and the rest to the previous seat. Nobody gets a suit that they passed on.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from simdom.compiled import Record, count, inlined, lowest, pick, tile_kernel, word
from simdom.engine.lanes import Words
from simdom.engine.table import ASLEEP
from simdom.game.moves import has
from simdom.tiles import SEATS, TILE_COUNT, WORD_BITS, Mask

Ways: TypeAlias = NDArray[np.float64]

# Up to here a layout's number is drawn whole. Beyond, a float cannot hold it, so each draw places only as
# many tiles as cut the layouts by `_PER_DRAW`.
_EXACT, _PER_DRAW = 2.0**45, 2.0**20
_JUST_UNDER_ONE = 1 - 2.0**-50


@tile_kernel
def _new_ways(hand_size: int) -> Ways:
    asleep = TILE_COUNT - SEATS * hand_size
    return np.zeros((TILE_COUNT - hand_size + 1, hand_size + 2, hand_size + 2, asleep + 2))


@inlined
def _places(board: Record, position: int, hand_size: int, i: int) -> tuple[int, int, int]:
    """The indexes in `ways` of the whole layout."""
    following, partner = board.played[(position + 1) & 3, i], board.played[(position + 2) & 3, i]
    nexts, partners = hand_size - count(following) + 1, hand_size - count(partner) + 1
    return nexts, partners, TILE_COUNT - SEATS * hand_size + 1


@inlined
def _fill_ways(board: Record, unseen: Mask, position: int, hand_size: int, i: int, ways: Ways) -> float:
    total, (nexts, partners, asleep) = count(unseen), _places(board, position, hand_size, i)
    ways[0, 1, 1, 1] = 1
    for k in range(1, total + 1):
        tile = unseen
        for _ in range(total - k):
            tile &= tile - 1
        tile, before = lowest(tile), ways[k - 1]
        to_next = not has(tile, board.lacks[(position + 1) & 3, i])
        to_partner = not has(tile, board.lacks[(position + 2) & 3, i])
        to_previous = not has(tile, board.lacks[(position + 3) & 3, i])
        for c in range(1, asleep + 1):  # outermost, since it usually has one value
            for a in range(1, nexts + 1):
                for b in range(1, partners + 1):
                    taken = to_next * before[a - 1, b, c] + to_partner * before[a, b - 1, c]
                    ways[k, a, b, c] = taken + before[a, b, c - 1] + to_previous * before[a, b, c]
    return ways[total, nexts, partners, asleep]


@tile_kernel
def count_each(
    board: Record, hand: Words, position: int, hand_size: int, lanes: Words
) -> NDArray[np.float64]:
    ways, counts = _new_ways(hand_size), np.empty(len(lanes))
    for k, i in enumerate(lanes):
        counts[k] = _fill_ways(board, board.unplayed[i] ^ hand[i], position, hand_size, i, ways)
    return counts


@inlined
def _drawn(random: Words, draw: int, i: int, layouts: float) -> float:
    """A number below `layouts`, from 62 random bits."""
    if WORD_BITS > 32:
        bits = random[draw & 3, i] & ((1 << 62) - 1)
    else:
        bits = (random[0, i] & 0x7FFFFFFF) << 31 | random[1, i] & 0x7FFFFFFF
    return float(bits % int(layouts)) if layouts <= _EXACT else bits / 2.0**62 * layouts


@tile_kernel
def deal_unseen(
    board: Record, hidden: Words, position: int, hand_size: int, lanes: Words, random: Words, samples: int
) -> None:
    """Each lane gets the layout with a random number or, where all are wanted, with its stream's."""
    ways, layouts = _new_ways(hand_size), 0.0
    following, partner, previous = (position + 1) & 3, (position + 2) & 3, (position + 3) & 3
    for i in range(len(lanes)):
        unseen = word(board.unplayed[i] ^ hidden[position, i])
        if i == 0 or lanes[i] != lanes[i - 1]:
            layouts = _fill_ways(board, unseen, position, hand_size, i, ways)
        number = float(board.stream[i]) if layouts <= samples else _drawn(random, 0, i, layouts)
        (a, b, c), draws, drawn_among = _places(board, position, hand_size, i), 1, layouts
        rest, nexts, partners, asleep = unseen, 0, 0, 0
        for k in range(count(unseen) - 1, -1, -1):
            if drawn_among > _EXACT:
                left = ways[k + 1, a, b, c]
                if left * _PER_DRAW < drawn_among:
                    number, draws, drawn_among = _drawn(random, draws, i, left), draws + 1, left
                number = min(number, left * _JUST_UNDER_ONE)
            tile, x, y, z = lowest(rest), np.uint32(a), np.uint32(b), np.uint32(c)
            if_next = ways[k, np.uint32(a - 1), y, z] * (not has(tile, board.lacks[following, i]))
            if_partner = ways[k, x, np.uint32(b - 1), z] * (not has(tile, board.lacks[partner, i]))
            if_asleep = ways[k, x, y, np.uint32(c - 1)]
            past_next, past_partner = number >= if_next, number >= if_next + if_partner
            past_asleep = number >= if_next + if_partner + if_asleep
            number -= past_next * if_next + past_partner * if_partner + past_asleep * if_asleep
            is_nexts, is_partners = not past_next, past_next ^ past_partner
            is_asleep = past_partner ^ past_asleep
            nexts, partners = nexts | pick(is_nexts, tile, 0), partners | pick(is_partners, tile, 0)
            a, b, c = word(a - is_nexts), word(b - is_partners), word(c - is_asleep)
            asleep, rest = asleep | pick(is_asleep, tile, 0), word(rest ^ tile)
        hidden[following, i], hidden[partner, i], hidden[ASLEEP, i] = nexts, partners, asleep
        hidden[previous, i] = unseen ^ nexts ^ partners ^ asleep
