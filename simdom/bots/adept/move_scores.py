"""Scores every candidate move with adept's network, in the lanes that have more than one."""

from typing import Any, NamedTuple

from simdom.bots.adept.beliefs import form_beliefs
from simdom.bots.adept.move_features import describe_next_move
from simdom.bots.adept.network import ByteNetwork
from simdom.bots.adept.work import BLOCK, MOST_HIDDEN_WORDS, WORK, gather_decisions
from simdom.bots.evaluation.choices import (
    CHOSEN,
    NOT_KEPT,
    STRETCH,
    find_choices,
    in_whole_vectors,
    keep_features,
    offer_best,
)
from simdom.compiled import Record, add, each, inlined, stage, unallocating_kernel
from simdom.compiled.arguments import Bundle
from simdom.compiled.byte_layer import BYTES, LANES_AT_ONCE, four_units
from simdom.engine.lanes import Words
from simdom.engine.policy import Follower, Turn
from simdom.engine.table import Setting, Table
from simdom.game.codes import Codes
from simdom.tiles import MOST_MOVES


class Outlook(NamedTuple):
    """All that adept takes from the rules."""

    network: ByteNetwork
    rules: Codes
    prizes: Words  # a word of features for each deal's number, before and after the first pass is paid


def _room(setting: Setting) -> tuple[Record, Record]:
    return CHOSEN.new(setting.word), WORK.new(setting.word)


def best_keeper(table: Table, outlook: Outlook, kept: Words = NOT_KEPT, offers: bool = True) -> Follower:
    tools = Bundle((outlook, *table.workspace(_room), table.flags, kept, offers))
    return Follower(_score, _score, offers, tools, STRETCH)


def score_moves(turn: Turn, outlook: Outlook, kept: Words = NOT_KEPT) -> Record:
    best_keeper(turn.table, outlook, kept, offers=False).narrow(turn)
    return turn.table.workspace(_room)[0]


@unallocating_kernel
def _score(board: Record, hand: Words, position: int, hand_size: int, lanes_in_use: int, tools: Any) -> None:
    """If it `offers`, only the best move stays on the board. If not, the scores stay in `choices`."""
    (network, rules, prizes), choices, work, counts, kept, offers = tools
    find_choices(board, counts, lanes_in_use, choices)
    for start in range(0, choices.having[0], BLOCK):
        lanes = choices.lanes[start : min(start + BLOCK, choices.having[0])]
        gather_decisions(board, hand, position, lanes, work)
        for k, lane in enumerate(lanes[: len(lanes) if prizes.size > 1 else 0]):
            deal = min(board.deal[lane], len(prizes)) - 1
            work.prizes[k] = prizes[deal, board.first_pass_paid[lane]]
        for k in range(BLOCK if prizes.size == 1 else 0):
            work.prizes[k] = 0
        form_beliefs(work, rules, in_whole_vectors(len(lanes)))
        for k in range(MOST_MOVES):
            n = min(choices.having[k] - start, BLOCK)
            if n > 0:
                describe_next_move(rules, work, choices.moves[k][start:], k == 0, in_whole_vectors(n))
                _weigh(
                    network,
                    work.features,
                    work.hidden,
                    choices.scores[k][start:],
                    in_whole_vectors(n),
                )
                keep_features(work.features, kept, k, start, n)
    if offers:
        offer_best(board, choices)


@stage
def _weigh(network: ByteNetwork, features: Words, hidden: Words, scores: Words, n: int) -> None:
    first, second = hidden[: len(network.first) // BYTES], hidden[MOST_HIDDEN_WORDS:]
    for lane in range(0, n, LANES_AT_ONCE):
        for unit in range(0, len(network.first), BYTES):
            four_units(network.first, unit, features, lane, first)
        for unit in range(0, len(network.second), BYTES):
            four_units(network.second, unit, first, lane, second)
    for i in each(n):
        scores[i] = 0
    for row in range(len(network.second) // BYTES):
        a, b, c, d = network.outputs[BYTES * row : BYTES * (row + 1)]
        for i in each(n):
            units = second[row, i]
            for_low, for_high = _two_units(units, a, b), _two_units(units >> 16, c, d)
            scores[i] = add(scores[i], add(for_low, for_high))


@inlined
def _two_units(units: int, first: int, second: int) -> int:
    return first * (units & 0xFF) + second * (units >> 8 & 0xFF)
