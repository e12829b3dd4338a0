"""Exact sums, which merge in any order, and the ratios that are estimated from them."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TypeAlias, TypeVar

from simdom.errors import SimdomError, quote

Key = TypeVar("Key")
Weight: TypeAlias = int | Fraction
# A weighted sum of columns, each of which has one value for each unit.
Form: TypeAlias = Mapping[str, Weight]


def pair(a: str, b: str) -> tuple[str, str]:
    return (a, b) if a <= b else (b, a)


def added(a: Mapping[Key, int], b: Mapping[Key, int]) -> dict[Key, int]:
    return {key: a.get(key, 0) + b.get(key, 0) for key in {**a, **b}}


def check_same_columns(a: Mapping[Key, object], b: Mapping[Key, object]) -> None:
    """A column that only some units have would be divided by all of them."""
    if a.keys() != b.keys():
        only = min(map(str, a.keys() ^ b.keys()))
        raise SimdomError(f"Totals with different columns cannot be merged: only some have {quote(only)}.")


@dataclass(frozen=True)
class Moments:
    """Over `units` independent units: the sum of each column, and of the products of some pairs of them."""

    units: int = 0
    sums: Mapping[str, int] = field(default_factory=dict)
    products: Mapping[tuple[str, str], int] = field(default_factory=dict)

    def __add__(self, other: "Moments") -> "Moments":
        check_same_columns(self.sums, other.sums)
        check_same_columns(self.products, other.products)
        sums, products = added(self.sums, other.sums), added(self.products, other.products)
        return Moments(self.units + other.units, sums, products)

    def total(self, form: Form) -> Fraction:
        return Fraction(sum(weight * self.sums[column] for column, weight in form.items()))

    def sum_of_squares(self, form: Form) -> Fraction:
        """Over one denominator, since whole numbers are many times quicker than fractions."""
        common = math.lcm(*(weight.denominator for weight in form.values()))
        terms = [(column, weight.numerator * common // weight.denominator) for column, weight in form.items()]
        return Fraction(sum(v * w * self.products[pair(a, b)] for a, v in terms for b, w in terms), common**2)


@dataclass(frozen=True)
class Ratio:
    """One total over another, such as blocked deals over all deals."""

    numerator: Form
    denominator: Form


def contrast(moments: Moments, terms: Sequence[tuple[Weight, Ratio]]) -> tuple[float, float]:
    """A weighted sum of ratios and its delta-method standard error; NaN for what the sample cannot say.

    The arithmetic is exact, so ratios that agree in every unit differ by exactly 0, with an error of 0.
    """
    value = Fraction(0)
    influence: Counter[str] = Counter()
    for weight, ratio in terms:
        denominator = moments.total(ratio.denominator)
        if denominator == 0:
            return math.nan, math.nan
        estimate = moments.total(ratio.numerator) / denominator
        value += weight * estimate
        for form, sign in ((ratio.numerator, 1), (ratio.denominator, -estimate)):
            for column, share in form.items():
                influence[column] += weight * sign * share / denominator  # type: ignore[assignment]
    if moments.units < 2:
        return float(value), math.nan
    return float(value), math.sqrt(moments.sum_of_squares(influence) * moments.units / (moments.units - 1))
