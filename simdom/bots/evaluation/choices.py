"""The lanes in which the mover has a choice, side by side, with a score for each of their moves."""

from typing import NamedTuple

import numpy as np

from simdom.compiled import Record, count, each, inlined, lowest, pick, stage
from simdom.compiled.blocks import lane_at
from simdom.compiled.vectors import LANES_AT_ONCE
from simdom.engine.lanes import Layout, Words, list_lanes
from simdom.game.moves import exposed, high_suit
from simdom.tiles import MOST_MOVES

MADE, KEPT, COVERED = range(3)  # the rows of a move's `ends`

STRETCH = 4096  # lanes with enough choices to fill the vectors, and few enough to stay in a cache
NOT_KEPT = np.zeros((0, 0, 0), np.int32)

# The rows with which a bot's scratch memory starts. `take_next_move` uses up `on_left` and `on_right`.
DECISION_ROWS = dict.fromkeys(("on_left", "on_right", "left", "right", "hand", "unseen"), 1)
# In `moves`, a tile for the right end is negated.
CHOSEN = Layout(moves=MOST_MOVES).and_narrow(lanes=1, having=1, scores=MOST_MOVES)


class Scored(NamedTuple):
    """Column `i` is for `lanes[i]`. Row `k` holds the `k`th move of the first `having[k]` columns."""

    lanes: Words
    having: Words
    moves: Words
    scores: Words


@stage
def find_choices(board: Record, counts: Words, n: int, choices: Record) -> None:
    """The lanes with a choice, those with most moves first, so that each pass over them takes a prefix."""
    for i in range(n):
        counts[i] = count(board.on_left[i]) + count(board.on_right[i])
    lanes, having = choices.lanes, choices.having
    having[3] = found = list_lanes(counts, n, 3, MOST_MOVES, lanes, 0)
    for k in range(4, MOST_MOVES):  # these are few, so swapping them forward beats another scan
        front = np.uint64(0)
        for i in range(having[k - 1]):
            lane = lanes[i]
            lanes[i], lanes[front] = lanes[front], lane
            front += np.uint64(counts[np.uint32(lane)] > k)
        having[k] = front
    having[2] = found = list_lanes(counts, n, 2, 3, lanes, found)
    having[0] = having[1] = list_lanes(counts, n, 1, 2, lanes, found)


@stage
def in_whole_vectors(lanes: int) -> int:
    """The lanes, rounded up to whole vectors. What the spare lanes hold is never read."""
    return (lanes + LANES_AT_ONCE - 1) & -LANES_AT_ONCE


@stage
def keep_features(features: Words, kept: Words, k: int, start: int, n: int) -> None:
    """For fitting, `kept[k, :, i]` gets the features of the `k`th move in column `i` of the choices."""
    for row in range(kept.shape[1]):
        for i in range(n):
            kept[k, row, start + i] = features[row, i]


@inlined
def take_next_move(of: Record, moves: Words, n: int) -> None:
    """In each of the first `n` lanes, take a move from `on_left` or `on_right` to `tile` and `ends`."""
    for i in each(n):
        is_right = of.on_left[i] == 0
        tile = lowest(pick(is_right, of.on_right[i], of.on_left[i]))
        of.on_left[i] ^= pick(is_right, 0, tile)
        of.on_right[i] ^= pick(is_right, tile, 0)
        of.ends[COVERED, i] = pick(is_right, of.right[i], of.left[i])
        of.ends[KEPT, i] = pick(is_right, of.left[i], of.right[i])
        of.tile[i], moves[i] = tile, pick(is_right, -tile, tile)
    if of.left[0] == 0:  # a lead
        for i in each(n):
            of.ends[COVERED, i] = of.ends[KEPT, i] = high_suit(of.tile[i])
    for i in each(n):
        of.ends[MADE, i] = exposed(of.tile[i], of.ends[COVERED, i])


@stage
def offer_best(board: Record, choices: Record) -> None:
    """Leave each lane only the first of its moves that score highest. It uses up the first rows."""
    best, top = choices.moves[0], choices.scores[0]
    for k in range(1, MOST_MOVES):
        move, score = choices.moves[k], choices.scores[k]
        for i in range(choices.having[k]):
            best[i], top[i] = pick(score[i] > top[i], move[i], best[i]), max(score[i], top[i])
    lanes, on_left, on_right = choices.lanes[:], choices.moves[0], choices.moves[1]
    for i in range(choices.having[0]):
        on_left[i], on_right[i] = pick(best[i] > 0, best[i], 0), pick(best[i] > 0, 0, -best[i])
    for i in range(choices.having[0]):
        lane = lane_at(lanes, i)
        board.on_left[lane], board.on_right[lane] = on_left[i], on_right[i]
