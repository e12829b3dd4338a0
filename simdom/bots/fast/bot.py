"""The bot that keeps the moves that a user's function scores highest, and lets another choose among them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from simdom.bots.base import Bot, BotError, Reads
from simdom.bots.code_digest import digest
from simdom.bots.fast.decisions import Decisions, best_candidates
from simdom.bots.fast.move_arrays import MoveArrays
from simdom.bots.fast.scorer import ScoreError, ScoreFunction, Scorer
from simdom.bots.view import spell_position
from simdom.engine.policy import OpeningQuestion, Turn
from simdom.engine.seating import Seating
from simdom.engine.table import Needs, Setting
from simdom.errors import SimdomError, quote
from simdom.game.moves import pip_of
from simdom.rules.model import Rules
from simdom.tiles import SEATS


class FastBot(Bot):
    gathered = in_python = True

    def __init__(self, function: ScoreFunction, name: str, then: Bot) -> None:
        self.function, self.name, self.then = function, name, then
        # Seated as at any table, `then` plays as it does alone, and is not asked where one move is left.
        self._tie_break = Seating([then] * SEATS)
        self.needs = max(Needs.RECORD, then.needs)
        self.reads, self.revision = Reads.RULES | Reads.SCORE | then.reads, then.revision
        self.seconds_per_deal = 1e-6 + then.seconds_per_deal
        self.mistake_word = then.mistake_word + then.makes_mistakes
        self.code = digest(function, then.code or then.name)

    def __call__(self, moves: MoveArrays) -> Any:
        return self.function(moves)

    def beyond_its_training(self, rules: Rules) -> list[str]:
        return self.then.beyond_its_training(rules)

    def made_of(self) -> tuple[object, ...]:
        return self.function, self.then.made_of() if self.then.code else self.then.name

    def narrow(self, turn: Turn) -> None:
        table = turn.table
        scorer, decisions = Scorer(self.function, table.setting.rules), Decisions.at(turn)
        try:
            moves, scores = scorer.score(decisions)
            if self._is_first_batch(turn) and not scorer.is_same_alone(decisions, scores):
                raise ScoreError(
                    "gave a move one score in a batch and another alone, so no run could be repeated.\n"
                    "Score each move from its own entries: no mean, max or sort over the batch, and no "
                    "random numbers."
                )
        except ScoreError as error:
            raise self._failure(error, scorer, decisions, turn) from error.__cause__
        table.candidates[:, : table.size] = best_candidates(decisions, moves, scores)
        self._tie_break.narrow(turn)

    def wants_open(self, question: OpeningQuestion) -> NDArray[np.bool_]:
        return self.then.wants_open(question)

    def wants_redeal(self, question: OpeningQuestion) -> NDArray[np.bool_]:
        return self.then.wants_redeal(question)

    def _is_first_batch(self, turn: Turn) -> bool:
        """For this turn's number, at this table. Leads alone would leave most of a function untried."""
        met = turn.table.workspace(_turns_met)
        is_first = (self, turn.number) not in met
        met.add((self, turn.number))
        return is_first

    def _failure(self, error: ScoreError, scorer: Scorer, decisions: Decisions, turn: Turn) -> SimdomError:
        if not (found := scorer.lone_failure(decisions)):
            return SimdomError(f"The bot {quote(self.name)} {error}")
        (lane, error), board = found, turn.table.board
        match, deal = turn.table.setting.first_match + int(board.slot[lane]), int(board.deal[lane])
        return BotError.at(self.name, str(error), match, deal, turn.number, _position(decisions, lane))


def _turns_met(_setting: Setting) -> set[tuple[FastBot, int]]:
    return set()


def _position(decisions: Decisions, column: int) -> str:
    left, right = decisions.ends[:, column].tolist()
    ends = (pip_of(left), pip_of(right)) if left else None
    return spell_position(int(decisions.seat[column]), int(decisions.hand[column]), ends)
