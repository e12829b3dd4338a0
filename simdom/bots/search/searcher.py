"""Fair search bots: each plays the move that does best, on average, over the hands that it imagines."""

import numpy as np
from numpy.typing import NDArray

from simdom.bots.base import Bot
from simdom.bots.search.hidden_hands import Worlds, imagine
from simdom.bots.search.inference import resample_worlds, weigh_worlds
from simdom.bots.search.options import PLAYERS, aim_for
from simdom.bots.search.rollouts import candidate_moves, offer, try_moves
from simdom.engine.lanes import Words
from simdom.engine.policy import OpeningQuestion, Turn
from simdom.engine.table import Needs
from simdom.rules.model import Rules

_WORLDS_AT_ONCE = 1 << 16
_IMAGINED_PER_KEPT = 6


class Searcher(Bot):
    """Takes all the hands that fit the passes to be equally likely."""

    gathered = True
    needs = Needs.RECORD
    _seconds_per_sample = 1.4e-5

    def __init__(self, samples: int, aim: str, player: str) -> None:
        chosen = PLAYERS[player]
        self.player, self.samples, self.aim = chosen.build(), samples, aim
        self.needs = max(self.needs, self.player.needs)
        self.leans_on = chosen.leans_on
        self.seconds_per_deal = (self._seconds_per_sample + chosen.more_seconds) * samples

    def beyond_its_training(self, rules: Rules) -> list[str]:
        return self.player.beyond_its_training(rules)

    def wants_open(self, question: OpeningQuestion) -> NDArray[np.bool_]:
        return self.player.wants_open(question)

    def wants_redeal(self, question: OpeningQuestion) -> NDArray[np.bool_]:
        return self.player.wants_redeal(question)

    def likely_worlds(self, turn: Turn, lanes: Words) -> Worlds:
        return imagine(turn, lanes, self.samples)

    def narrow(self, turn: Turn) -> None:
        table = turn.table
        moves, aim = candidate_moves(table), aim_for(self.aim, table.setting.rules)
        at_once = _WORLDS_AT_ONCE // self.samples + 1
        for first in range(0, table.size, at_once):
            lanes = np.arange(first, min(first + at_once, table.size), dtype=np.int32)
            likely = self.likely_worlds(turn, lanes)
            worlds, options, worth = try_moves(turn, likely, moves, self.player, [aim])
            cells = (worlds.lanes - first) * moves.shape[1] + options
            totals = np.bincount(cells, worlds.weights * worth[0], len(lanes) * moves.shape[1])
            totals = totals.reshape(len(lanes), -1)
            signs = 1 - 2 * ((table.board.opener[lanes] + turn.number) & 1)
            best = np.where(moves[lanes] != 0, totals * signs[:, None], -np.inf).argmax(axis=1)
            offer(table, lanes, moves[lanes, best])


class Expert(Searcher):
    """Imagines many more hands than it plays out, and keeps those that explain the other players' choices."""

    needs = Needs.HISTORY
    _seconds_per_sample = 9e-5

    def likely_worlds(self, turn: Turn, lanes: Words) -> Worlds:
        imagined = imagine(turn, lanes, self.samples * (_IMAGINED_PER_KEPT if turn.number else 1))
        return resample_worlds(weigh_worlds(turn, imagined), self.samples)
