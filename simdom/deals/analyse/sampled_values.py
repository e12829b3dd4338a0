"""What each move is worth to a player who sees only their own hand. Every move meets the same samples."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simdom.bots.search.hidden_hands import blocks, count_layouts, imagine
from simdom.bots.search.inference import weigh_worlds
from simdom.bots.search.options import PLAYERS
from simdom.bots.search.rollouts import candidate_moves, try_moves
from simdom.deals.results.analysis import MoveWorth, SampledResult
from simdom.engine.dealing import Dealer
from simdom.engine.history import log_byte, offer_logged
from simdom.engine.matches import play_dealt
from simdom.engine.policy import Turn
from simdom.engine.scoring import SHEET
from simdom.engine.seating import Seating
from simdom.engine.table import Needs, Setting, Table
from simdom.engine.turns import take_turn
from simdom.game.moves import seen_from
from simdom.game.position import Position
from simdom.results.figures import Interval
from simdom.runs.totals.columns import halves
from simdom.solver.aims import POINTS, RESULT
from simdom.stats.intervals import Z
from simdom.tiles import SEATS, Move

ONE_LANE = np.zeros(1, np.int32)


class SampledMoves(NamedTuple):
    layouts: int  # of the unseen tiles, that fit what the mover knows
    samples: int  # how many of those were played out
    moves: dict[Move, MoveWorth]


def at_the_table(start: Position, moves: Sequence[Move | None], seed: int) -> Turn:
    """The engine, with one lane, after these moves. Nothing is checked."""
    table = Table(Setting(start.rules, seed), Needs.HISTORY)
    board, table.size = table.board, 1
    table.hands[:, 0] = seen_from(start.hands, start.opener)
    table.asleep[0] = table.setting.tile_set.all_tiles ^ sum(start.hands)
    board.scores[:, 0], board.carry[:, 0] = start.scores, start.carry
    board.opener[0] = board.due[0] = start.opener
    board.deal[0], board.first_pass_paid[0] = start.deal, start.first_pass_paid
    board.unplayed[0], board.on_left[0] = table.setting.tile_set.all_tiles, table.hands[0, 0]
    for number, move in enumerate(moves):
        offer_logged(board, np.array([log_byte(move)], np.uint8), 1)
        take_turn(table, number)
    return Turn(table, len(moves))


def sampled_values(turn: Turn, position: Position, asked: SampledResult) -> SampledMoves:
    """For the mover's team. The hidden hands are imagined and weighed as the expert bot does."""
    player, samples, moves = PLAYERS[asked.player].build(), asked.effort, candidate_moves(turn.table)
    worlds = weigh_worlds(turn, imagine(turn, ONE_LANE, samples))
    tried = try_moves(turn, worlds, moves, player, [POINTS, RESULT])
    points, results = tried.worth.reshape(2, len(worlds.weights), -1) * (-1 if position.seat % 2 else 1)
    layouts = int(count_layouts(turn, ONE_LANE)[0])
    weights, is_all = worlds.weights / worlds.weights.sum(), layouts <= samples
    best, rows = points[:, np.argmax(weights @ points)], {}
    for move in position.legal:
        k = moves[0].tolist().index(position.signed(move))
        own, loss = (_mean(values, weights, is_all) for values in (points[:, k], best - points[:, k]))
        share = _share((results[:, k] + 1) / 2, weights, is_all)
        figures = _with_bounds("points", own) | _with_bounds("share", share) | _with_bounds("loss", loss)
        rows[move] = MoveWorth(move=str(move), **figures)
    return SampledMoves(layouts, len(weights), rows)


def _with_bounds(name: str, interval: Interval) -> dict[str, float]:
    return {name: interval.value, f"{name}_low": interval.low, f"{name}_high": interval.high}


def keeping_share(turn: Turn, asked: SampledResult) -> Interval:
    """The share of first deals that a hand wins if it is kept, in the same samples as its leads met.

    The rules choose the opener. A fresh shuffle favours neither team, so a redeal is worth a half.
    """
    hands, setting = imagine(turn, ONE_LANE, asked.effort).hidden, turn.table.setting
    player = PLAYERS[asked.player].build()
    table, sheet, found = Table(setting, player.needs), SHEET.new(setting.word), []
    dealer = Dealer(table, Seating((player,) * SEATS))
    for block in blocks(hands.shape[1]):
        n = table.size = hands[:, block].shape[1]
        table.hidden[:, :n] = hands[:, block]
        table.board.slot[:n], table.board.deal[:n] = np.arange(block.start, block.start + n), 1
        table.board.first_pass_paid[:n] = 0
        play_dealt(dealer, sheet)
        found.append(halves(sheet.winner[:n], 0) / 2)
    shares = np.concatenate(found)
    return _share(shares, np.full(len(shares), 1 / len(shares)), False)


def _mean(values: NDArray[Any], weights: NDArray[np.float64], is_exact: bool) -> Interval:
    """A weighted mean with its 95% interval, which has no width if every layout was played."""
    mean = float((weights * values).sum())
    margin = 0.0 if is_exact else Z * float(np.sqrt(((weights * (values - mean)) ** 2).sum()))
    return Interval(round(mean, 6), round(mean - margin, 6), round(mean + margin, 6))


def _share(values: NDArray[Any], weights: NDArray[np.float64], is_exact: bool) -> Interval:
    mean = _mean(values, weights, is_exact)
    return Interval(mean.value, max(mean.low, 0), min(mean.high, 1))
