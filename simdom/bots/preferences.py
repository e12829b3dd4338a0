"""Pieces of advice. Each keeps the candidate moves that follow it, unless none does."""

from simdom.compiled import Record, inlined, kernel, pick, word
from simdom.engine.lanes import Words
from simdom.game.moves import has
from simdom.tiles import PIP_BITS, Mask


@inlined
def prefer(board: Record, i: int, on_left: Mask, on_right: Mask) -> None:
    left, right = board.on_left[i], board.on_right[i]
    some = has(left, on_left) | has(right, on_right)
    board.on_left[i] = pick(some, left & on_left, left)
    board.on_right[i] = pick(some, right & on_right, right)


@kernel
def heaviest(board: Record, hand: Words, turn: int, n: int) -> None:
    for i in range(n):
        best = word(board.on_left[i] | board.on_right[i])
        for bit in range(len(PIP_BITS) - 1, -1, -1):
            best = pick(has(best, PIP_BITS[bit]), best & PIP_BITS[bit], best)
        board.on_left[i] &= best
        board.on_right[i] &= best
