"""Who is likely to hold each unseen tile, from the passes and the play so far.

Each player pulls at a tile by their liking for its two suits, and gets it in proportion. The pulls are
corrected once, so that each player expects about as many tiles as they hold.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import add, mul

from simdom.bots.adept.feature_bytes import SURE, as_byte, packed
from simdom.bots.adept.work import OTHERS
from simdom.compiled.vectors import Rows, Vector, in_vectors
from simdom.game.codes import Codes
from simdom.tiles import DOUBLES, SEATS, SUITS, TILE_COUNT

# A player who turned an end to a suit has more of it, and one who passed up its double hardly has that.
_FOR_A_SUIT_SHOWN, _FOR_A_DOUBLE_PASSED_UP = 1.4, 0.25
_TINY = 1e-4

Tile = tuple[int, int]


def _total(vectors: Iterable[Vector]) -> Vector:
    return reduce(add, vectors)


def _if_has(tiles: Vector, tile: int, yes: float, no: Vector | float) -> Vector:
    return (tiles & tile == tile).pick(yes, no)


def _liking(rows: Rows, player: int, double: int) -> Vector:
    """A union of suits holds a suit if it holds its double."""
    if_not_lacked = _if_has(rows["shown", player], double, _FOR_A_SUIT_SHOWN, 1.0)
    return _if_has(rows["lacks", player], double, 0.0, if_not_lacked)


def _likings_for_tiles(rows: Rows, player: int, bits: dict[Tile, int]) -> dict[Tile, Vector]:
    of_suit = {low: _liking(rows, player, bit) for (low, high), bit in bits.items() if low == high}
    passed_up = rows["passed_up", player]
    return {
        (low, high): of_suit[high]
        * (_if_has(passed_up, bit, _FOR_A_DOUBLE_PASSED_UP, 1.0) if low == high else of_suit[low])
        for (low, high), bit in bits.items()
    }


def _chances(unseen: Vector, bit: int, likings: Sequence[Vector], pulls: Sequence[Vector]) -> list[Vector]:
    """For each other player, and for the tiles asleep, which pull at all tiles alike."""
    on_tile = [*map(mul, pulls, likings), pulls[OTHERS]]
    unit = _if_has(unseen, bit, 1.0, 0.0) / _total([pulls[OTHERS] + _TINY, *on_tile[:OTHERS]])
    return [pull * unit for pull in on_tile]


def _bytes(by_player: Sequence[Vector], times: int) -> Vector:
    nexts, partners, previous = (as_byte(own, times) for own in by_player)
    return packed(nexts, partners, previous, 0)


@in_vectors
def form_beliefs(rows: Rows, rules: Codes) -> None:
    """Fill in the others' `tiles` and `pips`, and by suit a byte for each in `expected` and `none`."""
    suits, doubles, players, unseen = list(map(int, SUITS)), int(DOUBLES), range(OTHERS), rows["unseen"]
    bits = {
        (low, high): suits[high] & (doubles if low == high else suits[low])
        for high in range(len(suits))
        for low in range(high + 1)
    }
    likings = [_likings_for_tiles(rows, player, bits) for player in players]

    def share_out(pulls: Sequence[Vector]) -> Iterator[list[Vector]]:
        return (_chances(unseen, bit, [own[tile] for own in likings], pulls) for tile, bit in bits.items())

    tiles = [rules.hand_size - rows["played", player].bit_count() for player in players]
    held = [own.real() for own in (*tiles, TILE_COUNT - rules.hand_size * SEATS)]
    possible = [*(unseen & ~rows["lacks", player] for player in players), unseen]
    pulls = [own / (among.bit_count().real() + _TINY) for own, among in zip(held, possible, strict=True)]
    pulled = reduce(lambda sums, more: [*map(add, sums, more)], share_out(pulls))  # each as it comes
    corrected = [pull * own / (got + _TINY) for pull, own, got in zip(pulls, held, pulled, strict=True)]
    chances = dict(zip(bits, share_out(corrected), strict=True))

    pips = [chances[0, 0][player] * rules.double_blank.real() for player in players]
    for pip in range(len(suits)):
        in_suit = [[own[player] for tile, own in chances.items() if pip in tile] for player in players]
        expected = [*map(_total, in_suit)]
        none = [reduce(mul, (1.0 - chance for chance in own)) for own in in_suit]
        rows["expected", pip] = _bytes(expected, 16)
        rows["none", pip] = _bytes(none, SURE)
        for player in players:  # a double counts for its suit twice
            pips[player] += (expected[player] + chances[pip, pip][player]) * float(pip)
    for player in players:
        rows["tiles", player], rows["pips", player] = tiles[player], pips[player]
