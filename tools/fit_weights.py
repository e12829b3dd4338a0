"""Fits a network of simdom/bots/evaluation/weights: `python -m tools.fit_weights NAME`.

It is policy iteration. The current network plays deals, against itself and against `heavy`. At each of its
choices every legal move is played out to the end, and the weights move toward those that did better.
"""

import json
import sys
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from simdom.bots.evaluation.evaluator import Evaluator
from simdom.bots.evaluation.features import BASIC_FEATURES, FEATURES, LARGEST_FEATURE
from simdom.bots.evaluation.move_scores import score_moves
from simdom.bots.evaluation.network import NAT, WEIGHTS, Network
from simdom.bots.lineup import resolve_bot
from simdom.bots.search.rollouts import offer
from simdom.engine.dealing import Dealer
from simdom.engine.policy import Turn
from simdom.engine.scoring import SHEET, score_deal
from simdom.engine.seating import Seating
from simdom.engine.shuffle import shuffle
from simdom.engine.table import Needs, Setting, Table
from simdom.engine.turn_loop import play_out
from simdom.engine.turns import take_turn
from simdom.game.ending import NOBODY
from simdom.rules import Rules
from simdom.tiles import MOST_MOVES

SEED = 10**12  # far from any that a benchmark or a study uses
DEALS = BATCH = 8192  # deals in a round, and choices in a step
PIP_WORTH = 1 / 400  # of a point, where winning the deal is worth 1
TEMPERATURE = 0.01  # keeps some chance on every move, so that its worth goes on being learnt
WEIGHT_SCALE = 64


class Plan(NamedTuple):
    units: int
    features: int
    rounds: int


PLANS = {"tuned": Plan(8, BASIC_FEATURES, 1200), "expert": Plan(48, len(FEATURES), 1500)}


class Choices(NamedTuple):
    features: np.ndarray  # a row for each move, choice by choice
    worth: np.ndarray
    sizes: np.ndarray  # how many moves each choice has


