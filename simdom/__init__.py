"""Settle arguments about Partnership Dominoes by playing millions of deals."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from simdom.errors import SimdomError
from simdom.questions.table import QUESTIONS
from simdom.tiles import Move, Tile, spell_hand
from simdom.version import __version__

if TYPE_CHECKING:
    from simdom.bots.decorators import bot, fast_bot
    from simdom.deals.files import read_deals
    from simdom.deals.referee.deal import Deal
    from simdom.measures.measure import Measure
    from simdom.questions.analyse.api import analyse, analyse_hand
    from simdom.questions.card.api import card
    from simdom.questions.check.api import check
    from simdom.questions.compare.api import Comparison, compare, sweep
    from simdom.questions.equity.api import equity
    from simdom.questions.explain.api import explain
    from simdom.questions.find.api import find
    from simdom.questions.load import load
    from simdom.questions.result import Interrupted
    from simdom.questions.run.api import Run, simulate
    from simdom.questions.solve.api import solve
    from simdom.questions.study.api import study
    from simdom.questions.tournament.api import Tournament, tournament
    from simdom.rules import Rules
    from simdom.rules.model import presets

__all__ = [
    "Comparison", "Deal", "Interrupted", "Measure", "Move", "Rules", "Run", "SimdomError", "Tile",
    "Tournament", "__version__", "analyse", "analyse_hand", "bot", "card", "check", "compare", "equity",
    "explain", "fast_bot", "find", "load", "presets", "read_deals", "simulate", "solve", "spell_hand",
    "study", "sweep", "tournament",
]  # fmt: skip

# Imported on first use, so that `simdom --help` does not wait for Numba.
_HOMES = {name: f"questions.{own.folder}.api" for own in QUESTIONS for name in own.names} | {
    "Deal": "deals.referee.deal",
    "Interrupted": "questions.result",
    "Measure": "measures.measure",
    "Rules": "rules",
    "bot": "bots.decorators",
    "fast_bot": "bots.decorators",
    "load": "questions.load",
    "presets": "rules.model",
    "read_deals": "deals.files",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'simdom' has no attribute {name!r}")
    return getattr(import_module(f"simdom.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return list(__all__)
