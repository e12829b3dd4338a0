"""Bots in duplicate: each pair plays every match twice, changing seats, and the two together are the unit."""

import math
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Annotated

from msgspec import Meta

from simdom.bots.base import Bot
from simdom.bots.lineup import resolve_bot, split_bots
from simdom.bots.sight import outsized, unseen
from simdom.errors import SimdomError, quote
from simdom.measures.built_in import METRICS, headlines
from simdom.questions.compare.plan.design import distinct
from simdom.questions.compare.plan.duplicate import duplicate_share
from simdom.questions.tournament.result import PairRow, TournamentResult
from simdom.results.figures import or_none
from simdom.rules import NamedRules
from simdom.runs.execute.chunk import play_chunk
from simdom.runs.execute.collect import collect
from simdom.runs.execute.outcome import Outcome
from simdom.runs.plan.job import Job, Variant
from simdom.runs.plan.method import with_method
from simdom.runs.plan.request import Amount, Execution
from simdom.runs.store.manifest import About
from simdom.runs.totals.estimates import Estimates
from simdom.runs.totals.merging import Totals
from simdom.stats.differences import holm
from simdom.stats.intervals import Estimate
from simdom.tiles import SEATS

MOST_BOTS = 20
_TIMING_SECONDS, _MOST_DEALS_TIMED = 0.3, 1 << 18


class AboutTournament(About, frozen=True, tag="tournament"):
    name: str
    bots: Annotated[int, Meta(ge=2)]
    seconds: list[Annotated[float, Meta(gt=0)]]


@dataclass(frozen=True)
class RoundRobin:
    rules: NamedRules
    bots: tuple[Bot, ...]
    single_deals: bool
    timed: bool = False
    seconds: list[float] = field(default_factory=list)  # a deal, for four of each bot, once timed

    @classmethod
    def read(cls, bots: object, rules: NamedRules, single_deals: bool, timed: bool = False) -> "RoundRobin":
        if not isinstance(bots, Iterable) or isinstance(bots, Mapping):
            raise SimdomError(f"A tournament takes a list of bots, not {quote(bots)}.")
        given = split_bots(bots) if isinstance(bots, str) else list(bots)
        if not 2 <= len(given) <= MOST_BOTS:
            raise SimdomError(f"A tournament takes from 2 to {MOST_BOTS} bots, not {len(given)}.")
        return cls(rules, tuple(map(resolve_bot, given)), single_deals, timed)

    @property
    def meetings(self) -> list[tuple[int, int]]:
        return list(combinations(range(len(self.bots)), 2))

    def job(self, seed: int) -> Job:
        sides = [(self.bots[a], self.bots[b]) for pair in self.meetings for a, b in (pair, pair[::-1])]
        variants = tuple(Variant(self.rules.rules, teams * 2) for teams in sides)
        pairs = tuple((i, i + 1) for i in range(0, len(sides), 2))
        return Job(variants, seed, self.single_deals, pairs=pairs)

    def about(self) -> AboutTournament:
        return AboutTournament(self.rules.name, len(self.bots), self.seconds)

    @classmethod
    def from_stored(cls, about: AboutTournament, job: Job) -> "RoundRobin":
        first, opponents = job.variants[0], job.variants[: 2 * (about.bots - 1) : 2]
        bots = (first.lineup[0], *(variant.lineup[1] for variant in opponents))
        found = cls(NamedRules(about.name, first.rules), bots, job.single_deals, seconds=about.seconds)
        are_counted = len(bots) == about.bots and len(about.seconds) in (0, about.bots)
        if not (are_counted and found.job(job.seed).is_like(job)):
            raise SimdomError("Its bots do not fit its variants.")
        return found


def play_round_robin(
    plan: RoundRobin, amount: Amount, seed: int, execution: Execution
) -> tuple[RoundRobin, Outcome]:
    def half_width(job: Job, totals: Totals) -> float:
        shares = [share for meeting in _shares(job, totals) for share, _ in meeting]
        return max((share.high - share.low) / 2 if share.n else math.inf for share in shares)

    if plan.timed:
        with_method(plan.job(seed), amount)  # so that a refusal does not wait for the timing
        seconds = [_time(Variant(plan.rules.rules, (bot,) * SEATS), seed) for bot in plan.bots]
        plan = replace(plan, seconds=seconds)
    return plan, collect(plan.job(seed), plan.about(), amount, execution, half_width)


def tournament_result(plan: RoundRobin, outcome: Outcome) -> TournamentResult:
    names, found = distinct(bot.name for bot in plan.bots), _shares(outcome.job, outcome.totals)
    adjusted = holm([shares[-1][1] for shares in found])
    rows: dict[tuple[int, int], PairRow] = {}
    for (a, b), shares, p in zip(plan.meetings, found, adjusted, strict=True):
        for bot, opponent in ((a, b), (b, a)):
            deal, last = (share if bot == a else _opposite(share) for share, _ in (shares[0], shares[-1]))
            rows[bot, opponent] = PairRow(
                bot=names[bot],
                opponent=names[opponent],
                deal_share=or_none(deal.estimate),
                match_share=None if plan.single_deals else or_none(last.estimate),
                low=or_none(last.low),
                high=or_none(last.high),
                n=Estimates(outcome.job, outcome.totals, 2 * plan.meetings.index((a, b))).total("matches"),
                deal_low=or_none(deal.low),
                deal_high=or_none(deal.high),
                p_adjusted=or_none(p),
            )
    cautions = ["sees_all_hands"] * any(bot.sees_all_hands for bot in plan.bots)
    return TournamentResult(
        name=plan.rules.name,
        rules=plan.rules.rules,
        bots=names,
        **outcome.sample_fields(),
        cautions=outcome.job.method_cautions + cautions + ["unfinished"] * (outcome.unfinished > 0),
        rows=[rows[key] for key in sorted(rows)],
        seconds_per_deal=dict(zip(names, plan.seconds, strict=False)),
        unseen=unseen(plan.bots, plan.rules.rules),
        outsized=outsized(plan.bots, [plan.rules.rules]),
    )


def _shares(job: Job, totals: Totals) -> list[list[tuple[Estimate, float]]]:
    """By meeting and headline metric: the first bot's share, and the p-value of its being a half."""
    metrics = [METRICS[name] for name in headlines(True, job.single_deals)]
    sides = ((Estimates(job, totals, there), Estimates(job, totals, back)) for there, back in job.pairs)
    return [[duplicate_share(there, back, metric) for metric in metrics] for there, back in sides]


def _opposite(share: Estimate) -> Estimate:
    return share._replace(estimate=1 - share.estimate, low=1 - share.high, high=1 - share.low)


def _time(variant: Variant, seed: int) -> float:
    """The best of a few timings, since the first also pays for compiling and for fresh memory."""
    job, deals = Job((variant,), seed, single_deals=True), 1

    def seconds() -> float:
        began = time.perf_counter()
        play_chunk(job, range(deals))
        return time.perf_counter() - began

    seconds()
    while deals < _MOST_DEALS_TIMED and seconds() < _TIMING_SECONDS:
        deals *= 4
    return min(seconds() for _ in range(3)) / deals
