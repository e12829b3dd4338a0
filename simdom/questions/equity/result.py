"""The chances of winning a match from each score."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from msgspec import field

from simdom.errors import quote
from simdom.results.base import Count, NonEmpty, Real, RulesField, Unit
from simdom.results.consistency import Flaw, missing, unworded
from simdom.results.figures import Measured
from simdom.results.sampled import Stamped

# Who opens the next deal: our team, theirs, or whoever holds the opening tile.
Opens: TypeAlias = Literal["we", "they", "double_six"]
OPENERS: tuple[Opens, ...] = ("we", "they", "double_six")


class ForecastBand(Measured, frozen=True):
    """Positions with about the same `forecast`, and the share of their matches that was then won."""

    leading_keys = ("forecast",)

    forecast: Real


class EquityResult(Stamped, frozen=True, kw_only=True, tag="equity"):
    name: str
    rules: RulesField
    bots: str
    unit: Unit
    count: Count = field(name="matches")  # played for the check
    deals_sampled: Count
    after_bonus_deals: Count  # the table holds once so many deals, which carry prizes, are over
    start: Real  # the opening team's chance at 0 to 0
    scores: NonEmpty[Count]
    chances: dict[Opens, list[list[Real]]]  # by our score and then theirs, each one of `scores`
    check: list[ForecastBand]
    stand_ins: tuple[str, ...] = ()  # the rule fields that the table allows for only roughly

    def flaws(self) -> Iterator[Flaw]:
        size = len(self.scores)
        yield from unworded("stand_ins", self.stand_ins, "equity.rough")
        yield from missing("chances", OPENERS, self.chances)
        for opens, grid in self.chances.items():
            if [len(row) for row in grid] != [size] * size:
                problem = f"it must be {size} by {size}, as there are {size} scores"
                yield Flaw(f"chances[{quote(opens)}]", problem)
