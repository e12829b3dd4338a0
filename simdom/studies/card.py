"""Plays what a card needs: the variants between equal pairs, and again between unequal ones."""

import math
from dataclasses import dataclass, replace
from typing import Any

from msgspec import structs

from simdom.bots.common_options import with_options
from simdom.bots.lineup import BotsLike, lineup_label, resolve_lineup, shortest
from simdom.errors import SimdomError, quote
from simdom.results.card import BETTER_PAIR, MISTAKES, MOST_VARIANTS, QUESTIONS, USUAL_BOT, CardResult
from simdom.results.comparison import ComparisonResult
from simdom.results.measures import MeasureInfo
from simdom.rules.endless import obstacle_to_ending
from simdom.rules.warnings import EndlessNote
from simdom.runs.collect import collect
from simdom.runs.forecast import seconds_per_match
from simdom.runs.job import Job
from simdom.runs.method import with_method
from simdom.runs.outcome import Outcome
from simdom.runs.request import Amount, Execution, Progress
from simdom.runs.totals import Totals
from simdom.studies.comparison import comparison_result
from simdom.studies.contrasts import Contrasts
from simdom.studies.design import Design, design_comparison
from simdom.studies.focus import Focus

USUAL_PRECISION = 0.005

_TEAM0 = "team0_match_share"
_SHARES = ("first_opener_match_share", "blocked", "shutout", "comeback")
# A difference must be known more closely than the size that matters, or nothing could be called unchanged.
_CLOSER_FOR_DIFFERENCES = 1.5
_PATIENCE_SECONDS = 15  # of one core by the forecast, for each variant in each of the two parts
# The better pair's share takes most deals, so after so long it may be this much less precise.
_BRISK_SECONDS, _LOOSER = 0.8, 1.4
_FEWEST_UNITS = 20
_FIRST_PART = 0.35  # of the work
_STEPS = 1000


@dataclass(frozen=True)
class CardPlan:
    even: Design
    uneven: Design
    amount: Amount

    @classmethod
    def read(cls, variants: object, bots: BotsLike | None, amount: Amount) -> "CardPlan":
        lineup = resolve_lineup(USUAL_BOT if bots is None else bots)
        if len(shortest(lineup)) > 1 or lineup[0].makes_mistakes:
            raise SimdomError(
                f"A card takes one bot, without mistakes, not {quote(lineup_label(lineup))}.\n"
                "It seats a weaker pair itself. For other line-ups, use compare."
            )
        if amount.single_deals:
            raise SimdomError(
                "A card is about matches. Give matches rather than deals, or leave the method out."
            )
        even = design_comparison(variants, (lineup,), False, Focus())
        if len(even.variants) > MOST_VARIANTS:
            raise SimdomError(
                f"A card holds up to {MOST_VARIANTS} sets of rules, not {len(even.variants)}. "
                "For more, use compare."
            )
        for named in (named for named in even.variants if obstacle_to_ending(named.rules)):
            raise SimdomError(f"A card needs matches that end.\n{EndlessNote(named.name, named.rules)}")
        weaker = with_options(lineup[0], {"mistakes": MISTAKES})
        return cls(
            even, replace(even, lineups=((lineup[0], weaker) * 2,), focus=Focus(metrics=(_TEAM0,))), amount
        )

    def play(self, seed: int, execution: Execution) -> CardResult:
        """Ctrl-C gives no card, since half of one would answer nothing."""
        parts = (self.even, _SHARES, 0, _FIRST_PART), (self.uneven, (_TEAM0,), _FIRST_PART, 1)
        even, uneven = (
            comparison_result(design, _Part(design, metrics, span, execution).play(self.amount, seed))
            for design, metrics, *span in parts
        )
        return _merged(even, uneven, self.amount)


