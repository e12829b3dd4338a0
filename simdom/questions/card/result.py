"""The result behind a card."""

from collections.abc import Iterator

from simdom.questions.compare.result import ComparisonResult
from simdom.results.base import Count, MethodChoice, Real, Unit
from simdom.results.consistency import Flaw, missing

BETTER_PAIR = "better_pair_match_share"
# What players ask, in the order of a card on which nothing moves.
QUESTIONS = ("deals_per_match", "first_opener_match_share", BETTER_PAIR, "blocked", "shutout", "comeback")
DRAWS = ("match_draw", "first_opener_match_win")  # added where matches can be drawn
MOST_VARIANTS, USUAL_BOT = 4, "adept"
MISTAKES = 0.1  # the share of its moves that the weaker pair picks at random


class CardResult(ComparisonResult, frozen=True, kw_only=True, tag="card"):
    """A comparison between equal bots. Its `BETTER_PAIR` rows are from a second, against a weaker pair."""

    better_pair_count: Count  # of `unit`, for each variant, each played twice with the seats changed
    # As they were given, to repeat the card with.
    asked_method: MethodChoice
    asked_count: Count | None
    asked_unit: Unit | None
    asked_precision: Real | None
    better_pair_unit: Unit | None = None  # if the chain gave out for them alone, it is not `unit`

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        yield from missing("matters", QUESTIONS, self.matters)
        if len(self.variants) > MOST_VARIANTS or len(self.lineups) > 1:
            yield Flaw("variants", f"a card has up to {MOST_VARIANTS}, under one line-up")
