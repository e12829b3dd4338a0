"""Plays one part of a card until it is precise enough."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from simdom.questions.compare.plan.contrasts import Contrasts
from simdom.questions.compare.plan.design import Design
from simdom.runs.execute.collect import collect
from simdom.runs.execute.outcome import Outcome
from simdom.runs.plan.forecast import seconds_per_match
from simdom.runs.plan.job import Job
from simdom.runs.plan.method import with_method
from simdom.runs.plan.request import Amount, Execution
from simdom.runs.totals.merging import Totals
from simdom.stats.intervals import Estimate

USUAL_PRECISION = 0.005
_PATIENCE_SECONDS = 15  # of one core by the forecast, for each variant
_LOOSER = 1.4  # times as wide as was wanted, once `brisk_seconds` are over
# A first guess of so many times more deals is rough, and runs high. So half of them are played first.
_FAR = 3


@dataclass
class Part:
    design: Design
    half_width: Callable[[Contrasts], float]  # the widest that the precision applies to
    brisk_seconds: float = math.inf  # after this much play for each variant, a wider interval is accepted
    units_wanted: Callable[[Contrasts], float] = lambda contrasts: 0  # for something else

    def play(self, seed: int, amount: Amount, execution: Execution, after: Totals | None = None) -> Outcome:
        job, is_own_choice = self.design.job(seed), amount.count is None and amount.precision is None
        if is_own_choice:
            amount = replace(amount, precision=USUAL_PRECISION, patience=_PATIENCE_SECONDS)
        precision, widest, needed = amount.precision or 0, 0.0, float(amount.limit(with_method(job, amount)))

        def steer(job: Job, totals: Totals) -> float:
            """The half-width that makes `collect` play as much more as this part wants."""
            nonlocal widest, needed
            contrasts, units = Contrasts(self.design, job, totals), totals.moments.units
            in_full = units * ((widest := self.half_width(contrasts)) / precision) ** 2
            brisk = units_in(self.brisk_seconds if is_own_choice else math.inf, contrasts)
            needed = max(min(in_full, max(brisk, in_full / _LOOSER**2)), self.units_wanted(contrasts))
            return precision * math.sqrt(needed / units / (2 if needed > _FAR * units else 1))

        def report(played: int, planned: int, deals: int) -> None:
            if execution.progress:
                execution.progress(played, int(min(max(planned, needed), 1e18)), deals)

        outcome = collect(job, self.design.about(), amount, execution.metered(report), steer, after).whole()
        is_looser = outcome.stopped == "precision" and widest > precision
        return replace(outcome, precision=math.ceil(widest * 1000) / 1000) if is_looser else outcome


def units_in(seconds: float, contrasts: Contrasts) -> float:
    """So many seconds of one core for each variant, by the forecast."""
    return seconds * len(contrasts.design.variants) / seconds_per_match(contrasts.job)


def half_width(found: Estimate) -> float:
    return (found.high - found.low) / 2 if found.high >= found.low else math.inf