class _Part:
    """One of the two comparisons, whose progress fills a `span` of the card's."""

    def __init__(
        self, design: Design, metrics: tuple[str, ...], span: list[float], execution: Execution
    ) -> None:
        self._design, self._metrics, self._span, self._execution = design, metrics, span, execution
        self._precision, self._needed, self._reached = USUAL_PRECISION, math.inf, 0.0
        self._brisk_units, self._widest = math.inf, 0.0

    def play(self, amount: Amount, seed: int) -> Outcome:
        job = with_method(self._design.job(seed), amount)
        if amount.count is None and amount.precision is None:
            per_second = len(job.variants) / seconds_per_match(job)
            units = max(int(_PATIENCE_SECONDS * per_second), _FEWEST_UNITS)
            self._brisk_units = math.inf if self._metrics is _SHARES else _BRISK_SECONDS * per_second
            amount = Amount(job.size(units), job.unit, USUAL_PRECISION, job.method)
        self._precision, self._needed = amount.precision or 0, amount.limit(job)
        meter: Progress | None = self._report if self._execution.progress else None
        outcome = collect(job, self._design.about(), amount, self._execution.metered(meter), self._half_width)
        if outcome.stopped == "interrupted":
            raise KeyboardInterrupt
        is_looser = outcome.stopped == "precision" and self._widest > self._precision
        return replace(outcome, precision=math.ceil(self._widest * 1000) / 1000) if is_looser else outcome

    def _half_width(self, job: Job, totals: Totals) -> float:
        contrasts = Contrasts(self._design, job, totals)
        found = [own.estimate(metric) for _, own in contrasts.cells() for metric in self._metrics]
        widths = [(own.high - own.low) / 2 if own.n else math.inf for own in found]
        if self._metrics is _SHARES and len(self._design.variants) > 1:
            widths.append(contrasts.half_width(_SHARES) * _CLOSER_FOR_DIFFERENCES)
        self._widest, units = max(widths), totals.moments.units
        in_full = units * (self._widest / self._precision) ** 2
        self._needed = min(in_full, max(self._brisk_units, in_full / _LOOSER**2))
        return self._widest if self._needed == in_full else self._precision * math.sqrt(self._needed / units)

    def _report(self, played: int, planned: int, deals: int) -> None:
        assert self._execution.progress
        start, stop = self._span
        self._reached = max(self._reached, played / max(planned, self._needed))
        self._execution.progress(int(_STEPS * (start + (stop - start) * self._reached)), _STEPS, 0)


def _merged(even: ComparisonResult, uneven: ComparisonResult, amount: Amount) -> CardResult:
    better = [structs.replace(row, metric=BETTER_PAIR, bots=even.top_lineup) for row in uneven.rows]
    metrics = [*dict.fromkeys([*QUESTIONS, *(row.metric for row in even.rows if even.moves(row))])]
    rows = {(row.variant, row.metric): row for row in (*even.rows, *better)}
    matters = even.matters | {BETTER_PAIR: uneven.matters[_TEAM0]}
    measures = even.measures | {BETTER_PAIR: MeasureInfo(is_share=True, fair=0.5, counts="matches")}
    own: dict[str, Any] = {
        "rows": [rows[variant.label, metric] for variant in even.variants for metric in metrics],
        "matters": {metric: matters[metric] for metric in metrics},
        "measures": {metric: measures[metric] for metric in metrics},
        "focus": list(QUESTIONS),
        "deals_played": even.deals_played + uneven.deals_played,
        "stopped": "budget" if "budget" in (even.stopped, uneven.stopped) else even.stopped,
        "precision": max(even.precision, uneven.precision) if even.precision and uneven.precision else None,
        **{name: [] for name in ("answer", "flips", "skill", "shown_breakdowns")},
        **{name: {} for name in ("breakdowns", "breakdown_measures")},
    }
    return CardResult(
        **structs.asdict(even) | own,
        better_pair_count=uneven.count,
        asked_method=amount.method,
        asked_count=amount.count,
        asked_unit=amount.unit,
        asked_precision=amount.precision,
    )