def play(network: Network, number: int) -> Choices:
    """One table of deals. The kinds of opening and of opponent take turns."""
    rules = Rules(first_opener=("draw", "double_six")[number // 2 % 2])
    learner = Evaluator(network)
    lineup = (learner, resolve_bot("heavy") if number % 2 else learner) * 2
    table, seating = Table(Setting(rules, SEED, number * DEALS), Needs.RECORD), Seating(lineup)
    table.size, table.board.slot[:DEALS], table.board.deal[:DEALS] = DEALS, np.arange(DEALS), 1
    dealer, sheet, trial = Dealer(table, seating), SHEET.new(), Table(table.setting, table.needs)
    shuffle(table)
    dealer.seat_opener(sheet)
    found, turn, playing = [], Turn(table, 0), True
    rows = np.zeros((MOST_MOVES, network.weights.shape[1], DEALS), np.int32)
    while playing:
        lanes, having, moves, _ = score_moves(turn, network, rows)
        teams = (table.board.opener[lanes] + turn.number) & 1
        features = np.zeros((len(lanes), MOST_MOVES, network.weights.shape[1]), np.int8)
        worth = np.full((len(lanes), MOST_MOVES), np.nan, np.float32)
        for k, n in enumerate(np.trim_zeros(having[:MOST_MOVES])):
            features[:n, k] = rows[k, :, :n].T
            at = np.flatnonzero((teams[:n] == 0) | (lineup[1] is learner))
            trial.copy_all(table, lanes[at], turn.number)
            offer(trial, slice(trial.size), moves[k, at])
            take_turn(trial, turn.number)
            play_out(trial, seating, turn.number + 1)
            score_deal(trial, sheet)
            winner, points = sheet.winner[: trial.size], sheet.points[:, : trial.size]
            for_team0 = (winner == 0) + (winner == NOBODY) / 2 + PIP_WORTH * (points[0] - points[1])
            worth[at, k] = np.where(teams[at], -for_team0, for_team0)
        telling = np.fmax.reduce(worth, axis=1) > np.fmin.reduce(worth, axis=1)
        found.append((features[telling], worth[telling]))
        seating.narrow(turn)
        playing, turn = take_turn(table, turn.number) > 0, Turn(table, turn.number + 1)
    features, worth = (np.concatenate(part) for part in zip(*found, strict=True))
    order = np.random.default_rng(number).permutation(len(worth))
    features, worth = features[order], worth[order]
    is_move = ~np.isnan(worth)
    return Choices(features[is_move], worth[is_move], is_move.sum(axis=1))


def batches(choices: Choices) -> Iterator[Choices]:
    ends = np.concatenate([[0], np.cumsum(choices.sizes)])
    for first in range(0, len(choices.sizes) - BATCH // 2, BATCH):
        sizes = choices.sizes[first : first + BATCH]
        moves = slice(ends[first], ends[first + len(sizes)])
        yield Choices(choices.features[moves], choices.worth[moves], sizes)


class Fit:
    """The network in floating point, on standardised features, and Adam's memory of its gradients."""

    def __init__(self, plan: Plan) -> None:
        shape = plan.units, plan.features
        blank = Network.rounded(np.zeros(shape), *np.zeros((2, plan.units)))
        sample, random = play(blank, 0).features, np.random.default_rng(SEED)
        self.mean, self.spread = sample.mean(0, np.float32), np.maximum(sample.std(0, np.float32), 0.3)
        starts = random.normal(0, 0.1, shape), np.full(plan.units, 0.5), np.resize([0.3, -0.3], plan.units)
        self.parts = [start.astype(np.float32) for start in starts]
        self.momentum, self.power = ([np.zeros_like(part) for part in self.parts] for _ in range(2))

    def learn(self, batch: Choices, rate: float) -> None:
        weights, biases, outputs = self.parts
        x = (batch.features - self.mean) / self.spread
        sums = np.maximum(x @ weights.T + biases, 0)
        starts = np.cumsum(batch.sizes) - batch.sizes

        def by_choice(reduce: np.ufunc, values: np.ndarray) -> np.ndarray:
            return np.repeat(reduce.reduceat(values, starts), batch.sizes)

        scores = sums @ outputs
        scores -= by_choice(np.maximum, scores)
        chances = np.exp(scores) / by_choice(np.add, np.exp(scores))
        worth = batch.worth - TEMPERATURE * scores
        by_score = chances * (worth - by_choice(np.add, chances * worth))
        by_sum = by_score[:, None] * outputs * (sums > 0)
        gradients = by_sum.T @ x, by_sum.sum(0), by_score @ sums
        for part, gradient, momentum, power in zip(
            self.parts, gradients, self.momentum, self.power, strict=True
        ):
            momentum += 0.1 * (gradient - momentum)
            power += 0.01 * (gradient**2 - power)
            part += rate * (momentum / (np.sqrt(power) + 1e-6) - 0.003 * part)

    def network(self) -> Network:
        """Each unit is scaled so that its sum cannot leave 16 bits."""
        weights, biases, outputs = self.parts
        weights = weights / self.spread
        biases = biases - weights @ self.mean
        scales = np.minimum(
            30_000 / (np.abs(weights).sum(1) * LARGEST_FEATURE + np.abs(biases)), WEIGHT_SCALE
        )
        return Network.rounded(weights * scales[:, None], biases * scales, outputs * NAT / scales)


def fit(plan: Plan) -> Network:
    fitting = Fit(plan)
    for number in range(plan.rounds):
        for batch in batches(play(fitting.network(), number)):
            fitting.learn(batch, 0.02 * (1 - number / plan.rounds))
    return fitting.network()


def save(name: str, network: Network) -> None:
    """A line for each feature, with its weight in each unit."""
    rows = zip(FEATURES, network.weights.T.tolist(), strict=False)
    weights = ",\n".join(f"  {json.dumps(feature)}: {row}" for feature, row in rows)
    rest = f'"biases": {network.biases.tolist()},\n"outputs": {network.outputs.tolist()}'
    (WEIGHTS / f"{name}.json").write_text(f'{{"weights": {{\n{weights}}},\n{rest}}}\n', "utf-8")


if __name__ == "__main__":
    save(sys.argv[1], fit(PLANS[sys.argv[1]]))
