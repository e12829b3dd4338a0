"""Plays mixtures of two sets of rules, and shares each difference among the rules by Shapley's formula.

Rounds are independent, so the spread between them holds the luck of the deals and of any sampled orders.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import permutations
from typing import NamedTuple

import joblib
import numpy as np
from numpy.typing import NDArray

from simdom.bots.lineup import BotsLike, lineup_label, resolve_lineup, shortest
from simdom.bots.sight import outsized, unseen
from simdom.engine.randomness import LARGEST_SEED
from simdom.errors import SimdomError
from simdom.measures.measure import Metric
from simdom.measures.selection import Selection
from simdom.questions.card.plan import check_they_end
from simdom.questions.card.result import DRAWS, QUESTIONS, USUAL_BOT
from simdom.questions.card.sampling import USUAL_PRECISION
from simdom.questions.compare.plan.contrasts import Contrasts
from simdom.questions.compare.plan.design import Design, read_variants
from simdom.questions.compare.plan.focus import BETTER_PAIR_METRIC, Focus, default_matters
from simdom.questions.compare.result import BETTER_PAIR, LabelledRules
from simdom.questions.explain.grouping import rules_that_differ
from simdom.questions.explain.result import EffectRow, ExplanationResult, Gap
from simdom.results.figures import Measured
from simdom.rules import NamedRules
from simdom.rules.exact_values import unit_of
from simdom.rules.field_scope import live_differences
from simdom.rules.fields import halves_matter
from simdom.rules.model import label
from simdom.runs.execute.collect import collect
from simdom.runs.plan.forecast import deals_per_match, seconds_per_match
from simdom.runs.plan.method import with_method
from simdom.runs.plan.request import Amount, Execution
from simdom.runs.totals.estimates import infos_of
from simdom.stats.differences import Difference
from simdom.stats.stopping import next_look
from simdom.version import ENGINE_VERSION, __version__

Values = NDArray[np.float64]

_MOST_FOR_EVERY_ORDER = 4  # rules
_FEWEST_ROUNDS, _FEWEST_MATCHES = 16, 25
_PATIENCE_SECONDS, _IF_ASKED = 15, 100  # of one core by the forecast, and so many times that for a precision
_DEALS_FOR_A_MARGIN_OF_ONE = 3  # a first guess, for a share's effect
_OF_ITS_EFFECT = 0.25  # how far a rule alone must be from its effect to act together with others
_AUTO = Amount(None, None, None, "auto")


class Round(NamedTuple):
    figures: Values  # by metric, in rows: the first rules, the second, each rule's effect, and each alone
    deals: int  # under all its mixtures
    each: int  # under the first rules
    seconds: float  # by the forecast
    is_played: bool  # in whole matches


@dataclass(frozen=True)
class ExplanationPlan:
    design: Design  # of the two sets of rules
    asked: tuple[str, ...]
    precision: float | None

    @classmethod
    def read(
        cls, both: Sequence[object], bots: BotsLike | None, metrics: object, amount: Amount
    ) -> "ExplanationPlan":
        variants, lineup = read_variants(both), resolve_lineup(USUAL_BOT if bots is None else bots)
        check_they_end(variants)
        asked, rules = Focus.read(False, None, metrics).metrics, [own.rules for own in variants]
        has_better_pair = len(shortest(lineup)) == 1 and not lineup[0].makes_mistakes
        usual = [own for own in (*QUESTIONS, "opener_deal_share") if own != BETTER_PAIR or has_better_pair]
        names = asked or (*usual, *DRAWS[: any(halves_matter(own, "matches") for own in rules)])
        counted = {*names, "team0_match_share"} - {BETTER_PAIR}
        design = Design(
            variants, (lineup,), False, Focus(Selection((), tuple(sorted(counted)), (), ()), names)
        )
        plan, units = cls(design, asked, amount.precision), {*map(unit_of, rules)}
        for metric in (own for own in plan.metrics if own.in_points and len(units) > 1):
            raise SimdomError(
                f"{metric.name} cannot be compared: one game counts {' and the other '.join(sorted(units))}."
            )
        return plan

    @cached_property
    def metrics(self) -> list[Metric]:
        known = self.design.job(0).metrics | {BETTER_PAIR: BETTER_PAIR_METRIC}
        return [known[name] for name in self.design.focus.metrics]

    @cached_property
    def _groups(self) -> dict[str, tuple[str, ...]]:
        """Each rule's name, which leaves out its idle fields, and all that change with it."""
        first, second = (own.rules for own in self.design.variants)
        live = live_differences(first, second)
        named = {
            ", ".join(name for name in own if name in live): own for own in rules_that_differ(first, second)
        }
        return {name: fields for name, fields in named.items() if name}

    def play(self, seed: int, execution: Execution) -> ExplanationResult:
        # One round goes first, so that the engine is compiled once.
        rounds, wanted = list[Round](), int(bool(self._groups))
        while len(rounds) < wanted:
            for own in self._rounds(seed, range(len(rounds), wanted), execution):
                rounds.append(own)
                if execution.progress:
                    execution.progress(
                        len(rounds), max(wanted, _FEWEST_ROUNDS), sum(one.deals for one in rounds)
                    )
            most = max(
                _PATIENCE_SECONDS * (_IF_ASKED if self.precision else 1) // rounds[0].seconds, _FEWEST_ROUNDS
            )
            further = (
                next_look(len(rounds), self._half_width(rounds), self._aim) if rounds[1:] else _FEWEST_ROUNDS
            )
            wanted = int(min(further or 0, most))
        return self._result(seed, rounds)

    @property
    def _aim(self) -> float:
        return self.precision or USUAL_PRECISION

    def _rounds(self, seed: int, numbers: range, execution: Execution) -> Iterator[Round]:
        """Side by side, since each is short. A bot in Python gains nothing from threads."""
        is_alone = self.design.job(seed).in_python
        within = Execution(execution.jobs if is_alone else 1)
        side_by_side = joblib.Parallel(1 if is_alone else execution.jobs or -1, "threading", "generator")
        return side_by_side(joblib.delayed(self._round)(seed, number, within) for number in numbers)

    def _round(self, seed: int, number: int, execution: Execution) -> Round:
        chance, rules = np.random.default_rng([seed, number]), [*self._groups]
        own_seed, order = (
            int(chance.integers(LARGEST_SEED >> 1)),
            [rules[own] for own in chance.permutation(len(rules))],
        )
        # An order and its reverse settle between them all that two rules do together.
        orders = [*permutations(rules)] if len(rules) <= _MOST_FOR_EVERY_ORDER else [order, order[::-1]]
        steps = [frozenset(own[:made]) for own in orders for made in range(len(rules) + 1)]
        mixtures = [*dict.fromkeys([*steps, *(frozenset([own]) for own in rules)])]
        design = replace(self.design, variants=tuple(map(self._mixed, mixtures)))
        check_they_end(design.variants)
        job = with_method(replace(design.job(own_seed), pairs=(), flips=()), _AUTO)
        in_a_unit = job.batch or deals_per_match(design.variants[0].rules)
        in_all = min(
            _DEALS_FOR_A_MARGIN_OF_ONE / self._aim**2 / in_a_unit, _PATIENCE_SECONDS / seconds_per_match(job)
        )
        units = max(int(in_all / _FEWEST_ROUNDS), 1 if job.batch else _FEWEST_MATCHES)
        amount = replace(_AUTO, count=job.size(units))
        outcome = collect(replace(job, batch=0), design.about(), amount, execution, lambda *_: 0).whole()
        contrasts = Contrasts(design, outcome.job, outcome.totals)
        of = {own: self._figures(contrasts, place) for place, own in enumerate(mixtures)}
        before = [[frozenset(own[: own.index(rule)]) for own in orders] for rule in rules]
        effects = [
            np.mean([of[own | {rule}] - of[own] for own in made], 0)
            for rule, made in zip(rules, before, strict=True)
        ]
        alone = [of[frozenset([rule])] - of[frozenset()] for rule in rules]
        figures, deals = (
            np.array([of[frozenset()], of[frozenset(rules)], *effects, *alone]),
            outcome.sample_fields()["deals_played"],
        )
        return Round(
            figures, deals, deals // len(job.variants), units * seconds_per_match(job), not outcome.job.batch
        )

    def _mixed(self, made: frozenset[str]) -> NamedRules:
        first, second = (own.rules for own in self.design.variants)
        rules = first.replace(**{name: getattr(second, name) for rule in made for name in self._groups[rule]})
        return NamedRules(label(rules), rules)

    def _figures(self, contrasts: Contrasts, place: int) -> Values:
        found = np.array([contrasts.value(0, place, own) for own in self.metrics])
        name = contrasts.design.labels[place]
        if contrasts.estimates(0, place).often_unfinished:
            raise SimdomError(f"This needs matches that end, and too many do not under {name}.")
        for metric in (own for own, value in zip(self.metrics, found, strict=True) if math.isnan(value)):
            raise SimdomError(
                f"{metric.name} is undefined, or too rare to measure, under {name}. Ask for other metrics."
            )
        return found

    def _half_width(self, rounds: Sequence[Round]) -> float:
        """The widest on an effect. That of a mean counts as a share of the mean."""
        figures = np.array([own.figures for own in rounds])
        scales = [
            1 if own.is_share else max(abs(figures[:, :2, place]).mean(), 1)
            for place, own in enumerate(self.metrics)
        ]
        spread = (figures[:, 2 : 2 + len(self._groups)].std(0, ddof=1) / scales).max() / math.sqrt(
            len(rounds)
        )
        return Difference(0, spread, spread, len(rounds)).interval()[1]

    def _result(self, seed: int, rounds: Sequence[Round]) -> ExplanationResult:
        (first, second), (lineup,), rules = self.design.variants, self.design.lineups, len(self._groups)
        gaps, rows, deals = dict[str, Gap](), list[EffectRow](), sum(own.each for own in rounds)
        for place, metric in enumerate(self.metrics if rounds else ()):
            before, after, *parts = np.array([own.figures[:, place] for own in rounds]).T
            # A rule that never came up in so many deals could still have done this much.
            least = max(abs(before.mean()), 1) / deals
            matters = default_matters(metric, first.rules, before.mean())
            ends = (_measured(_mean(own, least)) for own in (before, after, after - before))
            gaps[metric.name] = Gap(
                **dict(zip(("first", "second", "diff"), ends, strict=True)), matters=matters
            )
            for rule, own, alone in zip(self._groups, parts, parts[rules:], strict=False):
                effect, apart = _mean(own, least), _mean(alone - own, least)
                (low, high), notable = effect.interval(), max(matters, _OF_ITS_EFFECT * abs(effect.value))
                rows.append(
                    EffectRow(
                        metric=metric.name, rule=rule, effect=effect.value, low=low, high=high,
                        alone=float(alone.mean()), is_clear=effect.verdict(0, rules) == "different",
                        acts_together=apart.verdict(0, rules) == "different" and abs(apart.value) > notable,
                    )
                )  # fmt: skip
        return ExplanationResult(
            seed=seed,
            version=__version__,
            engine_version=ENGINE_VERSION,
            unit="deals",
            unfinished=0,
            stopped="budget" if rounds and self._half_width(rounds) > self._aim else "precision",
            precision=self.precision,
            cautions=[],
            method="play" if any(own.is_played for own in rounds) else "chain",
            unseen=unseen(lineup, first.rules, second.rules),
            outsized=outsized(lineup, [first.rules, second.rules]),
            measures=infos_of({own.name: own for own in self.metrics if rounds}),
            breakdown_measures={},
            variants=(LabelledRules(first.name, first.rules), LabelledRules(second.name, second.rules)),
            bots=lineup_label(lineup),
            metrics=list(self.asked),
            gaps=gaps,
            rows=rows,
            rounds=len(rounds),
            sampled_orders=rules > _MOST_FOR_EVERY_ORDER,
            deals_played=sum(own.deals for own in rounds),
        )


def _mean(by_round: Values, least_error: float) -> Difference:
    error = math.hypot(by_round.std(ddof=1) / math.sqrt(len(by_round)), least_error)
    return Difference(float(by_round.mean()), error, error, len(by_round))


def _measured(mean: Difference) -> Measured:
    return Measured(mean.value, mean.se, *mean.interval(), mean.units)
