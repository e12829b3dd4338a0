"""Plays what a card needs: the variants between equal pairs and between unequal ones, and their occasions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from msgspec import structs

from simdom.bots.lineup import BotsLike, resolve_lineup
from simdom.chain.facts import facts_out_of_reach
from simdom.errors import SimdomError
from simdom.measures.selection import Selection
from simdom.numbers import fraction
from simdom.questions.card.occasions import Occasions, own_flips
from simdom.questions.card.result import (
    DRAWS,
    IN_TIME,
    LENGTH,
    MINUTES,
    MOST_VARIANTS,
    QUESTIONS,
    USUAL_BOT,
    CardResult,
    are_regions,
)
from simdom.questions.card.sampling import Part, half_width
from simdom.questions.compare.plan.conclude import comparison_result, distribution_rows
from simdom.questions.compare.plan.contrasts import Contrasts
from simdom.questions.compare.plan.design import Design, design_comparison, with_mistakes
from simdom.questions.compare.plan.focus import BETTER_PAIR_METRIC, Focus
from simdom.questions.compare.result import BETTER_PAIR, ComparisonResult, LabelledRules
from simdom.questions.compare.rows import MetricRow
from simdom.results.figures import or_none
from simdom.results.measures import MeasureInfo
from simdom.rules import NamedRules, Rules
from simdom.rules.endless import obstacle_to_ending
from simdom.rules.field_scope import live_differences
from simdom.rules.fields import DECLARED, halves_matter
from simdom.rules.warnings import notes
from simdom.runs.execute.outcome import Outcome, deals_played
from simdom.runs.plan.method import with_method
from simdom.runs.plan.request import Amount, Execution
from simdom.runs.totals.estimates import infos_of

_SHARES = ("first_opener_match_share", "blocked", "shutout", "comeback")
# A difference must be known more closely than the size that matters, or nothing could be called unchanged.
_CLOSER_FOR_DIFFERENCES = 1.5
_BRISK_SECONDS = 0.4  # after which the better pair's share, the costliest, may be less precise
_LONGEST_DEAL = 60  # minutes


@dataclass(frozen=True)
class CardPlan:
    design: Design  # between equal pairs
    amount: Amount
    pace: float | None = None
    also: tuple[str, ...] = ()  # metrics to show whether or not they move

    @classmethod
    def read(cls, variants: object, bots: BotsLike | None, amount: Amount, pace: object = None) -> "CardPlan":
        lineup = resolve_lineup(USUAL_BOT if bots is None else bots)
        with_mistakes(lineup)  # which refuses any but one bot
        if amount.single_deals:
            raise SimdomError(
                "A card is about matches. Give matches rather than deals, or leave the method out."
            )
        design = design_comparison(variants, (lineup,), False, Focus())
        if len(design.variants) > MOST_VARIANTS:
            raise SimdomError(
                f"A card holds up to {MOST_VARIANTS} sets of rules, not {len(design.variants)}. "
                "For more, use compare."
            )
        check_they_end(design.variants)
        return cls(design, amount, None if pace is None else read_pace(pace))

    def play(self, seed: int, execution: Execution) -> CardResult:
        if are_regions(*(LabelledRules(own.name, own.rules) for own in self.design.variants)):
            return self.at_large(seed, execution)
        occasions, facts = Occasions(self.design), map(facts_out_of_reach, self._rules())
        is_out_of_reach = any(lacking & own.facts for lacking in facts for own in occasions.measures)
        # Where the chain cannot take the occasions, only they are played in whole matches.
        is_apart = is_out_of_reach and bool(with_method(self.design.job(seed), self.amount).batch)
        design = occasions.added_to(self.design)
        card, equal = self._at_large(self.design if is_apart else design, seed, execution.stretch(0, 0.8))
        flips, deals = own_flips(self.design, seed, self.amount, execution.stretch(0.8, 0.85))
        card = structs.replace(card, own_flips=flips, deals_played=card.deals_played + deals)
        if not occasions.measures:
            return card
        # A rare occasion takes more deals. They feed only its own figures, so the card's others stay.
        part = Part(design, lambda _: 0, units_wanted=occasions.units_wanted)
        amount = (
            Amount(None, None, None) if is_apart else replace(self.amount, played_for=equal.job.played_for)
        )
        before = None if is_apart else equal.totals
        found = part.play(seed, amount, execution.stretch(0.85, 1), before)
        more = deals_played(found.job, found.totals) - (deals_played(equal.job, before) if before else 0)
        rows = occasions.rows(Contrasts(design, found.job, found.totals))
        return structs.replace(card, occasions=rows, deals_played=card.deals_played + more)

    def at_large(self, seed: int, execution: Execution) -> CardResult:
        """With no occasions and no flips."""
        return self._at_large(self.design, seed, execution)[0]

    def _rules(self) -> list[Rules]:
        return [named.rules for named in self.design.variants]

    def _at_large(self, design: Design, seed: int, execution: Execution) -> tuple[CardResult, Outcome]:
        equal = Part(design, _of_equal_pairs).play(seed, self.amount, execution.stretch(0, 0.4))
        unequal = better_pair(
            self.design,
            seed,
            replace(self.amount, played_for=equal.job.played_for),
            execution.stretch(0.4, 1),
        )
        even, sample = comparison_result(design, equal), unequal[0].sample_fields()
        rows, matters = (
            [*even.rows, *unequal[1].rows()],
            even.matters | {BETTER_PAIR: unequal[1].matters(BETTER_PAIR), MINUTES: 0.0},
        )
        measures = (
            even.measures
            | infos_of({BETTER_PAIR: BETTER_PAIR_METRIC})
            | {MINUTES: MeasureInfo(is_share=False, counts="matches")}
        )
        contrasts, (focus, metrics) = Contrasts(design, equal.job, equal.totals), self._metrics(even)
        by_cell = {(row.variant, row.metric): row for row in (*rows, *_minutes(contrasts, even, self.pace))}
        own: dict[str, Any] = {
            "rows": [by_cell[variant.label, metric] for variant in even.variants for metric in metrics],
            "matters": {metric: matters[metric] for metric in metrics},
            "measures": {metric: measures[metric] for metric in metrics},
            "focus": focus,
            "deals_played": even.deals_played + sample["deals_played"],
            "stopped": "budget" if "budget" in (even.stopped, sample["stopped"]) else even.stopped,
            "precision": even.precision and max(even.precision, sample["precision"]),
            "distributions": {LENGTH: distribution_rows(contrasts, LENGTH)} if self.pace else {},
            **{name: [] for name in ("answer", "flips", "skill", "shown_breakdowns")},
            **{name: {} for name in ("breakdowns", "breakdown_measures")},
        }
        card = CardResult(
            **structs.asdict(even) | own,
            better_pair_count=sample["count"],
            better_pair_unit=sample["unit"],
            asked_method=self.amount.method,
            asked_count=self.amount.count,
            asked_unit=self.amount.unit,
            asked_precision=self.amount.precision,
            pace=self.pace,
        )
        return card, equal

    def _metrics(self, even: ComparisonResult) -> tuple[list[str], list[str]]:
        """Those that the card speaks of whatever they do, and all that its table has."""
        first, *others = self._rules()
        has_draws = any(halves_matter(own, "matches") for own in (first, *others))
        about = [DECLARED[name].about for own in others for name in live_differences(first, own)]
        declared = [metric for own in about if not own.occasions for metric in own.metrics]
        moved = [
            row.metric for row in even.rows if even.moves(row) and not even.measures[row.metric].is_users
        ]
        focus = [*[MINUTES] * bool(self.pace), *DRAWS[:has_draws], *QUESTIONS]
        return focus, [
            *dict.fromkeys([*QUESTIONS, *focus, *DRAWS * has_draws, *self.also, *declared, *moved])
        ]


def read_pace(pace: object) -> float:
    try:
        return fraction(str(pace).replace("%", "?"), "pace", 0.01, _LONGEST_DEAL)
    except SimdomError:
        raise SimdomError(
            f"pace is the minutes that a deal takes, up to {_LONGEST_DEAL}, such as 3 or 2.5."
        ) from None


def check_they_end(variants: Sequence[NamedRules]) -> None:
    for named in (named for named in variants if obstacle_to_ending(named.rules)):
        raise SimdomError(f"This needs matches that end.\n{named.name}: {notes(named.rules)[0]}")


def better_pair(design: Design, seed: int, amount: Amount, execution: Execution) -> tuple[Outcome, Contrasts]:
    """The same variants, with the design's bot against a weaker pair."""
    measures = Selection((), ("team0_match_share",), (), ())
    design = replace(design, focus=Focus(measures, (BETTER_PAIR,)), only_unequal=True)
    outcome = Part(design, _of_the_better_pair, _BRISK_SECONDS).play(seed, amount, execution)
    return outcome, Contrasts(design, outcome.job, outcome.totals)


