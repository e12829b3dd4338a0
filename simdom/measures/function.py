"""A part of a measure that is a user's Python function of the facts."""

import math
import re
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from simdom.bots.base import Bot
from simdom.compiled import Record
from simdom.engine.matches import play_matches
from simdom.engine.seating import Seating
from simdom.engine.table import Needs, Setting, Table
from simdom.errors import USERS_ERRORS, SimdomError, quote, raised
from simdom.measures.deal_facts import DEAL_FACTS, DealFacts
from simdom.measures.facts import SHARE, TRUTH, Domain, Facts, Values
from simdom.measures.formula import FACTS, Formula, fact_named
from simdom.measures.match_facts import MATCH_FACTS, MatchFacts
from simdom.rules.model import Rules
from simdom.tiles import SEATS

FUNCTION_TEXT = re.compile(r"<function [^>]*>")
_TRIAL_SIZE = 256


class Function(Formula):
    """It is tried on a few deals first, which shows what it reads and what it gives."""

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self.function = function
        self.text = f"<function {getattr(function, '__name__', type(function).__name__).strip('<>')}>"
        read = set[str]()
        whole = self._call(lambda name: read.add(name) or _trial()[name], _TRIAL_SIZE)  # type: ignore[func-returns-value]
        self.facts = frozenset(read)
        some = slice(1, _TRIAL_SIZE // 8)
        apart = self._call(lambda name: _trial()[name][some], len(whole[some]))
        if not _agree(whole[some], apart):
            raise SimdomError(
                f"{self.text} gives one deal or match a value that depends on the others, or on chance, so "
                "the result would depend on how the work is shared out. Work on each entry alone."
            )
        self.scale = _scale_of(whole, [FACTS[name].scale for name in read])

    def __call__(self, facts: Facts) -> Values:
        def read(name: str) -> Values:
            if not facts.has(name):
                raise SimdomError("it uses facts of both the deal and the match. Use one or the other.")
            return facts[name]

        return self._call(read, facts.size)

    def _call(self, read: Callable[[str], Values], size: int) -> Values:
        try:
            with np.errstate(all="ignore"):  # a value need not be defined where the condition fails
                values = np.asarray(self.function(_Attributes(read)))
        except SimdomError:
            raise
        except USERS_ERRORS as error:
            hint = "\nFacts are arrays: write & | ~ for and, or, not." * ("truth value" in str(error))
            raise SimdomError(f"{self.text} {raised(error)}{hint}") from error
        if values.shape != (size,) or values.dtype.kind not in "biufU":
            raise SimdomError(
                f"{self.text} gave {quote(repr(values))}, of shape {values.shape}. It must give an array "
                f"with a number for each of the {size:,} deals or matches."
            )
        return values


class _Attributes:
    """What a user's function is given."""

    def __init__(self, read: Callable[[str], Values]) -> None:
        self._read = read

    def __getattr__(self, name: str) -> Values:
        if name.startswith("_"):
            raise AttributeError(name)
        return self._read(fact_named(name))

    def __dir__(self) -> list[str]:
        return list(FACTS)


def _agree(a: Values, b: Values) -> bool:
    if a.dtype.kind == b.dtype.kind == "f":
        return np.allclose(a, b, rtol=1e-12, atol=0, equal_nan=True)
    return np.array_equal(a, b)


def _scale_of(values: Values, read: list[Domain]) -> Domain:
    if values.dtype == np.bool_:
        return TRUTH
    if values.dtype.kind == "f" and SHARE in read and np.isin(values, (0, 0.5, 1)).all():
        return SHARE
    return Domain(values.dtype, -math.inf, math.inf, any(scale.in_points for scale in read))


@cache
def _trial() -> dict[str, Values]:
    """Every fact of some matches and of their second deals, under rules that pay bonuses and redeal."""
    rules, found = Rules.preset("dominican").replace(redeal_doubles=4, target=500), dict[str, Values]()

    def observe(table: Table, sheet: Record) -> None:
        if table.board.deal[0] == 2:
            facts = DealFacts(table, sheet)
            found.update({name: facts[name] for name in DEAL_FACTS})

    matches = MatchFacts(
        play_matches(
            Setting(rules, 0),
            Seating((Bot(),) * SEATS),
            _TRIAL_SIZE,
            observers=[observe],
            needs=Needs.HISTORY,
        )
    )
    return found | {name: matches[name] for name in MATCH_FACTS}
