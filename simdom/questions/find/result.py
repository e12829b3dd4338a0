"""The result behind a search."""

from collections.abc import Iterator

from simdom.questions.card.result import CardResult
from simdom.questions.compare.result import LabelledRules
from simdom.results.base import Count, JsonStruct, Real
from simdom.results.consistency import Flaw, missing, unknown, unworded
from simdom.results.figures import Measured


class Requirement(JsonStruct, frozen=True, kw_only=True):
    metric: str
    is_most: bool  # or else least
    limit: Real

    @property
    def text(self) -> str:
        return f"{self.metric} {'<=' if self.is_most else '>='} {self.limit:.12g}"

    def standing(self, card: CardResult, label: str) -> str:
        """`met`, `borderline` or `missed`, by the card's interval."""
        row = card.row(label, self.metric)
        if card.is_spoilt(row) or not row.interval.is_defined:
            return "missed"
        ends = [row.interval.value] if card.is_by_definition(row) else [row.interval.low, row.interval.high]
        room = [round(self.limit - own if self.is_most else own - self.limit, 9) for own in ends]
        return (
            "met"
            if all(own >= 0 for own in room)
            else "missed"
            if all(own < 0 for own in room)
            else "borderline"
        )


class SecondOpinion(JsonStruct, frozen=True, kw_only=True):
    """The better pair's share against another kind of weaker pair."""

    bot: str
    shares: dict[str, Measured]
    prefers: list[str]  # the labels that it clearly puts above the first choice, where the card does not


class SearchResult(CardResult, frozen=True, kw_only=True, tag="search"):
    """A card of today's rules and the choices, or else of the nearest, from fresh deals."""

    vary: list[str]  # as `--vary` takes them
    needs: list[Requirement]
    best: str | None  # with a leading - for least
    choices: list[str]  # labels, best first
    candidates: Count
    tried: Count  # without `best`, a search stops once enough of the simplest meet the needs
    left_out: dict[str, Count]  # by reason, besides the candidates
    dropped: list[str]  # choices that fresh deals refuted
    as_good: list[LabelledRules]  # others that the search could not tell from the first choice
    second_opinion: SecondOpinion | None

    @property
    def best_metric(self) -> str | None:
        return self.best and self.best.removeprefix("-")

    @property
    def wished(self) -> list[str]:
        return [*dict.fromkeys([*(own.metric for own in self.needs), *filter(None, [self.best_metric])])]

    def needs_that_are(self, standing: str, label: str) -> list[Requirement]:
        return [own for own in self.needs if own.standing(self, label) == standing]

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        second = self.second_opinion
        yield from unknown(
            "choices", [*self.choices, *(second.prefers if second else ())], self.rules_by_label, "a variant"
        )
        yield from missing("matters", self.wished, self.matters)
        yield from unworded("left_out", self.left_out, "find.left_out")
        if not (self.needs or (self.best and self.choices)):
            yield Flaw("needs", "nothing is asked")
