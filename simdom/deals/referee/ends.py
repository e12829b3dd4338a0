"""Work out each tile's end from the tiles alone, for a record that says "left" or has no hands."""

from collections.abc import Sequence
from dataclasses import replace

from simdom.deals.read.tokens import LEFT, RIGHT
from simdom.deals.read.written_deal import WrittenTurn
from simdom.tiles import Tile

Ends = tuple[int, int]  # the left one first


def with_ends(turns: Sequence[WrittenTurn]) -> list[WrittenTurn]:
    """The turns with every end that they settle. The lead lies as it is written.

    It stops at a tile that does not fit, which is the referee's to explain.
    """
    settled = list(turns)
    laid = [(index, turn.token.tile) for index, turn in enumerate(turns) if turn.token.tile]
    if not laid:
        return settled
    index, lead = laid[0]
    # There is more than one way for the line to lie after a tile with no side is laid on equal ends.
    lines = {(turns[index].token.value, lead.pips - turns[index].token.value)}
    following: list[Tile | None] = [tile for _, tile in laid[2:]]
    for (index, tile), after in zip(laid[1:], [*following, None], strict=False):
        turn = turns[index]
        ways = [way for ends in sorted(lines) for way in _ways(turn, tile, ends)]
        if not ways:
            if turn.side is not None and turn.end is None:
                settled[index] = replace(turn, end=min(lines)[turn.side])
            break
        ways = [(end, ends) for end, ends in ways if after and not set(after).isdisjoint(ends)] or ways
        if len({end for end, _ in ways}) == 1:
            settled[index] = replace(turn, end=ways[0][0])
        lines = {ends for _, ends in ways}
    return settled


def _ways(turn: WrittenTurn, tile: Tile, ends: Ends) -> list[tuple[int, Ends]]:
    """Each end that the turn allows, and the ends after it."""
    left, right = ends
    by_side = {LEFT: (left, (tile.pips - left, right)), RIGHT: (right, (left, tile.pips - right))}
    return [
        (end, after)
        for side, (end, after) in by_side.items()
        if end in tile and turn.side in (None, side) and turn.end in (None, end)
    ]
