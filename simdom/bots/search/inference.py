"""Weighs imagined hands by how well they explain the choices that the other players made."""

import numpy as np
from numpy.typing import NDArray

from simdom.bots.evaluation.move_scores import score_moves
from simdom.bots.evaluation.network import NAT, network_named
from simdom.bots.search.hidden_hands import Imagination, Worlds, blocks
from simdom.compiled import Record, kernel, tile_kernel
from simdom.engine.history import PASS, offer_logged
from simdom.engine.lanes import Words
from simdom.engine.policy import Turn
from simdom.engine.table import Setting, Table
from simdom.engine.turns import take_turn
from simdom.game.moves import has, weigh
from simdom.game.opening import opening_tile
from simdom.tiles import MOST_MOVES, SEATS, Mask

# Nobody's style is known. A player either weighs moves much as the network does, or sheds heavy tiles;
# either way some moves are careless. The play seen decides between the two, player by player.
_SKILLED, _HEAVY = range(2)
_PARTNERS_STYLE, _OPPONENTS_STYLE = (0.95, 0.05), (0.7, 0.3)
_CARELESS = 0.06
_SOFTNESS = 1.5
_STEP = NAT // 16
# How likely a move is beside the best one, by how many steps lower it scores. They are whole numbers, to be
# the same on any machine.
_ODDS = np.rint(1e6 * np.exp(-np.arange(512) * _STEP / (NAT * _SOFTNESS)))


def weigh_worlds(turn: Turn, worlds: Worlds) -> Worlds:
    network, forced_leads = network_named("expert"), _leads_that_may_be_forced(turn.table.setting)
    imagination, weights = turn.table.workspace(Imagination), np.ones(len(worlds.lanes))
    for block in blocks(len(weights)):
        part = worlds.only(block)
        table, likely = imagination.load(turn, part), np.ones((SEATS, 2, len(part.lanes)))
        _rewind(table)
        for number in range(turn.number):
            logged = turn.table.history[number][part.lanes]
            is_evidence = number % SEATS != turn.position and (logged != PASS).any()
            scored = score_moves(Turn(table, number), network) if is_evidence else None
            offer_logged(table.board, logged, table.size)
            if scored:
                _explain(table.board, *scored, forced_leads, _ODDS, likely[number % SEATS])
            take_turn(table, number)
        for position in range(SEATS):
            skilled, heavy = _PARTNERS_STYLE if position ^ turn.position == 2 else _OPPONENTS_STYLE
            weights[block] *= skilled * likely[position, _SKILLED] + heavy * likely[position, _HEAVY]
    return worlds._replace(weights=weights)


def _leads_that_may_be_forced(setting: Setting) -> Mask:
    tiles = setting.tile_set
    any_asleep = tiles.asleep(setting.rules.hand_size)
    return tiles.doubles if any_asleep else opening_tile(setting.codes, tiles.all_tiles)


def _rewind(table: Table) -> None:
    board, n = table.board, table.size
    table.hands[:, :n] |= board.played[:, :n]
    table.record[:, : table.size] = 0
    board.on_left[:n], board.unplayed[:n] = table.hands[0, :n], table.setting.tile_set.all_tiles
    board.on_right[:n] = board.left[:n] = board.right[:n] = 0


@tile_kernel
def _explain(
    board: Record, lanes: Words, having: Words, moves: Words, scores: Words, forced_leads: Mask,
    odds: NDArray[np.float64], likely: NDArray[np.float64],
) -> None:  # fmt: skip
    """Multiply in the chance, in each style, of the one move that the board now offers."""
    options = MOST_MOVES
    for i, lane in enumerate(lanes):
        while i >= having[options - 1]:
            options -= 1
        played = board.on_left[lane] - board.on_right[lane]
        if board.left[lane] == 0 and has(played, forced_leads):
            continue
        top, heaviest = scores[0, i], 0
        for k in range(options):
            top, heaviest = max(top, scores[k, i]), max(heaviest, weigh(abs(moves[k, i])))
        own, total, heavy_options = 0.0, 0.0, 0
        for k in range(options):
            chance = odds[min((top - scores[k, i]) // _STEP, len(odds) - 1)]
            own, total = own + chance * (moves[k, i] == played), total + chance
            heavy_options += weigh(abs(moves[k, i])) == heaviest
        by_weight = (weigh(abs(played)) == heaviest) / heavy_options
        likely[_SKILLED, lane] *= _CARELESS / options + (1 - _CARELESS) * own / total
        likely[_HEAVY, lane] *= _CARELESS / options + (1 - _CARELESS) * by_weight


def resample_worlds(worlds: Worlds, most: int) -> Worlds:
    """No more than `most` worlds for each lane, taken at even steps through their weights."""
    weights = worlds.weights.copy()
    _resample(weights, np.append(np.flatnonzero(worlds.numbers == 0), len(weights)), most)
    return worlds._replace(weights=weights).only(weights > 0)


@kernel
def _resample(weights: NDArray[np.float64], starts: NDArray[np.int64], most: int) -> None:
    for lane in range(len(starts) - 1):
        own = weights[starts[lane] : starts[lane + 1]]
        if len(own) > most:
            scale, reached = most / own.sum(), 0.5
            for k in range(len(own)):
                before, reached = reached, reached + own[k] * scale
                own[k] = int(reached) - int(before)
