"""Scores every candidate move, in the lanes that have more than one."""

from typing import Any

import numpy as np

from simdom.bots.evaluation.choices import (
    CHOSEN,
    NOT_KEPT,
    Scored,
    find_choices,
    in_whole_vectors,
    keep_features,
    offer_best,
)
from simdom.bots.evaluation.features import (
    BASIC_FEATURES,
    BLOCK,
    WORK,
    describe_deeply,
    describe_next,
    gather_basic,
    gather_deep,
)
from simdom.bots.evaluation.network import Network, weigh_features
from simdom.compiled import Record, unallocating_kernel
from simdom.compiled.matrix import LANES_AT_ONCE, SUMS_AT_ONCE
from simdom.compiled.records import Bundle
from simdom.engine.lanes import Words, new_rows
from simdom.engine.policy import Follower, Turn
from simdom.engine.table import Setting
from simdom.tiles import MOST_MOVES

_STRETCH = 4096  # lanes whose board stays in the cache from finding their choices to offering the best


def _room(setting: Setting) -> tuple[Record, Record, Words, Words]:
    """The choices, the work on a block of them, its rows of features, and a network's sums."""
    work = WORK.new(setting.word)
    return CHOSEN.new(setting.word), work, work.narrow_rows, np.empty((SUMS_AT_ONCE, LANES_AT_ONCE), np.int32)


def score_moves(turn: Turn, network: Network, kept: Words = NOT_KEPT) -> Scored:
    table, room = turn.table, turn.table.workspace(_room)
    choices, hand_size = room[0], table.setting.rules.hand_size
    find_choices(table.board, table.flags, 0, table.size, choices)
    _score(table.board, turn.hand, turn.position, hand_size, network, *room, kept)
    return Scored(choices.lanes[: choices.having[0]], choices.having, choices.moves, choices.scores)


def best_keeper(network: Network, setting: Setting) -> Follower:
    return Follower(_keep_best, Bundle((network, *_room(setting), NOT_KEPT, new_rows(1)[0])), _STRETCH)


@unallocating_kernel
def _score(
    board: Record, hand: Words, position: int, hand_size: int, network: Network,
    choices: Record, work: Record, rows: Words, sums: Words, kept: Words,
) -> None:  # fmt: skip
    features = rows[: network.weights.shape[1]]
    for start in range(0, choices.having[0], BLOCK):
        lanes = choices.lanes[start : min(start + BLOCK, choices.having[0])]
        gather_basic(board, hand, position, hand_size, lanes, work)
        if len(features) > BASIC_FEATURES:
            gather_deep(board, position, hand_size, lanes, work)
        for k in range(MOST_MOVES):
            n = min(choices.having[k] - start, BLOCK)
            if n > 0:
                describe_next(work, choices.moves[k][start:], in_whole_vectors(n))
                if len(features) > BASIC_FEATURES:
                    describe_deeply(work, in_whole_vectors(n))
                weigh_features(network, features, sums, choices.scores[k][start:], in_whole_vectors(n))
                keep_features(features, kept, k, start, n)


@unallocating_kernel
def _keep_best(board: Record, hand: Words, position: int, hand_size: int, n: int, tools: Any) -> None:
    network, choices, work, rows, sums, kept, counts = tools
    for start in range(0, n, _STRETCH):
        find_choices(board, counts, start, min(start + _STRETCH, n), choices)
        _score(board, hand, position, hand_size, network, choices, work, rows, sums, kept)
        offer_best(board, choices)
