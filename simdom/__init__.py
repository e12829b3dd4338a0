"""Settle arguments about Partnership Dominoes by playing millions of deals."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from simdom.errors import SimdomError
from simdom.tiles import Move, Tile, spell_hand
from simdom.version import __version__

if TYPE_CHECKING:
    from simdom.api.bot import bot
    from simdom.api.run import Run
    from simdom.api.simulate import simulate
    from simdom.rules import Rules

__all__ = ["Move", "Rules", "Run", "SimdomError", "Tile", "__version__", "bot", "simulate", "spell_hand"]

# Imported on first use, so that `simdom --help` does not wait for Numba.
_HOMES = {
    "Rules": "rules",
    "Run": "api.run",
    "bot": "api.bot",
    "Deal": "api.deals",
    "read_deals": "api.deals",
    "solve": "api.solve",
    "compare": "api.compare",
    "sweep": "api.compare",
    "tournament": "api.tournament",
    "study": "api.study",
    "load": "api.load",
    "simulate": "api.simulate",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'simdom' has no attribute {name!r}")
    return getattr(import_module(f"simdom.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return list(__all__)
