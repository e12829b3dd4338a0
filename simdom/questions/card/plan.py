"""Plays what a card needs: the variants between equal pairs, and again between unequal ones."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Any

from msgspec import structs

from simdom.bots.common_options import with_options
from simdom.bots.lineup import BotsLike, lineup_label, resolve_lineup, shortest
from simdom.errors import SimdomError, quote
from simdom.questions.card.result import (
    BETTER_PAIR,
    DRAWS,
    MISTAKES,
    MOST_VARIANTS,
    QUESTIONS,
    USUAL_BOT,
    CardResult,
)
from simdom.questions.compare.plan.conclude import comparison_result
from simdom.questions.compare.plan.contrasts import Contrasts
from simdom.questions.compare.plan.design import Design, design_comparison
from simdom.questions.compare.plan.duplicate import DuplicateContrasts, duplicate_job
from simdom.questions.compare.plan.focus import Focus
from simdom.questions.compare.result import ComparisonResult
from simdom.results.measures import MeasureInfo
from simdom.rules.endless import obstacle_to_ending
from simdom.rules.fields import halves_matter
from simdom.rules.warnings import notes
from simdom.runs.execute.collect import collect
from simdom.runs.execute.outcome import Outcome
from simdom.runs.plan.forecast import seconds_per_match
from simdom.runs.plan.job import Job
from simdom.runs.plan.method import with_method
from simdom.runs.plan.request import Amount, Execution, Progress
from simdom.runs.totals.merging import Totals
from simdom.stats.intervals import Estimate

USUAL_PRECISION = 0.005

_TEAM0 = "team0_match_share"
_SHARES = ("first_opener_match_share", "blocked", "shutout", "comeback")
# A difference must be known more closely than the size that matters, or nothing could be called unchanged.
_CLOSER_FOR_DIFFERENCES = 1.5
_PATIENCE_SECONDS = 15  # of one core by the forecast, for each variant in each of the two parts
_LOOSER = 1.4
# A first guess of so many times more deals is rough, and runs high. So half of them are played first.
_FAR = 3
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
            raise SimdomError(f"A card needs matches that end.\n{named.name}: {notes(named.rules)[0]}")
        better, weaker = lineup[0], with_options(lineup[0], {"mistakes": MISTAKES})
        seatings = (better, weaker) * 2, (weaker, better) * 2
        return cls(even, replace(even, lineups=seatings, focus=Focus(metrics=(_TEAM0,))), amount)

    def play(self, seed: int, execution: Execution) -> CardResult:
        """Ctrl-C gives no card, since half of one would answer nothing."""
        even = _EvenPart(self.even, execution).play(self.even.job(seed), self.amount)
        alike = replace(self.amount, played_for=even.job.played_for)
        uneven = _UnevenPart(self.uneven, execution).play(duplicate_job(self.uneven, seed), alike)
        contrasts = DuplicateContrasts(self.uneven, uneven.job, uneven.totals)
        return _merged(comparison_result(self.even, even), uneven, contrasts, self.amount)


class _Part(ABC):
    """One of the two comparisons."""

    span: tuple[float, float]  # of the card's progress
    brisk_seconds = math.inf  # after which it may be `_LOOSER`

    def __init__(self, design: Design, execution: Execution) -> None:
        self.design, self._execution = design, execution
        self._precision, self._needed, self._reached = USUAL_PRECISION, math.inf, 0.0
        self._is_brisk, self._widest = False, 0.0

    @abstractmethod
    def half_widths(self, job: Job, totals: Totals) -> list[float]:
        """Of the intervals that the precision applies to."""

    def play(self, job: Job, amount: Amount) -> Outcome:
        if amount.count is None and amount.precision is None:
            self._is_brisk, amount = (
                True,
                replace(amount, precision=USUAL_PRECISION, patience=_PATIENCE_SECONDS),
            )
        self._precision, self._needed = amount.precision or 0, amount.limit(with_method(job, amount))
        meter: Progress | None = self._report if self._execution.progress else None
        outcome = collect(job, self.design.about(), amount, self._execution.metered(meter), self._steer)
        if outcome.stopped == "interrupted":
            raise KeyboardInterrupt
        is_looser = outcome.stopped == "precision" and self._widest > self._precision
        return replace(outcome, precision=math.ceil(self._widest * 1000) / 1000) if is_looser else outcome

    def _steer(self, job: Job, totals: Totals) -> float:
        """The half-width that makes `collect` play as much more as this part wants."""
        self._widest, units = max(self.half_widths(job, totals)), totals.moments.units
        in_full = units * (self._widest / self._precision) ** 2
        brisk_units = self.brisk_seconds * len(self.design.variants) / seconds_per_match(job)
        self._needed = min(in_full, max(brisk_units if self._is_brisk else math.inf, in_full / _LOOSER**2))
        if self._needed > _FAR * units:
            return self._precision * math.sqrt(self._needed / 2 / units)
        return self._widest if self._needed == in_full else self._precision * math.sqrt(self._needed / units)

    def _report(self, played: int, planned: int, deals: int) -> None:
        assert self._execution.progress
        start, stop = self.span
        self._reached = max(self._reached, played / max(planned, self._needed))
        self._execution.progress(int(_STEPS * (start + (stop - start) * self._reached)), _STEPS, 0)


class _EvenPart(_Part):
    span = 0, _FIRST_PART

    def half_widths(self, job: Job, totals: Totals) -> list[float]:
        contrasts = Contrasts(self.design, job, totals)
        widths = [_half_width(own.estimate(metric)) for _, own in contrasts.cells() for metric in _SHARES]
        if len(self.design.variants) > 1:
            widths.append(contrasts.half_width(_SHARES) * _CLOSER_FOR_DIFFERENCES)
        return widths


class _UnevenPart(_Part):
    span, brisk_seconds = (_FIRST_PART, 1), 0.4  # the better pair's share takes most deals

    def half_widths(self, job: Job, totals: Totals) -> list[float]:
        contrasts = DuplicateContrasts(self.design, job, totals)
        return [_half_width(contrasts.estimate(0, own, _TEAM0)) for own in range(len(self.design.variants))]


def _half_width(share: Estimate) -> float:
    return (share.high - share.low) / 2 if share.n else math.inf


def _merged(even: ComparisonResult, outcome: Outcome, contrasts: Contrasts, amount: Amount) -> CardResult:
    """`outcome` and `contrasts` are those of the unequal pairs."""
    uneven, first_seating = outcome.sample_fields(), contrasts.rows()[: len(even.variants)]
    better = [structs.replace(row, metric=BETTER_PAIR, bots=even.top_lineup) for row in first_seating]
    has_draws = any(halves_matter(variant.rules, "matches") for variant in even.variants)
    focus = [*["match_draw"] * has_draws, *QUESTIONS]
    metrics = [
        *dict.fromkeys(
            [*QUESTIONS, *DRAWS * has_draws, *(row.metric for row in even.rows if even.moves(row))]
        )
    ]
    rows = {(row.variant, row.metric): row for row in (*even.rows, *better)}
    matters = even.matters | {BETTER_PAIR: contrasts.matters(_TEAM0)}
    measures = even.measures | {BETTER_PAIR: MeasureInfo(is_share=True, fair=0.5, counts="matches")}
    own: dict[str, Any] = {
        "rows": [rows[variant.label, metric] for variant in even.variants for metric in metrics],
        "matters": {metric: matters[metric] for metric in metrics},
        "measures": {metric: measures[metric] for metric in metrics},
        "focus": focus,
        "deals_played": even.deals_played + uneven["deals_played"],
        "stopped": "budget" if "budget" in (even.stopped, outcome.stopped) else even.stopped,
        "precision": max(even.precision, outcome.precision) if even.precision and outcome.precision else None,
        **{name: [] for name in ("answer", "flips", "skill", "shown_breakdowns")},
        **{name: {} for name in ("breakdowns", "breakdown_measures")},
    }
    return CardResult(
        **structs.asdict(even) | own,
        better_pair_count=uneven["count"],
        better_pair_unit=uneven["unit"],
        asked_method=amount.method,
        asked_count=amount.count,
        asked_unit=amount.unit,
        asked_precision=amount.precision,
    )
