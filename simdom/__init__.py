"""Settle arguments about Partnership Dominoes by playing millions of deals."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from simdom.errors import SimdomError
from simdom.tiles import Move, Tile, spell_hand
from simdom.version import __version__

if TYPE_CHECKING:
    from simdom.api.analyse import analyse, analyse_hand
    from simdom.api.bot import bot, fast_bot
    from simdom.api.card import card
    from simdom.api.compare import Comparison, compare, sweep
    from simdom.api.deals import Deal, read_deals
    from simdom.api.equity import equity
    from simdom.api.interrupted import Interrupted
    from simdom.api.load import load
    from simdom.api.run import Run
    from simdom.api.simulate import simulate
    from simdom.api.solve import solve
    from simdom.api.study import study
    from simdom.api.tournament import Tournament, tournament
    from simdom.measures.measure import Measure
    from simdom.rules import Rules

__all__ = [
    "Comparison", "Deal", "Interrupted", "Measure", "Move", "Rules", "Run", "SimdomError", "Tile",
    "Tournament", "__version__", "analyse", "analyse_hand", "bot", "card", "compare", "equity", "fast_bot",
    "load", "read_deals", "simulate", "solve", "spell_hand", "study", "sweep", "tournament",
]  # fmt: skip

# Imported on first use, so that `simdom --help` does not wait for Numba.
_MODULES = {
    "api.analyse": ("analyse", "analyse_hand"),
    "api.bot": ("bot", "fast_bot"),
    "api.card": ("card",),
    "api.compare": ("Comparison", "compare", "sweep"),
    "api.deals": ("Deal", "read_deals"),
    "api.equity": ("equity",),
    "api.interrupted": ("Interrupted",),
    "api.load": ("load",),
    "api.run": ("Run",),
    "api.simulate": ("simulate",),
    "api.solve": ("solve",),
    "api.study": ("study",),
    "api.tournament": ("Tournament", "tournament"),
    "measures.measure": ("Measure",),
    "rules": ("Rules",),
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'simdom' has no attribute {name!r}")
    return getattr(import_module(f"simdom.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return list(__all__)
