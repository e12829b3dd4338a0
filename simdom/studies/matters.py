"""The size of difference that matters, for each metric."""

import math
from collections.abc import Mapping, Sequence

from simdom.errors import choose
from simdom.measures.measure import Metric
from simdom.numbers import fraction
from simdom.rules import Rules
from simdom.rules.exact_values import unit_of

FOR_RATES = 0.005
OF_THE_FIGURE = 0.01


def default_matters(metric: Metric, rules: Rules, figure: float) -> float:
    """`rules` and `figure` are the first variant's."""
    if isinstance(metric.matters, Mapping):
        return metric.matters[unit_of(rules)]
    if metric.matters is not None:
        return metric.matters
    return FOR_RATES if metric.is_share else 0 if math.isnan(figure) else OF_THE_FIGURE * abs(figure)


def read_matters(matters: object, known: Mapping[str, Metric], tabulated: Sequence[str]) -> dict[str, float]:
    """From one size, `{metric: size}`, or a list of `[METRIC=]SIZE`.

    One size is for the rates. It is for every metric if it is 0, or if no rate is `tabulated`.
    """
    if matters is None:
        return {}
    if isinstance(matters, list):
        sizes = dict[str, float]()
        for metric, equals, typed in sorted(
            (str(text).rpartition("=") for text in matters), key=lambda own: own[1]
        ):
            sizes |= read_matters({metric: typed} if equals else typed, known, tabulated)
        return sizes
    if isinstance(matters, Mapping):
        named = {choose(name, known, "a metric"): size for name, size in matters.items()}
        return {name: fraction(size, f"matters for {name}") for name, size in named.items()}
    size, rates = fraction(matters, "matters"), [name for name in tabulated if known[name].is_share]
    return dict.fromkeys(rates if rates and size else tabulated, size)
