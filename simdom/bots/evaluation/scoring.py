"""Scores every candidate move, in the lanes that have more than one."""

from typing import NamedTuple

import numpy as np

from simdom.bots.evaluation.features import (
    BASIC_FEATURES,
    CHOICES,
    FIRST_FEATURE,
    describe_deeply,
    describe_next,
    gather_basic,
    gather_deep,
)
from simdom.bots.evaluation.network import Network, weigh_features
from simdom.compiled import Record, count, kernel, pick
from simdom.compiled.matrix import LANES_AT_ONCE
from simdom.engine.lanes import Words, flagged, new_record, new_rows
from simdom.engine.policy import Turn
from simdom.engine.table import Setting
from simdom.game.moves import MOST_MOVES


class Room:
    def __init__(self, _setting: Setting) -> None:
        self.choices = new_record(CHOICES)
        self.features = self.choices.rows[FIRST_FEATURE:]
        self.moves, self.scores = new_rows(MOST_MOVES), new_rows(MOST_MOVES)


class Scored(NamedTuple):
    """Column `i` is for `lanes[i]`. Row `k` holds the `k`th move of the first `having[k]` columns."""

    lanes: Words
    having: Words
    moves: Words
    scores: Words


def find_choices(turn: Turn, deep: bool) -> tuple[Room, Words, Words]:
    """Gathers the lanes with a choice, those with most moves first, so that each pass takes a prefix."""
    table = turn.table
    room = table.workspace(Room)
    _count_choices(table.board, table.flags, table.size)
    lanes, having = _most_first(flagged(table.flags, table.size), table.flags)
    gather_basic(table.board, turn.hand, turn.position, lanes, room.choices)
    if deep:
        gather_deep(table.board, turn.position, lanes, room.choices)
    return room, lanes, having


def score_moves(turn: Turn, network: Network) -> Scored:
    features = network.weights.shape[1]
    room, lanes, having = find_choices(turn, features > BASIC_FEATURES)
    _score(network, room.choices, having, room.features[:features], room.moves, room.scores)
    return Scored(lanes, having, room.moves, room.scores)


def keep_best(turn: Turn, network: Network) -> None:
    _keep_best(turn.table.board, *score_moves(turn, network))


@kernel
def _count_choices(board: Record, flags: Words, n: int) -> None:
    for i in range(n):
        moves = count(board.on_left[i]) + count(board.on_right[i])
        flags[i] = pick(moves > 1, moves, 0)


@kernel
def _most_first(lanes: Words, moves: Words) -> tuple[Words, Words]:
    """Each pass moves the lanes that have a further move to the front of those that had the last."""
    having, n = np.zeros(MOST_MOVES, np.int32), np.uint64(len(lanes))
    having[:2] = n
    for k in range(2, MOST_MOVES):
        front = np.uint64(0)
        for i in range(n):
            lane = lanes[i]
            lanes[i], lanes[front] = lanes[front], lane
            front += np.uint64(moves[np.uint32(lane)] > k)
        having[k] = n = front
    return lanes, having


@kernel
def _score(
    network: Network, choices: Record, having: Words, features: Words, moves: Words, scores: Words
) -> None:
    for k in range(MOST_MOVES):
        if having[k]:
            whole = (having[k] + LANES_AT_ONCE - 1) & -LANES_AT_ONCE  # no ragged end
            describe_next(choices, moves[k], whole)
            if len(features) > BASIC_FEATURES:
                describe_deeply(choices, whole)
            weigh_features(network, features, scores[k], whole)


@kernel
def _keep_best(board: Record, lanes: Words, having: Words, moves: Words, scores: Words) -> None:
    best, top = moves[0], scores[0]
    for k in range(1, MOST_MOVES):
        move, score = moves[k], scores[k]
        for i in range(having[k]):
            best[i], top[i] = (
                pick(score[i] > top[i], move[i], best[i]),
                pick(score[i] > top[i], score[i], top[i]),
            )
    for i in range(len(lanes)):
        lane = np.uint32(lanes[i])
        board.on_left[lane], board.on_right[lane] = max(best[i], 0), max(-best[i], 0)
