"""When a proposal's rules come up, and what they do then. Occasions are ordinary measures."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from simdom.bots.sight import lay_the_same_tiles
from simdom.measures.measure import Measure, Metric, metric_of
from simdom.measures.selection import Selection
from simdom.questions.card.result import FEWEST_CASES, OccasionRow
from simdom.questions.card.sampling import Part, half_width, units_in
from simdom.questions.compare.plan.contrasts import Contrasts
from simdom.questions.compare.plan.design import Design
from simdom.questions.compare.plan.focus import Focus
from simdom.questions.compare.rows import FlipRow
from simdom.results.figures import Measured, measured
from simdom.rules.about import Occasion
from simdom.rules.declaration import Stage
from simdom.rules.field_scope import live_differences
from simdom.rules.fields import DECLARED
from simdom.runs.execute.outcome import deals_played
from simdom.runs.plan.forecast import deals_per_match
from simdom.runs.plan.request import Amount, Execution

# The margin wanted on a figure that is a share, and relative to a mean or to how often it comes up.
_ON_A_SHARE, _RELATIVE = 0.04, 0.1
_RARE_SECONDS, _RARE_DEALS = 4, 1_000_000  # the most that is played for one, under each set of rules
_DEALS_HELD, _FEWEST_MATCHES = 40_000, 20  # for each set of rules, to count changes of winner


class Occasions:
    """Those of each proposal in a design."""

    def __init__(self, design: Design) -> None:
        today, *proposals = (named.rules for named in design.variants)
        self._placed = [
            (place, occasion)
            for place, rules in enumerate(proposals, 1)
            for occasion in dict.fromkeys(
                own
                for about in (DECLARED[name].about for name in live_differences(today, rules))
                if about.occasions
                for own in about.occasions(today, rules)
            )
        ]
        self.measures = tuple(
            {own.name: own for _, found in self._placed for own in _measures(found)}.values()
        )

    def added_to(self, design: Design) -> Design:
        return replace(design, focus=Focus(Selection(self.measures)))

    def units_wanted(self, contrasts: Contrasts) -> float:
        """Enough to say something of each, unless some seconds of play would not be."""
        units, wanted = contrasts.totals.moments.units, [0.0]
        deals = deals_played(contrasts.job, contrasts.totals) / len(contrasts.job.variants)
        most = min(units_in(_RARE_SECONDS, contrasts), units * _RARE_DEALS / deals)
        for place, occasion in self._placed:
            often, figure = _measures(occasion)
            found = [contrasts.estimate(0, own, figure.name) for own in (0, place)]
            rate, scale = contrasts.estimate(0, 0, often.name), max(own.estimate for own in found)
            if (min(own.n for own in found) + 1) * most / units >= FEWEST_CASES:
                width = max(map(half_width, found)) / (
                    _ON_A_SHARE if figure.is_share else _RELATIVE * scale or 1
                )
                width = (
                    max(width, half_width(rate) / (_RELATIVE * rate.estimate)) if rate.estimate else math.inf
                )
                wanted.append(min(units * width**2, most) if width < math.inf else most)
        return max(wanted)

    def rows(self, contrasts: Contrasts) -> list[OccasionRow]:
        by_cell, found = {(row.variant, row.metric): row for row in contrasts.rows()}, []
        for place, occasion in self._placed:
            (often, figure), label = _measures(occasion), contrasts.design.labels[place]
            how_often, today, proposed = (
                Measured(**measured(contrasts.estimate(0, own, metric.name)))
                for own, metric in ((0, often), (0, figure), (place, figure))
            )
            row = by_cell[label, figure.name]
            found.append(
                OccasionRow(
                    variant=label, occasion=occasion.when, figure=occasion.figure, key=occasion.key,
                    size=occasion.n, how_often=how_often, today=today, proposed=proposed,
                    diff=row.diff, diff_low=row.diff_low, diff_high=row.diff_high,
                )
            )  # fmt: skip
        return found


@cache
def _measures(occasion: Occasion) -> Sequence[Metric]:
    """How often it comes up, and its figure."""
    texts = occasion.when, f"{occasion.figure} where {occasion.when}"
    return [metric_of(f"({text})", Measure(text)) for text in texts]


def own_flips(design: Design, seed: int, amount: Amount, execution: Execution) -> tuple[list[FlipRow], int]:
    """With play held as under today's rules, and the deals played for that.

    Where later deals would open differently, only first deals can be scored both ways.
    """
    today, rows, played = design.variants[0], list[FlipRow](), 0
    held = (design.lineups[0][0].holding(today.rules),) * len(design.lineups[0])
    for proposal in design.variants[1:]:
        both = today.rules, proposal.rules
        stages = {DECLARED[name].acts_in for name in live_differences(*both)}
        whole, first = (lay_the_same_tiles(held, *both, single_deals) for single_deals in (False, True))
        if not (stages and whole) and not (first and Stage.WINNER in stages):
            continue
        usual = _DEALS_HELD / max(map(deals_per_match, both)) if whole else _DEALS_HELD / 2
        count = amount.count if amount.unit == "matches" else max(round(usual), _FEWEST_MATCHES)
        pair = Design((today, proposal), (held,), not whole, Focus(Selection((), ("blocked",), (), ())))
        outcome = Part(pair, lambda _: 0).play(seed, Amount(count, None, None), execution)
        rows += Contrasts(pair, outcome.job, outcome.totals).flips()[: 1 if outcome.unfinished else 2]
        played += outcome.totals.deals
    return rows, played
