"""Plays many candidates on one sample, and keeps the latest figures of each."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from simdom.bots.lineup import Lineup
from simdom.engine.randomness import LARGEST_SEED
from simdom.measures.selection import Selection
from simdom.questions.card.result import IN_TIME, LENGTH, MINUTES
from simdom.questions.card.sampling import half_width
from simdom.questions.compare.plan.contrasts import Contrasts
from simdom.questions.compare.plan.design import Design
from simdom.questions.compare.plan.focus import Focus
from simdom.questions.compare.result import BETTER_PAIR
from simdom.questions.find.candidates import Candidate
from simdom.runs.execute.collect import collect
from simdom.runs.plan.forecast import deals_per_match
from simdom.runs.plan.method import with_method
from simdom.runs.plan.request import Amount, Execution
from simdom.runs.totals.estimates import Estimates
from simdom.stats.intervals import Z
from simdom.stats.quantiles import least_covering, share_within

_AT_A_TIME = 100  # candidates, which bounds the memory
_FEWEST_BATCHES, _FEWEST_MATCHES = 8, 100
_AUTO = Amount(None, None, None, "auto")


class Reading(NamedTuple):
    value: float
    error: float


def fresh_seeds(seed: int) -> Iterator[int]:
    chance = np.random.default_rng(seed)
    while True:
        yield int(chance.integers(LARGEST_SEED >> 1))


@dataclass
class Tryouts:
    lineup: Lineup
    best: str | None
    seeds: Iterator[int]
    # By candidate and metric. Minutes are counted in deals, and NaN is for matches that do not end.
    levels: dict[tuple[Candidate, str], Reading] = field(default_factory=dict)
    # On `best`, over the first candidate of the same trial. The same shuffles make it closer than a level.
    leads: dict[Candidate, Reading] = field(default_factory=dict)
    matters: float = 0  # on `best`

    def play(
        self, candidates: Sequence[Candidate], metrics: list[str], deals: int, execution: Execution
    ) -> None:
        """`metrics` is the better pair's share alone, or any that equal pairs show."""
        seed, starts = next(self.seeds), range(1, max(len(candidates), 2), _AT_A_TIME)
        for done, start in enumerate(starts):
            group = [candidates[0], *candidates[start : start + _AT_A_TIME]]
            part = execution.stretch(done / len(starts), (done + 1) / len(starts))
            self._read(group, metrics, self._contrasts(group, metrics, deals, seed, part))

    def _contrasts(
        self, group: Sequence[Candidate], metrics: list[str], deals: int, seed: int, execution: Execution
    ) -> Contrasts:
        counted = {{MINUTES: LENGTH, BETTER_PAIR: "team0_match_share"}.get(own, own) for own in metrics}
        measures = Selection((), tuple(sorted(counted)), (), (LENGTH,) * (MINUTES in metrics))
        named, focus = tuple(own.named for own in group), Focus(measures, tuple(metrics))
        design = Design(named, (self.lineup,), False, focus, only_unequal=BETTER_PAIR in metrics)
        job = replace(design.job(seed), flips=())
        batch, length = with_method(job, _AUTO).batch, np.mean([deals_per_match(own.rules) for own in named])
        count = (
            batch * max(deals // batch, _FEWEST_BATCHES)
            if batch
            else max(int(deals / length), _FEWEST_MATCHES)
        )
        outcome = collect(job, design.about(), replace(_AUTO, count=count), execution, lambda *_: 0).whole()
        return Contrasts(design, outcome.job, outcome.totals)

    def _read(self, group: Sequence[Candidate], metrics: list[str], contrasts: Contrasts) -> None:
        for place, candidate in enumerate(group):
            for metric in metrics:
                level = self.levels[candidate, metric] = _level(contrasts, place, metric)
                if metric == self.best == MINUTES or (metric == self.best and math.isnan(level.value)):
                    self.leads[candidate] = level
                elif metric == self.best:
                    lead = contrasts.difference(0, {place: 1, 0: -1} if place else {0: 0}, metric)
                    self.leads[candidate] = Reading(lead.value, lead.interval()[1] / Z - lead.value / Z)
        if self.best in metrics and not self.matters:
            self.matters = 1 if self.best == MINUTES else contrasts.matters(self.best)


def _level(contrasts: Contrasts, place: int, metric: str) -> Reading:
    estimates = contrasts.sides(0, place, metric)[0]
    if estimates.often_unfinished:
        return Reading(math.nan, 0)
    if metric == MINUTES:
        return _deals_in_time(estimates)
    found = contrasts.estimate(0, place, metric)
    return Reading(found.estimate, 0 if estimates.is_fixed(metric) else half_width(found) / Z)


def _deals_in_time(estimates: Estimates) -> Reading:
    """The quantile, as if the matches of each length were spread evenly over their last deal."""
    counts = [*estimates.distribution(LENGTH).items()]
    deals = least_covering(counts, IN_TIME)
    within, step = share_within(counts, deals), share_within(counts, deals) - share_within(counts, deals - 1)
    error = math.sqrt(IN_TIME * (1 - IN_TIME) / estimates.cases(LENGTH))
    # Matches thin out beyond it, so the next step is the shallower and the more cautious.
    slope = min(step, share_within(counts, deals + 1) - within or step)
    return Reading(deals - (within - IN_TIME) / step, error / slope)
