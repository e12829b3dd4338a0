"""What a run measures: the built-in measures, and those that its user adds."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from simdom.errors import SimdomError, fold, plain_name, quote
from simdom.measures.built_in import BREAKDOWNS, DISTRIBUTIONS, METRICS
from simdom.measures.formula import FACTS
from simdom.measures.measure import Measure, Metric, metric_of

MOST_MEASURES = 50
_AFTER_A_NAME = re.compile(r"(?<![<>=!])=(?!=)")


@dataclass(frozen=True)
class Selection:
    own: tuple[Metric, ...] = ()
    # A stored run keeps the built-in ones that it began with.
    built_in_metrics: tuple[str, ...] = field(default_factory=lambda: tuple(METRICS))
    built_in_breakdowns: tuple[str, ...] = field(default_factory=lambda: tuple(BREAKDOWNS))
    distributions: tuple[str, ...] = field(default_factory=lambda: tuple(DISTRIBUTIONS))

    def metrics(self, single_deals: bool) -> dict[str, Metric]:
        """The rows of a summary."""
        return _possible([*(METRICS[name] for name in self.built_in_metrics), *self.own], single_deals)

    def breakdowns(self, single_deals: bool) -> dict[str, Metric]:
        built_in = (BREAKDOWNS[name] for name in self.built_in_breakdowns)
        return _possible([*built_in, *(metric for metric in self.own if metric.has_levels)], single_deals)

    def shown_distributions(self, single_deals: bool) -> list[str]:
        return [of for of in self.distributions if not (single_deals and DISTRIBUTIONS[of])]


def _possible(metrics: Iterable[Metric], single_deals: bool) -> dict[str, Metric]:
    return {metric.name: metric for metric in metrics if not (single_deals and metric.needs_matches)}


def read_measures(measures: object, single_deals: bool) -> Selection:
    """From `{name: measure}`, or from texts that are each `NAME = MEASURE` or just the measure."""
    if measures is None or isinstance(measures, Selection):
        return measures or Selection()
    if isinstance(measures, Mapping):
        given = list(measures.items())
    elif isinstance(measures, Iterable) and not isinstance(measures, str | bytes):
        given = list(map(_named, measures))
    else:
        given = [_named(measures)]
    if len(given) > MOST_MEASURES:
        raise SimdomError(f"There are {len(given):,} measures; the limit is {MOST_MEASURES}.")
    own, taken = [], {*map(fold, METRICS), *map(fold, BREAKDOWNS)}
    for typed, measure in given:
        name = plain_name(typed)
        if fold(name) in taken:
            raise SimdomError(
                f"The name {quote(name)} is taken by another measure, or by a built-in one. Give it its own, "
                'as in "my measure = ...".'
            )
        taken.add(fold(name))
        own.append(metric_of(name, measure if isinstance(measure, Measure) else Measure(measure)))
        if single_deals and own[-1].needs_matches:
            raise SimdomError(
                f"The measure {quote(name)} needs whole matches: give matches rather than deals."
            )
    return Selection(tuple(own))


def _named(text: object) -> tuple[str, str]:
    if not isinstance(text, str):
        raise SimdomError(
            f'measures must be {{"name": measure}}, or texts such as "capicua", not {quote(text)}.'
        )
    name, *rest = _AFTER_A_NAME.split(text, maxsplit=1)
    if not rest or _is_a_comparison(name, rest[0]):
        return text, text  # the expression's own error points out a lone "="
    return name, rest[0]


def _is_a_comparison(before: str, after: str) -> bool:
    """Whether an "=" stands in a condition, rather than after a name. A measure has only one "where"."""
    if "where" not in before.lower().split() or "where" in after.lower().split():
        return False
    try:
        metric_of(before, Measure(f"{before}=={_AFTER_A_NAME.sub('==', after)}"))
    except SimdomError:
        return before.split()[0] in FACTS
    return not before.split()[0].istitle()  # as in "Points where blocked", which releases took for a name
