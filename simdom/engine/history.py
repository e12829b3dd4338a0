"""What the players can remember of a deal: a summary for fast bots, and the log of every turn."""

import numpy as np
from numpy.typing import NDArray

from simdom.compiled import Record, inlined, pick, stage, tile_kernel, word
from simdom.game.moves import exposed, has, number_of
from simdom.tiles import TILES, Mask, Move

# A turn is logged as one byte: the tile's number, and above it how the tile was laid.
_SHIFT = 6
_NUMBER_BITS = (1 << _SHIFT) - 1
_ON_LOW_HALF, _ON_HIGH_HALF, _LEAD, _NOT_AT_ALL = range(4)
PASS = _NOT_AT_ALL << _SHIFT


def log_byte(move: Move | None) -> int:
    if move is None:
        return PASS
    how = _LEAD if move.end is None else _ON_LOW_HALF if move.end == move.tile.low else _ON_HIGH_HALF
    return how << _SHIFT | move.tile.number


_MOVES = [Move(tile, end) for tile in TILES for end in (None, *tile)]
LOGGED_MOVES = {log_byte(move): move for move in (None, *_MOVES)}


@inlined
def _half_on(tile: Mask, end: Mask) -> int:
    """A higher suit is a larger mask."""
    return pick(end > exposed(tile, end), _ON_HIGH_HALF, _ON_LOW_HALF)


@tile_kernel
def log_turn(board: Record, log: NDArray[np.uint8], turn: int, n: int) -> None:
    for i in range(n):
        tile, made = board.last_tile[i], board.left[i]
        how = pick(turn == 0, _LEAD, pick(exposed(tile, made) > made, _ON_HIGH_HALF, _ON_LOW_HALF))
        log[i] = pick(board.last_turn[i] == word(turn), how << _SHIFT | number_of(tile), PASS)


@tile_kernel
def offer_logged(board: Record, log: NDArray[np.uint8], n: int) -> None:
    """Make each lane's logged move its only candidate, so that the turn is played again."""
    for i in range(n):
        tile, how = pick(log[i] == PASS, 0, 1 << (log[i] & _NUMBER_BITS)), word(log[i] >> _SHIFT)
        on_left = (how == _LEAD) | (has(tile, board.left[i]) & (how == _half_on(tile, board.left[i])))
        board.on_left[i], board.on_right[i] = pick(on_left, tile, 0), pick(on_left, 0, tile)


@stage
def update_record(board: Record, turn: int, n: int) -> None:
    position = turn & 3
    played, lacks = board.played[position], board.lacks[position]
    shown, led = board.shown[position], board.led[position]
    for i in range(n):
        laid, ends = board.last_turn[i] == word(turn), board.left[i] | board.right[i]
        made = pick(laid, pick(turn == 0, ends, board.left[i]), 0)
        played[i] |= pick(laid, board.last_tile[i], 0)
        lacks[i] |= pick(laid, 0, ends)
        shown[i] |= made
        led[i] = pick(led[i] == 0, made, led[i])


@stage
def update_clues(board: Record, turn: int, n: int) -> None:
    passed_up = board.passed_up[turn & 3]
    for i in range(n if turn else 0):
        were_open = exposed(board.last_tile[i], board.left[i]) | board.right[i]
        passed_up[i] |= pick(board.last_turn[i] == word(turn), were_open, 0)
