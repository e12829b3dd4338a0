"""Lets a plain Python function play: the adapter between one decision and many lanes."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simdom.bots.base import Bot, BotError, Reads
from simdom.bots.code_digest import digest
from simdom.bots.view import View
from simdom.engine.policy import OpeningQuestion, Turn
from simdom.engine.table import Needs, Setting
from simdom.errors import USERS_ERRORS, SimdomError, quote, raised
from simdom.game.moves import moves_of
from simdom.tiles import SEATS, TILE_SETS, TILES, Move

Chooser = Callable[[View, np.random.Generator], Move]
Opinion = Callable[[View], object]

_PIPS = {suit: pip for tile_set in TILE_SETS.values() for pip, suit in enumerate(tile_set.suits)}
_BITS = {tile: 1 << tile.number for tile in TILES}


class PlainBot(Bot):
    """Asks `choose(view, rng)` at each decision with more than one legal move."""

    needs = Needs.HISTORY
    reads = Reads.RULES | Reads.SCORE
    gathered = in_python = True
    seconds_per_deal = 2e-4

    def __init__(
        self,
        choose: Chooser,
        name: str,
        wants_open: Opinion | None = None,
        wants_redeal: Opinion | None = None,
    ) -> None:
        for role, function in (("A bot", choose), ("wants_open", wants_open), ("wants_redeal", wants_redeal)):
            if not callable(function) and (function is not None or role == "A bot"):
                raise SimdomError(f"{role} must be a function, not {quote(function)}.")
        self.choose, self.name, self._wants_open, self._wants_redeal = choose, name, wants_open, wants_redeal
        self.code = digest(choose, wants_open, wants_redeal)

    def __call__(self, view: View, rng: np.random.Generator) -> Move:
        return self.choose(view, rng)

    def made_of(self) -> tuple[object, ...]:
        return self.choose, self._wants_open, self._wants_redeal

    def narrow(self, turn: Turn) -> None:
        table, board, length = turn.table, turn.table.board, turn.number
        setting, n = table.setting, table.size
        rng = _DecisionRng(setting, length)
        logs = table.history[:length, :n].T.tobytes()
        rows = board.on_left, board.on_right, board.left, board.right, turn.hand, board.opener
        columns = (row[:n].tolist() for row in (*rows, board.slot, board.deal, *board.scores))
        chosen: tuple[list[int], list[int]] = [0] * n, [0] * n
        for i, lane in enumerate(zip(*columns, strict=True)):
            on_left, on_right, left, right, hand, opener, slot, deal, score0, score1 = lane
            ends = (_PIPS[left], _PIPS[right]) if length else None
            legal, log = moves_of(on_left, on_right, ends), logs[i * length : (i + 1) * length]
            view = View((opener + length) % SEATS, hand, ends, legal, log, (score0, score1), setting.rules)
            try:
                move = self.choose(view, rng.at(setting.first_match + slot, deal))
            except USERS_ERRORS as error:
                raise self._failure(raised(error), view, setting, slot, deal) from error
            if not isinstance(move, tuple) or move not in legal:
                fault = f"played {quote(repr(move))}, which is not one of view.legal: {list(legal)}"
                raise self._failure(fault, view, setting, slot, deal)
            chosen[1 if ends and move[1] != ends[0] else 0][i] = _BITS[move[0]]
        board.on_left[:n], board.on_right[:n] = chosen

    def wants_open(self, question: OpeningQuestion) -> NDArray[np.bool_]:
        return self._answer(self._wants_open, question) if self._wants_open else super().wants_open(question)

    def wants_redeal(self, question: OpeningQuestion) -> NDArray[np.bool_]:
        opinion = self._wants_redeal
        return self._answer(opinion, question) if opinion else super().wants_redeal(question)

    def _answer(self, opinion: Opinion, question: OpeningQuestion) -> NDArray[np.bool_]:
        rows = question.seats, question.hands, question.slots, question.deals, *question.scores
        answers, rules = [], question.setting.rules
        for seat, hand, slot, deal, score0, score1 in zip(*(row.tolist() for row in rows), strict=True):
            view = View(seat, hand, None, moves_of(hand, 0, None), b"", (score0, score1), rules)
            try:
                answers.append(bool(opinion(view)))
            except USERS_ERRORS as error:
                raise self._failure(raised(error), view, question.setting, slot, deal) from error
        return np.array(answers, bool)

    def _failure(self, fault: str, view: View, setting: Setting, slot: int, deal: int) -> BotError:
        return BotError.at(self.name, fault, setting.first_match + slot, deal, len(view.history), repr(view))


def name_of(function: object) -> str:
    if isinstance(function, Bot):
        return function.name
    return getattr(function, "__name__", type(function).__name__)


class _DecisionRng:
    """One generator, rewound for each decision: a new one would take ten times as long."""

    def __init__(self, setting: Setting, turn: int) -> None:
        seed, self._most_turns = setting.seed, setting.tile_set.most_turns
        self._bits, self._turn = np.random.Philox(key=seed), turn
        self._generator = np.random.Generator(self._bits)
        self._counter = [0, 0, 0, 0]
        # NumPy reads lists faster than its own arrays here.
        lists = {"state": {"counter": self._counter, "key": [seed, 0]}, "buffer": [0, 0, 0, 0]}
        self._state: Any = {**self._bits.state, **lists}

    def at(self, match: int, deal: int) -> np.random.Generator:
        self._counter[2:] = deal * self._most_turns + self._turn, match
        self._bits.state = self._state
        return self._generator
