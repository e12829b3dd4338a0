"""Exact sums over a chunk's matches."""

from collections.abc import Iterable, Mapping

from simdom.compiled import kernel
from simdom.engine.lanes import Words
from simdom.stats.moments import Ratio, pair


def products_within(ratios: Iterable[Ratio]) -> set[tuple[str, str]]:
    """The products that the error of any weighted sum of these ratios takes."""
    columns = {name for ratio in ratios for name in ratio.columns}
    return {pair(a, b) for a in columns for b in columns}


def sum_columns(columns: Mapping[str, Words]) -> dict[str, int]:
    return {name: _total(values) for name, values in columns.items()}


def sum_products(
    columns: Mapping[str, Words], pairs: Iterable[tuple[str, str]]
) -> dict[tuple[str, str], int]:
    halves = {(a, b): _dot(columns[a], columns[b]) for a, b in sorted(pairs)}
    return {names: (high << 32) + low for names, (high, low) in halves.items()}


@kernel
def _total(values: Words) -> int:
    total = 0
    for i in range(len(values)):
        total += values[i]
    return total


@kernel
def _dot(a: Words, b: Words) -> tuple[int, int]:
    """The products' upper and lower halves are summed apart, so that neither sum can overflow."""
    high = low = 0
    for i in range(len(a)):
        product = a[i] * b[i]
        high += product >> 32
        low += product & 0xFFFFFFFF
    return high, low
