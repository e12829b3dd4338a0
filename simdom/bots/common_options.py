"""Options that any bot takes: mistakes, a fixed way to lead, and a fixed attitude to the partner's suit."""

from collections.abc import Hashable, Mapping
from copy import copy
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simdom.bots import preferences as advice
from simdom.bots.base import Bot, Option, choice_option
from simdom.bots.code_digest import digest
from simdom.bots.strategy import Strategy
from simdom.compiled import Record, pick, tile_kernel, word
from simdom.engine.lanes import Words, new_rows
from simdom.engine.policy import OpeningQuestion, Turn
from simdom.engine.randomness import Purpose
from simdom.engine.table import Needs, Setting
from simdom.numbers import fraction
from simdom.rules.model import Rules

LEADS = {
    "suit": Strategy([advice.own_strong_suit, advice.doubles, advice.heaviest]),
    "double": Strategy([advice.doubles, advice.heaviest]),
    "heaviest": Strategy([advice.heaviest]),
    "lone": Strategy([advice.lone_suit]),
    "random": Strategy([]),
}
_SUPPORT = {"always": Strategy([advice.partners_suit]), "never": Strategy([advice.against_partners_suit])}
COMMON_OPTIONS = {
    "mistakes": Option(0.0, partial(fraction, high=1), "the chance that a move is picked at random instead"),
    "lead": choice_option(
        ("own", *LEADS),
        "lead the strongest suit (with its double), the highest double, the heaviest tile, "
        "the only tile of a suit, or any tile",
    ),
    "support": choice_option(
        ("own", *_SUPPORT), "whether to leave open the suit that the partner first showed"
    ),
}
_CHANCE_BITS = 30
_WORDS_DRAWN = 4


def spell_options(values: Mapping[str, object]) -> str:
    return "".join(f":{key}={value}" for key, value in values.items())


def with_options(bot: Bot, options: Mapping[str, Any]) -> Bot:
    if not options:
        return bot
    changed = _WithOptions(bot, **options)
    changed.name = bot.name + spell_options(options)
    return changed


class _WithOptions(Bot):
    def __init__(self, bot: Bot, mistakes: float = 0, lead: str = "own", support: str = "own") -> None:
        self._bot, self._lead, self._support = bot, LEADS.get(lead), _SUPPORT.get(support)
        self._mistake_odds = round(mistakes * (1 << _CHANCE_BITS))
        self.makes_mistakes, self.mistake_word = bot.makes_mistakes or mistakes > 0, bot.mistake_word
        self.needs = max(bot.needs, Needs.RECORD if self._support else Needs.NOTHING)
        self.gathered, self.in_python = bot.gathered, bot.in_python
        self.reads, self.revision, self._options = bot.reads, bot.revision, (mistakes, lead, support)
        self.code = bot.code and digest(bot.code, *self._options)
        self.double_nine_cost = bot.double_nine_cost
        self.seconds_per_deal = bot.seconds_per_deal + Bot.seconds_per_deal

    def sight(self, rules: Rules) -> Hashable:
        return self._bot.sight(rules)

    def holding(self, rules: Rules) -> Bot:
        held = copy(self)
        held._bot = self._bot.holding(rules)
        return held

    def beyond_its_training(self, rules: Rules) -> list[str]:
        return self._bot.beyond_its_training(rules)

    def made_of(self) -> tuple[object, ...]:
        return *self._bot.made_of(), *self._options

    def narrow(self, turn: Turn) -> None:
        table, own = turn.table, self.mistake_word % _WORDS_DRAWN
        if self._mistake_odds:
            offered, random = table.workspace(_room)
            offered[own, :, : table.size] = table.candidates[:, : table.size]
        if turn.number and self._support:
            self._support.narrow(turn)
        (self._lead if self._lead and not turn.number else self._bot).narrow(turn)
        if self._mistake_odds:
            table.draw(Purpose.MISTAKE, turn.number, random)
            _make_mistakes(table.board, offered[own], random[own], self._mistake_odds, table.size)

    def wants_open(self, question: OpeningQuestion) -> NDArray[np.bool_]:
        return self._bot.wants_open(question)

    def wants_redeal(self, question: OpeningQuestion) -> NDArray[np.bool_]:
        return self._bot.wants_redeal(question)


def _room(setting: Setting) -> tuple[Words, Words]:
    """The moves on offer, with a copy for each `mistake_word`, and the random words."""
    return new_rows(2 * _WORDS_DRAWN, setting.word).reshape(_WORDS_DRAWN, 2, -1), new_rows(_WORDS_DRAWN)


@tile_kernel
def _make_mistakes(board: Record, offered: Words, random: Words, odds: int, n: int) -> None:
    for i in range(n):
        is_mistake = word(random[i] & ((1 << _CHANCE_BITS) - 1)) < word(odds)
        board.on_left[i] = pick(is_mistake, offered[0, i], board.on_left[i])
        board.on_right[i] = pick(is_mistake, offered[1, i], board.on_right[i])