def _of_equal_pairs(contrasts: Contrasts) -> float:
    widths = [half_width(own.estimate(metric)) for _, own in contrasts.cells() for metric in _SHARES]
    is_alone = len(contrasts.design.variants) == 1
    return max(*widths, 0 if is_alone else contrasts.half_width(_SHARES) * _CLOSER_FOR_DIFFERENCES)


def _of_the_better_pair(contrasts: Contrasts) -> float:
    return max(
        half_width(contrasts.estimate(0, own, BETTER_PAIR)) for own in range(len(contrasts.design.variants))
    )


def _minutes(contrasts: Contrasts, even: ComparisonResult, pace: float | None) -> list[MetricRow]:
    """Whole deals give it steps, so two variants differ if their intervals do not meet."""
    if not pace:
        return []
    rows, found = [], [own.quantile(LENGTH, IN_TIME) for _, own in contrasts.cells()]
    for place, (like, own) in enumerate(
        zip((row for row in even.rows if row.metric == LENGTH), found, strict=True)
    ):
        changes: dict[str, Any] = {
            name: or_none(pace * getattr(own, name)) for name in ("estimate", "low", "high")
        }
        if place and like.note != "unfinished":
            diff, low, high = (
                own.estimate - found[0].estimate,
                own.low - found[0].high,
                own.high - found[0].low,
            )
            verdict = "different" if low > 0 or high < 0 else "negligible" if low == high else "unclear"
            changes |= {
                "diff": pace * diff,
                "diff_low": or_none(pace * low),
                "diff_high": or_none(pace * high),
            }
            changes |= {"verdict": verdict, "note": None}
        rows.append(
            structs.replace(
                like, metric=MINUTES, diff_se=None, p=None, p_adjusted=None, pairing=None, **changes
            )
        )
    return rows
