"""Scores every candidate move, in the lanes that have more than one."""

from typing import Any

from simdom.bots.evaluation.choices import (
    CHOSEN,
    NOT_KEPT,
    STRETCH,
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
from simdom.bots.evaluation.network import Network
from simdom.compiled import Record, unallocating_kernel
from simdom.compiled.arguments import Bundle
from simdom.compiled.matrix import weigh_rows
from simdom.engine.lanes import Words
from simdom.engine.policy import Follower, Turn
from simdom.engine.table import Setting, Table
from simdom.tiles import MOST_MOVES


def _room(setting: Setting) -> tuple[Record, Record, Words]:
    """The choices, the work on a block of them, and its rows of features."""
    work = WORK.new(setting.word)
    return CHOSEN.new(setting.word), work, work.narrow_rows


def best_keeper(table: Table, network: Network, kept: Words = NOT_KEPT, offers: bool = True) -> Follower:
    tools = Bundle((network, *table.workspace(_room), table.flags, kept, offers))
    return Follower(_score, _score, offers, tools, STRETCH)


def score_moves(turn: Turn, network: Network, kept: Words = NOT_KEPT) -> Scored:
    best_keeper(turn.table, network, kept, offers=False).narrow(turn)
    choices = turn.table.workspace(_room)[0]
    return Scored(choices.lanes[: choices.having[0]], choices.having, choices.moves, choices.scores)


@unallocating_kernel
def _score(board: Record, hand: Words, position: int, hand_size: int, lanes_in_use: int, tools: Any) -> None:
    """If it `offers`, only the best move stays on the board. If not, the scores stay in `choices`."""
    network, choices, work, rows, counts, kept, offers = tools
    weights, biases, outputs = network
    features = rows[: weights.shape[1]]
    find_choices(board, counts, lanes_in_use, choices)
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
                weigh_rows(weights, biases, outputs, features, choices.scores[k][start:], in_whole_vectors(n))
                keep_features(features, kept, k, start, n)
    if offers:
        offer_best(board, choices)
