"""What a comparison measures, which of that it shows, and the sizes of difference that matter."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from simdom.errors import SimdomError, choose, quote
from simdom.measures.built_in import METRICS
from simdom.measures.measure import Metric
from simdom.measures.selection import Selection, read_measures
from simdom.numbers import fraction
from simdom.questions.compare.result import BETTER_PAIR
from simdom.rules import Rules
from simdom.rules.exact_values import unit_of

# Team 0's share, averaged with what it gets from the other side of the table.
BETTER_PAIR_METRIC = replace(METRICS["team0_match_share"], name=BETTER_PAIR, side=None)


@dataclass(frozen=True)
class Focus:
    measures: Selection = field(default_factory=Selection)
    metrics: tuple[str, ...] = ()  # those asked for, if any
    matters: Mapping[str, float] = field(default_factory=dict)  # where not the default

    @classmethod
    def read(
        cls, single_deals: bool, measures: object = None, metrics: object = None, matters: object = None
    ) -> "Focus":
        selection = read_measures(measures, single_deals)
        known, focus = (
            selection.metrics(False) | {BETTER_PAIR: BETTER_PAIR_METRIC},
            cls(selection, _read_metrics(metrics, selection, single_deals)),
        )
        return cls(
            selection, focus.metrics, read_matters(matters, known, focus.tabulated(selection.metrics(False)))
        )

    def tabulated(self, every_metric: Iterable[str]) -> list[str]:
        return self.leading(()) if self.metrics else list(every_metric)

    def leading(self, headlines: Iterable[str]) -> list[str]:
        """What a report is about. A user's own measure is never left out."""
        own = [metric.name for metric in self.measures.own]
        return list(dict.fromkeys([*self.metrics, *own] if self.metrics else [*own, *headlines]))


def _read_metrics(metrics: object, measures: Selection, single_deals: bool) -> tuple[str, ...]:
    if metrics is None:
        return ()
    if isinstance(metrics, Mapping | bytes) or not isinstance(metrics, Iterable):
        raise SimdomError(f"metrics must be a list, not {quote(metrics)}.")
    known = measures.metrics(False) | {BETTER_PAIR: BETTER_PAIR_METRIC}
    given = [metrics] if isinstance(metrics, str) else list(map(str, metrics))
    if not given:
        raise SimdomError("metrics is an empty list. Give it at least one value.")
    typed = (name for text in given for name in ([text] if text in known else text.split(",")))
    names = tuple(dict.fromkeys(choose(name, known, "a metric") for name in typed))
    for name in (name for name in names if single_deals and known[name].needs_matches):
        raise SimdomError(f"{name} needs whole matches: give matches rather than deals.")
    return names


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
