"""Alpha-beta with a table of positions. It asks "is the value at least this?", and bisects on the answers."""

from typing import Any, NamedTuple

import numpy as np

from simdom.compiled import Record, count, inlined, lowest, pick, unallocating_kernel, word
from simdom.game.bonuses import pass_bonus
from simdom.game.codes import RuleCodes
from simdom.game.moves import Hands, has, high_suit, lay, legal, weigh
from simdom.game.points import Finish, Standing, score
from simdom.solver.aims import Aim, worth
from simdom.tiles import DOUBLES, SEATS, TILE_COUNT, WORD_BITS, Mask, TileSet

INFINITE = 1 << 30
_WORTH_REMEMBERING = 10  # unplayed tiles

_ENTRY = ("stamp", "tiles", "ends", "earned0", "earned1", "lower", "upper", "best")
_STAMP, _TILES, _ENDS, _EARNED0, _EARNED1, _LOWER, _UPPER, _BEST = range(len(_ENTRY))


def new_context(tile_set: TileSet) -> tuple[Record, Any]:
    """What does not change during a search, in one record so that a call passes one pointer.

    It serves as the rules and as the standing too. The second result is for writing its fields.
    """
    by_depth = (len(tile_set.tiles), tile_set.most_moves)
    shapes = {"table": (1 << _table_bits(tile_set.word_bits), len(_ENTRY)), "hands": (SEATS,)}
    shapes |= {"moves": by_depth, "promise": by_depth}  # a tile for the right end is negated
    of_the_deal = ("opener", "due", "deal_bonus", "pays_for_passes", "stamp")
    numbers = (*RuleCodes._fields, *Standing._fields, *of_the_deal)
    kind = np.dtype(f"int{tile_set.word_bits}")
    layout = np.dtype([(name, kind, shape) for name, shape in (shapes | dict.fromkeys(numbers, ())).items()])
    memory = np.zeros(layout.itemsize // kind.itemsize, kind)
    return Record(layout, memory, memory), memory.view(layout)[0]


@inlined
def _table_bits(word_bits: int) -> int:
    """Double-nine's searches are hundreds of times as large."""
    return 13 if word_bits == 32 else 19


class Node(NamedTuple):
    """A position in which `seat` can play."""

    seat: int
    unplayed: Mask  # in somebody's hand
    left: Mask
    right: Mask
    earned0: int
    earned1: int
    first_pass_paid: int


@inlined
def _hand(context: Record, seat: int, unplayed: Mask) -> Mask:
    return context.hands[np.uint32(seat & 3)] & unplayed


@inlined
def _hands(context: Record, first: int, unplayed: Mask) -> Hands:
    a, b = _hand(context, first, unplayed), _hand(context, first + 1, unplayed)
    return a, b, _hand(context, first + 2, unplayed), _hand(context, first + 3, unplayed)


@inlined
def _ends_after(move: int, left: Mask, right: Mask) -> tuple[Mask, Mask]:
    if left == 0:
        left = right = high_suit(move)
    return lay(abs(move), move < 0, left, right)


@inlined
def _after(context: Record, node: Node, move: int) -> Node:
    """With the same seat still to move."""
    left, right = _ends_after(move, node.left, node.right)
    unplayed, points, paid = word(node.unplayed ^ abs(move)), word(0), node.first_pass_paid
    if context.pays_for_passes:
        hands = _hands(context, node.seat, unplayed)
        so_far = pick(has(node.seat, 1), context.score1 + node.earned1, context.score0 + node.earned0)
        points, paid = pass_bonus(context, hands, abs(move), left | right, node.left == 0, paid, so_far)
    earned0 = word(node.earned0 + pick(has(node.seat, 1), 0, points))
    earned1 = word(node.earned1 + pick(has(node.seat, 1), points, 0))
    return Node(node.seat, unplayed, left, right, earned0, earned1, paid)


@inlined
def _final_worth(context: Any, aim: Aim, node: Node, tile: Mask) -> int:
    opener, last = context.opener, word((node.seat - context.opener) & 3)
    hands = _hands(context, opener, node.unplayed)
    finish = Finish(hands, opener, last, tile, node.left, node.right, node.earned0, node.earned1)
    return worth(context, aim, context, context.due, score(context, finish, context, context.deal_bonus))


@inlined
def _with_next_mover(context: Record, node: Node) -> Node:
    seat = word((node.seat + 1) & 3)
    while not has(_hand(context, seat, node.unplayed), node.left | node.right):
        seat = word((seat + 1) & 3)
    return Node(seat, node.unplayed, node.left, node.right, node.earned0, node.earned1, node.first_pass_paid)


@inlined
def _promise(context: Record, node: Node, move: int) -> int:
    """A guess at which move refutes soonest: one that leaves the next player little, and our side much."""
    left, right = _ends_after(move, node.left, node.right)
    own, following, partners, previous = _hands(context, node.seat, node.unplayed ^ abs(move))
    ends = left | right
    theirs = 24 * count(following & ends) + 24 * has(following, ends) + 8 * count(previous & ends)
    ours = 8 * count(own & ends) + 16 * has(own, ends) + 4 * count(partners & ends) + 16 * has(partners, ends)
    return ours - theirs + 16 * has(abs(move), DOUBLES) + weigh(abs(move)) + pick(own == 0, 1000, 0)


@inlined
def _list_moves(context: Record, node: Node, on_left: Mask, on_right: Mask, first_tile: Mask) -> int:
    """Into the row for this depth, the most promising first."""
    row, listed = np.uint32(count(node.unplayed)), 0
    while on_left | on_right:
        move = pick(on_left != 0, lowest(on_left), -lowest(on_right))
        on_left, on_right = pick(move > 0, on_left ^ move, 0), pick(move > 0, on_right, on_right ^ -move)
        promise, place = _promise(context, node, move) + pick(abs(move) == first_tile, 500, 0), listed
        while place and context.promise[row, place - 1] < promise:
            context.promise[row, place] = context.promise[row, place - 1]
            context.moves[row, place] = context.moves[row, place - 1]
            place -= 1
        context.promise[row, place], context.moves[row, place] = promise, move
        listed += 1
    return listed


@inlined
def _recall(context: Record, node: Node) -> int:
    """The node's row in the table, taken over and cleared if it held another."""
    tiles = word(node.unplayed | (node.seat | node.first_pass_paid << 2) << TILE_COUNT)
    ends = node.left | node.right
    mixed = word((tiles ^ tiles >> 32) * 0x2545F491 + (ends ^ ends >> 32) * 0x1B873593)
    mixed, bits = word(mixed + node.earned0 * 0x3C6EF372 + node.earned1 * 0x2127599B), _table_bits(WORD_BITS)
    row = np.uint32(mixed >> (32 - bits) & ((1 << bits) - 1))
    entry = context.table[row]
    same_play = (entry[_STAMP] == context.stamp) & (entry[_TILES] == tiles) & (entry[_ENDS] == ends)
    if not (same_play & (entry[_EARNED0] == node.earned0) & (entry[_EARNED1] == node.earned1)):
        entry[_STAMP], entry[_TILES], entry[_ENDS] = context.stamp, tiles, ends
        entry[_EARNED0], entry[_EARNED1] = node.earned0, node.earned1
        entry[_LOWER], entry[_UPPER], entry[_BEST] = -INFINITE, INFINITE, 0
    return row  # type: ignore[return-value]


@unallocating_kernel
def bound_after(context: Record, aim: Aim, node: Node, move: int, threshold: int) -> int:
    """A lower bound on the value after `move` if that is at least `threshold`, and else an upper bound."""
    while True:  # through any forced moves
        node = _after(context, node, move)
        if not (_hand(context, node.seat, node.unplayed) and has(node.unplayed, node.left | node.right)):
            return _final_worth(context, aim, node, abs(move))
        node = _with_next_mover(context, node)
        on_left, on_right = legal(_hand(context, node.seat, node.unplayed), node.left, node.right)
        if count(on_left) + count(on_right) > 1:
            break
        move = word(on_left - on_right)

    depth, first_tile = count(node.unplayed), word(0)
    if depth >= _WORTH_REMEMBERING:
        entry = context.table[_recall(context, node)]
        if entry[_LOWER] >= threshold or entry[_UPPER] < threshold:
            return pick(entry[_LOWER] >= threshold, entry[_LOWER], entry[_UPPER])
        first_tile = entry[_BEST]

    maximises = not has(node.seat, 1)
    best = pick(maximises, -INFINITE, INFINITE)
    for k in range(_list_moves(context, node, on_left, on_right, first_tile)):
        move = context.moves[depth, k]
        value = word(bound_after(context, aim, node, move, threshold))
        best = pick((value > best) == maximises, value, best)
        if (best >= threshold) == maximises:
            first_tile = word(abs(move))
            break

    if depth >= _WORTH_REMEMBERING:
        entry = context.table[_recall(context, node)]
        entry[pick(best >= threshold, _LOWER, _UPPER)], entry[_BEST] = best, first_tile
    return best
