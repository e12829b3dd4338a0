"""Searches the candidates, and then holds its choices to deals that had no part in choosing them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from msgspec import structs

from simdom.bots.ladder import BUILT_IN, recipe
from simdom.bots.lineup import BotsLike, resolve_lineup
from simdom.questions.card.plan import CardPlan, better_pair
from simdom.questions.card.result import MINUTES, CardResult
from simdom.questions.compare.result import BETTER_PAIR, LabelledRules
from simdom.questions.find.candidates import Candidate, Vary, candidates_from, read_what_may_change
from simdom.questions.find.result import SearchResult, SecondOpinion
from simdom.questions.find.search import Search
from simdom.questions.find.trials import Tryouts, fresh_seeds
from simdom.questions.find.wishes import Wishes
from simdom.results.figures import Measured, measured
from simdom.rules import NamedRules, spell_value
from simdom.runs.plan.request import Amount, Execution

_SEARCHING = 0.75  # of the work
_SECOND_PAIR, _BELOW_IT = "partner", "random"
_MOST_DROPPED = 6


@dataclass(frozen=True)
class SearchPlan:
    card: CardPlan  # of today's rules
    vary: Vary
    wishes: Wishes

    @classmethod
    def read(cls, today: NamedRules, vary: object, bots: BotsLike | None, wishes: Wishes) -> "SearchPlan":
        card = CardPlan.read(today, bots, Amount(None, None, None, "auto"), wishes.pace)
        # With its changes apart from its preset, so that a candidate can change the same fields again.
        design = replace(card.design, variants=(today,))
        also = tuple(own for own in wishes.metrics if own != MINUTES)
        return cls(replace(card, design=design, also=also), read_what_may_change(vary, today.rules), wishes)

    def play(self, seed: int, execution: Execution) -> SearchResult:
        candidates, left_out = candidates_from(self.card.design.variants[0], self.vary)
        seeds, wishes = fresh_seeds(seed), self.wishes
        search = Search(wishes, Tryouts(self.card.design.lineups[0], wishes.best, seeds))
        search.run(candidates, execution.stretch(0, _SEARCHING))
        card, choices, dropped = self._confirmed(search, seeds, execution.stretch(_SEARCHING, 0.95))
        labels, second = [own.named.name for own in choices], None
        if wishes.best == BETTER_PAIR and choices and card.variants[1:]:
            second = self._second_opinion(card, labels, next(seeds), execution.stretch(0.95, 1))
        others = (own.named for own in search.as_good if choices and own not in (choices[0], *dropped))
        return SearchResult(
            **structs.asdict(structs.replace(card, seed=seed)),
            vary=[f"{name}={','.join(map(spell_value, values))}" for name, values in self.vary.items()],
            needs=[*wishes.needs],
            best=wishes.best and "-" * (wishes.sign < 0) + wishes.best,
            choices=labels,
            candidates=len(candidates),
            tried=len(search.standing),
            left_out=left_out,
            dropped=[own.named.name for own in dropped],
            as_good=[LabelledRules(own.name, own.rules) for own in others if wishes.best],
            second_opinion=second,
        )

    def _confirmed(
        self, search: Search, seeds: Iterator[int], execution: Execution
    ) -> tuple[CardResult, list[Candidate], list[Candidate]]:
        """A card, the choices on it, and any that earlier cards refuted. With none it has the nearest."""
        dropped = list[Candidate]()
        while True:
            ranked = (own for own in search.standing if own not in dropped)
            choices = search.choices(ranked) if len(dropped) < _MOST_DROPPED else []
            shown = choices or [search.nearest()]
            card = self._card_of(shown).at_large(next(seeds), execution)
            refuted = [
                own
                for own in shown
                if own in dropped
                or any(need.standing(card, own.named.name) == "missed" for need in self.wishes.needs)
            ]
            if not (refuted and choices):
                return card, [] if refuted else shown, dropped
            dropped += refuted

    def _card_of(self, shown: Sequence[Candidate]) -> CardPlan:
        variants = (self.card.design.variants[0], *(own.named for own in shown if own.changes))
        return replace(self.card, design=replace(self.card.design, variants=variants))

    def _second_opinion(
        self, card: CardResult, choices: list[str], seed: int, execution: Execution
    ) -> SecondOpinion:
        own = card.top_lineup.partition(":")[0]
        weaker = (
            _BELOW_IT if own in BUILT_IN and recipe(own).rung <= recipe(_SECOND_PAIR).rung else _SECOND_PAIR
        )
        in_order = sorted(card.variants, key=lambda one: one.label != choices[0])
        variants = tuple(NamedRules(one.label, one.rules) for one in in_order)
        design = replace(self.card.design, variants=variants, weaker=resolve_lineup(weaker)[:1])
        contrasts, sign = better_pair(design, seed, self.card.amount, execution)[1], self.wishes.sign

        def merit(label: str) -> float:
            return sign * card.row(label, BETTER_PAIR).interval.value

        return SecondOpinion(
            bot=weaker,
            shares={
                label: Measured(**measured(contrasts.estimate(0, place, BETTER_PAIR)))
                for place, label in enumerate(design.labels)
            },
            prefers=[
                row.variant
                for row in contrasts.rows()
                if row.verdict == "different" and sign * row.difference.value > 0
                if row.variant in choices or merit(row.variant) <= merit(choices[0])
            ],
        )
