"""What the players can remember of a deal: a summary for fast bots, and the log of every turn."""

import numpy as np
from numpy.typing import NDArray

from simdom.compiled import Record, kernel, pick, word
from simdom.game.moves import exposed, number_of, pip_of
from simdom.tiles import SUIT_COUNT, TILES, Move

# A turn is logged as one byte: the tile's number, and above it the pip value that it was laid against.
END_SHIFT = 5
TILE_BITS = (1 << END_SHIFT) - 1
NO_END = SUIT_COUNT
PASS = NO_END << END_SHIFT | TILE_BITS


def log_byte(move: Move | None) -> int:
    if move is None:
        return PASS
    return (NO_END if move.end is None else move.end) << END_SHIFT | move.tile.number


_MOVES = [Move(tile, end) for tile in TILES for end in (None, *tile)]
LOGGED_MOVES = {log_byte(move): move for move in (None, *_MOVES)}


@kernel
def log_turn(board: Record, log: NDArray[np.uint8], turn: int, n: int) -> None:
    for i in range(n):
        tile = board.last_tile[i]
        end = pick(turn == 0, NO_END, pip_of(exposed(tile, board.left[i])))
        log[i] = pick(board.last_turn[i] == word(turn), end << END_SHIFT | number_of(tile), PASS)


@kernel
def offer_logged(board: Record, log: NDArray[np.uint8], n: int) -> None:
    """Make each lane's logged move its only candidate, so that the turn is played again."""
    for i in range(n):
        tile, end = pick(log[i] == PASS, 0, 1 << (log[i] & TILE_BITS)), word(log[i] >> END_SHIFT)
        on_left = (end == NO_END) | (end == pip_of(board.left[i]))
        board.on_left[i], board.on_right[i] = pick(on_left, tile, 0), pick(on_left, 0, tile)


@kernel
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
