"""Starts every candidate on a small sample, and gives larger ones to those that could still come first."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from simdom.questions.compare.result import BETTER_PAIR
from simdom.questions.find.candidates import Candidate
from simdom.questions.find.trials import Reading, Tryouts
from simdom.questions.find.wishes import Wishes
from simdom.runs.plan.request import Execution

MOST_CHOICES = 3
_DEALS = (8_000, 24_000, 72_000, 216_000, 648_000)  # for each candidate, round by round
# A later round plays so many deals in all, or this share of the first round's, but keeps a few candidates.
_BUDGET, _OF_THE_FIRST, _FEWEST_KEPT = 700_000, 0.4, 3
_SURE, _APART = 3, 2  # standard errors: to settle a need, and to tell two candidates apart
_FIRST_ROUND = 0.5  # of the work


@dataclass
class Search:
    wishes: Wishes
    trials: Tryouts
    # All that were tried, best first. Those that lasted more rounds come before the rest.
    standing: list[Candidate] = field(default_factory=list)
    as_good: dict[Candidate, None] = field(default_factory=dict)  # as the first, when they last met

    def run(self, candidates: Sequence[Candidate], execution: Execution) -> None:
        alive = self._first_round(candidates, execution.stretch(0, _FIRST_ROUND))
        budget, share = max(_BUDGET, _OF_THE_FIRST * _DEALS[0] * len(alive)), (1 - _FIRST_ROUND) / 4
        for done, deals in enumerate(_DEALS[1:]):
            self._rank(alive)
            alive = self._contenders(alive)[: max(int(budget / deals), _FEWEST_KEPT)]
            if not alive[1:] and all(self.doubt(own) < -_SURE for own in alive):
                break
            start = _FIRST_ROUND + share * done
            self._play(alive, deals, execution.stretch(start, start + share))
        self._rank(alive)

    def doubt(self, candidate: Candidate, metrics: Iterable[str] | None = None) -> float:
        """By how many standard errors it misses its worst need. Below 0, it meets them all."""
        misses = self._misses(candidate, metrics)
        return max(
            (miss / error if error else math.inf if miss > 0 else -math.inf for miss, error in misses),
            default=-math.inf,
        )

    def choices(self, ranked: Iterable[Candidate]) -> list[Candidate]:
        """The first few that meet the needs. One that only adds changes to a better one is no choice."""
        found = list[Candidate]()
        for own in ranked:
            if (
                len(found) < MOST_CHOICES
                and self.doubt(own) <= 0
                and not any(one.changes <= own.changes for one in found)
            ):
                found.append(own)
        return found

    def nearest(self) -> Candidate:
        """Of those that miss the needs by much the same share of their limits, the simplest."""

        def shortfall(candidate: Candidate) -> float:
            misses = zip(self._misses(candidate), self.wishes.needs, strict=False)
            return sum(max(own.value, 0) / max(self.wishes.limit(need), 0.01) for own, need in misses)

        least = min(map(shortfall, self.standing))
        return min((own for own in self.standing if shortfall(own) <= 1.05 * least + 0.005), key=_distance)

    def _first_round(self, candidates: Sequence[Candidate], execution: Execution) -> list[Candidate]:
        """With nothing to make best, it goes from few changes to many, and stops once it has its choices."""

        def tier(candidate: Candidate) -> int:
            return 0 if self.wishes.best else max(len(candidate.changes), 1)

        tried = list[Candidate]()
        for _, group in groupby(sorted(candidates, key=tier), tier):
            start, tried = len(tried), [*tried, *group]
            self._play(
                tried[start:],
                _DEALS[0],
                execution.stretch(start / len(candidates), len(tried) / len(candidates)),
            )
            sure = self.choices(sorted((own for own in tried if self.doubt(own) < -_SURE), key=_distance))
            if sure and (
                len(sure) == MOST_CHOICES
                or not sure[0].changes
                or len(tried[-1].changes) > len(sure[0].changes)
            ):
                break
        return tried

    def _play(self, alive: Sequence[Candidate], deals: int, execution: Execution) -> None:
        """The better pair costs most, so it is played last, and only by those that are not out by then."""
        of_equals = [own for own in self.wishes.metrics if own != BETTER_PAIR]
        # The last round is for needs on the edge. As `best`, the better pair is known well enough by then.
        is_needed = any(own.metric == BETTER_PAIR for own in self.wishes.needs)
        is_played = is_needed or (self.wishes.best == BETTER_PAIR and deals < _DEALS[-1])
        for done, metrics in enumerate([of_equals, [BETTER_PAIR] * is_played]):
            wanted = [own for own in alive if self.doubt(own) <= _SURE and self._is_open(own, metrics)]
            if wanted:
                self.trials.play(wanted, metrics, deals, execution.stretch(done / 2, (done + 1) / 2))

    def _is_open(self, candidate: Candidate, metrics: list[str]) -> bool:
        is_new = any((candidate, own) not in self.trials.levels for own in metrics)
        return is_new or self.wishes.best in metrics or self.doubt(candidate, metrics) >= -_SURE

    def _misses(self, candidate: Candidate, metrics: Iterable[str] | None = None) -> list[Reading]:
        """For each need, how far it is on the wrong side. What has not been measured misses nothing."""
        found, levels = [], self.trials.levels
        for need in (own for own in self.wishes.needs if metrics is None or own.metric in metrics):
            limit = self.wishes.limit(need)
            value, error = levels.get((candidate, need.metric), (limit, 0))
            found.append(Reading(value - limit if need.is_most else limit - value, error))
        is_lost = any(math.isnan(levels.get((candidate, own), (0, 0))[0]) for own in self.wishes.metrics)
        return [Reading(math.inf, 0)] * max(len(found), 1) if is_lost else found

    def _ahead(self, candidate: Candidate, other: Candidate) -> Reading:
        """On `best`. Without one, all are level."""
        own, theirs = (self.trials.leads.get(one, Reading(0, 0)) for one in (candidate, other))
        return Reading(self.wishes.sign * (own.value - theirs.value), math.hypot(own.error, theirs.error))

    def _by_merit(self, candidates: Iterable[Candidate]) -> list[Candidate]:
        leads = self.trials.leads
        return sorted(
            candidates, key=lambda own: (-self.wishes.sign * leads.get(own, (0, 0))[0], own.distance)
        )

    def _is_as_good(self, candidate: Candidate, other: Candidate) -> bool:
        """A further change must gain what matters, and a larger one half of that."""
        (lead, error), matters = self._ahead(candidate, other), self.trials.matters
        saves_a_change = len(candidate.changes) < len(other.changes)
        return -lead <= max(matters / 2, (matters - error) * saves_a_change, _APART * error)

    def _by_preference(self, candidates: Iterable[Candidate]) -> list[Candidate]:
        """First those that cannot be told from the best, from the simplest on."""
        ranked = self._by_merit(candidates)
        level = dict.fromkeys(
            sorted((own for own in ranked if self._is_as_good(own, ranked[0])), key=_distance)
        )
        return [*level, *(own for own in ranked if own not in level)]

    def _rank(self, alive: Sequence[Candidate]) -> None:
        meeting = self._by_preference(own for own in alive if self.doubt(own) <= 0)
        self.standing = [*dict.fromkeys([*meeting, *self.standing, *alive])]
        playing = {*alive}
        level = (own for own in meeting if self._is_as_good(own, meeting[0]))
        self.as_good = dict.fromkeys([*level, *(own for own in self.as_good if own not in playing)])

    def _contenders(self, alive: Sequence[Candidate]) -> list[Candidate]:
        """The best that is sure to meet the needs, and then its rivals, likeliest first."""
        sure = self._by_preference(own for own in alive if self.doubt(own) < -_SURE)[:1]
        rivals = [
            own
            for own in alive
            if self.doubt(own) <= _SURE and all(self._threatens(own, one) for one in sure)
        ]
        # Two places go by merit for each by simplicity and, with none sure, each by the needs.
        merit = self._by_merit(rivals)
        orders: list[Callable[[Candidate], Any]] = [_distance, *[self.doubt] * (not sure)]
        turns = {own: place / 2 for place, own in enumerate(merit)}
        for key in orders:
            for place, own in enumerate(sorted(merit, key=key)):
                turns[own] = min(turns[own], place + 0.25)
        return [*sure, *sorted(merit, key=turns.__getitem__)]

    def _threatens(self, rival: Candidate, holder: Candidate) -> bool:
        """A simpler one need only be as good, and any other must be better by the size that matters."""
        lead, error = self._ahead(rival, holder)
        if rival.distance < holder.distance:
            return lead + _SURE * error >= -self.trials.matters
        return rival != holder and lead + _SURE * error > self.trials.matters


def _distance(candidate: Candidate) -> tuple[int, float]:
    return candidate.distance
