"""A figure with its uncertainty.

A result's fields hold None for what the sample cannot say, as JSON does. An `Interval` holds NaN instead,
so that it can be sorted and subtracted without a test at every step.
"""

import math
from typing import Any, NamedTuple, Protocol, TypeAlias

from simdom.results.base import Count, JsonStruct, NonEmpty, Positive, Real, Whole

Level: TypeAlias = bool | Whole | Real | str  # of a breakdown
Frequencies: TypeAlias = NonEmpty[tuple[Count, Positive]]  # each value and how often it occurred, in order


class Interval(NamedTuple):
    """A value, and the ends of its 95% interval."""

    value: float
    low: float
    high: float

    @classmethod
    def of(cls, value: float | None, low: float | None, high: float | None) -> "Interval":
        if value is None:
            return cls(math.nan, math.nan, math.nan)
        return cls(value, math.nan, math.nan) if low is None or high is None else cls(value, low, high)

    @property
    def is_defined(self) -> bool:
        return not math.isnan(self.value)

    @property
    def has_ends(self) -> bool:
        """A sample of one gives a value, but no interval."""
        return not math.isnan(self.low)


class Counted(Protocol):
    """Any row that holds an estimate from `n` deals or matches."""

    @property
    def n(self) -> int: ...

    @property
    def interval(self) -> Interval: ...


class Measured(JsonStruct, frozen=True):
    estimate: Real | None
    se: Real | None
    low: Real | None
    high: Real | None
    n: Count

    @property
    def interval(self) -> Interval:
        return Interval.of(self.estimate, self.low, self.high)


def measured(figures: tuple[float, float, float, float, int]) -> dict[str, Any]:
    """The keywords that make a `Measured`, or a subclass, from an `Estimate` of `simdom.stats`."""
    return dict(zip(Measured.__struct_fields__, map(or_none, figures), strict=True))


def or_none(value: float) -> float | None:
    return None if math.isnan(value) else value
