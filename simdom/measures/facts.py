"""A fact is an array with a value for each of many deals or matches, worked out only if it is asked for."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from simdom.engine.table import Needs
from simdom.errors import BeyondTheChain
from simdom.results.base import Unit

Values: TypeAlias = NDArray[Any]


@dataclass(frozen=True)
class Domain:
    """What values a fact can take."""

    dtype: DTypeLike
    low: float
    high: float
    in_points: bool = False  # so in pips under some rules, and in wins under others
    labels: Sequence[str] = ()  # of the values from 0, where they stand for something other than a number


TRUTH, SHARE = Domain(np.bool_, 0, 1), Domain(np.float64, 0, 1)
COUNT = Domain(np.int64, 0, math.inf)
POINTS, LEAD_IN_POINTS = Domain(np.int64, 0, math.inf, True), Domain(np.int64, -math.inf, math.inf, True)


def labelled(*labels: str) -> Domain:
    return Domain(np.int64, 0, math.inf, labels=labels)


@dataclass(frozen=True)
class Fact:
    subject: Unit
    scale: Domain
    meaning: str
    work_out: Callable[[Any], Values]  # from the `Facts` of its subject
    needs: Needs = Needs.NOTHING


class Facts:
    """The facts of some deals or matches. Each is worked out once, and cannot be written to."""

    out_of_reach: frozenset[str] = frozenset()  # for the chain

    def __init__(self, declared: dict[str, Fact], size: int) -> None:
        self.size, self._declared, self._known = size, declared, dict[str, Values]()

    def has(self, name: str) -> bool:
        return name in self._declared

    def __getitem__(self, name: str) -> Values:
        if name in self.out_of_reach:  # a function may read it only for entries that its trial did not have
            raise BeyondTheChain("measure", f"uses {name}, which here depends on the earlier deals")
        if name not in self._known:
            fact = self._declared[name]
            # A view of the engine's own arrays is copied, since the next deal overwrites them.
            self._known[name] = values = np.require(fact.work_out(self), fact.scale.dtype, ["O", "C"])
            values.flags.writeable = False
        return self._known[name]
