"""Deals between four copies of one network. At each choice, every legal move is played out to the end."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from simdom.bots.adept.bot import Adept, outlook_for
from simdom.bots.adept.move_scores import Outlook, score_moves
from simdom.bots.adept.network import Fitted
from simdom.bots.adept.stakes import stakes_of
from simdom.bots.adept.work import FEATURE_WORDS
from simdom.bots.search.hidden_hands import blocks
from simdom.bots.search.rollouts import offer
from simdom.compiled import Record
from simdom.engine.dealing import Dealer
from simdom.engine.policy import Turn
from simdom.engine.scoring import SHEET, score_deal
from simdom.engine.seating import Seating
from simdom.engine.shuffle import shuffle
from simdom.engine.table import Setting, Table
from simdom.engine.turn_loop import play_out
from simdom.engine.turns import take_turn
from simdom.game.ending import NOBODY
from simdom.rules import Rules
from simdom.tiles import MOST_MOVES, SEATS

SEED = 2 * 10**12  # far from any that a test, a benchmark, a study or another fit uses
DEALS = {"double_six": 6144, "double_nine": 2048}
# Winning a deal often brings the next opening too: this share of a deal's points.
_WORTH_OF_WINNING = 0.12
# Stray moves show it positions that other players, but not itself, would reach.
_STRAY = 0.04


class Choices(NamedTuple):
    stakes: tuple[float, ...]
    features: np.ndarray  # a row for each move, choice by choice
    worth: np.ndarray  # for the mover's team, in standard deviations
    sizes: np.ndarray  # how many moves each choice has


class Learner(Adept):
    def __init__(self, rules: Rules, weights: Fitted) -> None:
        super().__init__()
        self._outlook = outlook_for(rules, weights)

    def outlook(self, rules: Rules) -> Outlook:
        return self._outlook


class Room:
    """Tables that serve round after round, since fresh memory would cost as much as the play."""

    def __init__(self) -> None:
        self._tables: dict[str, tuple[Table, Table, Record]] = {}
        self.features = np.zeros((MOST_MOVES, FEATURE_WORDS, max(DEALS.values())), np.int32)

    def deal(self, rules: Rules, learner: Learner, number: int) -> tuple[Table, Table, Record]:
        """A table with its leads on offer, one for trying moves, and a score sheet."""
        setting, deals = Setting(rules, SEED, number * max(DEALS.values())), DEALS[rules.tile_set]
        if rules.tile_set not in self._tables:
            tables = Table(setting, learner.needs), Table(setting, learner.needs)
            self._tables[rules.tile_set] = *tables, SHEET.new(setting.word)
        table, trial, sheet = self._tables[rules.tile_set]
        for own in (table, trial, trial.spare, trial.spare.spare, table.spare, table.spare.spare):
            own.setting = setting
        board, lanes, table.size = table.board, np.arange(deals), deals
        board.slot[:deals], board.deal[:deals], sheet.deal_bonus[:] = lanes, 1, 0
        dealer = Dealer(table, Seating((learner,) * SEATS))
        shuffle(table)
        dealer.seat_opener(sheet)
        board.deal[:deals], board.first_pass_paid[:deals] = 1 + lanes % 5, lanes // 5 % 2
        return table, trial, sheet


def worth_to_team0(rules: Rules, sheet: Record, n: int) -> np.ndarray:
    winner = sheet.winner[:n]
    won = np.where(winner == NOBODY, 0, 1 - 2 * winner)
    return sheet.points[0, :n] - sheet.points[1, :n] + _WORTH_OF_WINNING * stakes_of(rules).points * won


def play(room: Room, rules: Rules, weights: Fitted, number: int) -> Choices:
    learner, random = Learner(rules, weights), np.random.default_rng([SEED, number])
    (table, trial, sheet), seating = room.deal(rules, learner, number), Seating((learner,) * SEATS)
    found, turn, playing = [], Turn(table, 0), True
    while playing:
        scored = score_moves(turn, learner.outlook(rules), room.features)
        lanes = scored.lanes[: scored.having[0]]
        having = scored.having
        moves = scored.moves
        scores = scored.scores
        sizes = (np.arange(len(lanes))[:, None] < having[:MOST_MOVES]).sum(axis=1)
        columns, starts = np.repeat(np.arange(len(lanes)), sizes), np.cumsum(sizes) - sizes
        options = np.arange(len(columns)) - starts[columns]
        worth = np.empty(len(columns), np.float32)
        for block in blocks(len(columns)):
            trial.copy_all(table, lanes[columns[block]], turn.number)
            offer(trial, slice(trial.size), moves[options[block], columns[block]])
            take_turn(trial, turn.number)
            play_out(trial, seating, turn.number + 1)
            score_deal(trial, sheet)
            mover = trial.board.opener[: trial.size] + turn.number
            worth[block] = worth_to_team0(rules, sheet, trial.size) * (1 - 2 * (mover & 1))
        if len(lanes):
            matters = np.maximum.reduceat(worth, starts) > np.minimum.reduceat(worth, starts)
            kept = matters[columns]
            found.append((room.features[options[kept], :, columns[kept]], worth[kept], sizes[matters]))
            is_move = np.arange(MOST_MOVES)[:, None] < sizes
            best = np.where(is_move, scores[:, : len(lanes)], np.iinfo(np.int32).min).argmax(axis=0)
            chosen = np.where(random.random(len(lanes)) < _STRAY, random.integers(sizes), best)
            offer(table, lanes, moves[chosen, np.arange(len(lanes))])
        playing, turn = take_turn(table, turn.number) > 0, Turn(table, turn.number + 1)
    features, worth, sizes = (np.concatenate(part) for part in zip(*found, strict=True))
    order = random.permutation(len(sizes))
    shuffled, starts = sizes[order], (np.cumsum(sizes) - sizes)[order]
    rows = np.arange(len(worth)) + np.repeat(starts - (np.cumsum(shuffled) - shuffled), shuffled)
    return Choices(
        stakes_of(rules).numbers, features[rows].view(np.uint8), worth[rows] / worth.std(), shuffled
    )


def pieces(choices: Choices, how_many: int) -> list[Choices]:
    edges = np.linspace(0, len(choices.sizes), how_many + 1).astype(int)
    rows = np.concatenate([[0], np.cumsum(choices.sizes)])[edges]
    return [
        Choices(choices.stakes, choices.features[a:b], choices.worth[a:b], choices.sizes[first:last])
        for (a, b), (first, last) in zip(pairwise(rows), pairwise(edges), strict=True)
    ]
