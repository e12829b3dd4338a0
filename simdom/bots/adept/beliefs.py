"""Who is likely to hold each unseen tile, from the passes and the play so far.

Each player pulls at a tile by their liking for its two suits, and gets it in proportion. The pulls are
corrected once, so that each player expects about as many tiles as they hold.
"""

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import add, mul

from simdom.bots.adept.work import OTHERS
from simdom.compiled.vectors import Rows, Vector, in_vectors
from simdom.tiles import DOUBLES, SEATS, SUITS, TILE_COUNT

# A player who turned an end to a suit has more of it, and one who passed up its double hardly has that.
_FOR_A_SUIT_SHOWN, _FOR_A_DOUBLE_PASSED_UP = 1.4, 0.25
_TINY = 1e-4

Tile = tuple[int, int]


def _total(vectors: Iterable[Vector]) -> Vector:
    return reduce(add, vectors)


def _liking(rows: Rows, player: int, double: int) -> Vector:
    """A union of suits holds a suit if it holds its double."""
    if_not_lacked = rows["shown", player].if_has(double, _FOR_A_SUIT_SHOWN, 1.0)
    return rows["lacks", player].if_has(double, 0.0, if_not_lacked)


def _likings_for_tiles(rows: Rows, player: int, bits: dict[Tile, int]) -> dict[Tile, Vector]:
    of_suit = {low: _liking(rows, player, bit) for (low, high), bit in bits.items() if low == high}
    passed_up = rows["passed_up", player]
    return {
        (low, high): of_suit[high]
        * (passed_up.if_has(bit, _FOR_A_DOUBLE_PASSED_UP, 1.0) if low == high else of_suit[low])
        for (low, high), bit in bits.items()
    }


def _chances(unseen: Vector, bit: int, likings: Sequence[Vector], pulls: Sequence[Vector]) -> list[Vector]:
    """For each other player, and for the tiles asleep, which pull at all tiles alike."""
    on_tile = [*map(mul, pulls, likings), pulls[OTHERS]]
    unit = unseen.if_has(bit, 1.0, 0.0) / _total([pulls[OTHERS] + _TINY, *on_tile[:OTHERS]])
    return [pull * unit for pull in on_tile]


@in_vectors
def form_beliefs(rows: Rows, hand_size: Vector, double_blank: Vector) -> None:
    """Fill in each other player's `tiles` and `pips`, and by suit `expected` and `none`."""
    suits, doubles, players, unseen = list(map(int, SUITS)), int(DOUBLES), range(OTHERS), rows["unseen"]
    bits = {
        (low, high): suits[high] & (doubles if low == high else suits[low])
        for high in range(len(suits))
        for low in range(high + 1)
    }
    likings = [_likings_for_tiles(rows, player, bits) for player in players]

    def share_out(pulls: Sequence[Vector]) -> dict[Tile, list[Vector]]:
        return {
            tile: _chances(unseen, bit, [own[tile] for own in likings], pulls) for tile, bit in bits.items()
        }

    held = [hand_size - rows["played", player].count() for player in players]
    held.append(TILE_COUNT - hand_size * SEATS)
    possible = [(unseen & ~rows["lacks", player]).count() for player in players]
    pulls = [tiles / (among + _TINY) for tiles, among in zip(held, [*possible, unseen.count()], strict=True)]
    pulled = map(_total, zip(*share_out(pulls).values(), strict=True))
    corrected = [pull * tiles / (got + _TINY) for pull, tiles, got in zip(pulls, held, pulled, strict=True)]
    chances = share_out(corrected)

    for player in players:
        pips = chances[0, 0][player] * double_blank
        for pip in range(len(suits)):
            in_suit = [own[player] for tile, own in chances.items() if pip in tile]
            row = player * len(suits) + pip
            rows["expected", row] = expected = _total(in_suit)
            rows["none", row] = reduce(mul, (1.0 - chance for chance in in_suit))
            pips += (expected + chances[pip, pip][player]) * pip  # a double counts for its suit twice
        rows["tiles", player], rows["pips", player] = held[player], pips
