"""The result of a tournament."""

from collections.abc import Iterator
from itertools import permutations
from typing import Annotated

from msgspec import Meta, field

from simdom.results.base import Count, JsonStruct, Real, RulesField, Unit
from simdom.results.consistency import Flaw, missing, repeated, unknown
from simdom.results.figures import Interval
from simdom.results.sampled import Sampled


class PairRow(JsonStruct, frozen=True, kw_only=True):
    """How one bot did against another."""

    bot: str
    opponent: str
    deal_share: Real | None
    match_share: Real | None  # None for single deals
    low: Real | None  # of `match_share` or, for single deals, of `deal_share`
    high: Real | None
    n: Count
    deal_low: Real | None
    deal_high: Real | None
    p_adjusted: Real | None

    def share_of(self, unit: Unit) -> Interval:
        if unit == "deals":
            return Interval.of(self.deal_share, self.deal_low, self.deal_high)
        return Interval.of(self.match_share, self.low, self.high)


class TournamentResult(Sampled, frozen=True, kw_only=True, tag="tournament"):
    name: str
    rules: RulesField
    bots: Annotated[list[str], Meta(min_length=2)]
    count: Count  # of `unit`, for each pair from each side
    deals_played: Count
    rows: list[PairRow] = field(name="table")  # one for each ordered pair
    seconds_per_deal: dict[str, Annotated[float, Meta(ge=1e-12, le=1e9)]]  # by bot; empty unless timed

    @property
    def decided_by(self) -> Unit:
        """What the bots are ranked by winning."""
        return "matches" if self.method == "chain" else self.unit

    def share(self, row: PairRow) -> Interval:
        return row.share_of(self.decided_by)

    def flaws(self) -> Iterator[Flaw]:
        pairs, meetings = [(row.bot, row.opponent) for row in self.rows], list(permutations(self.bots, 2))
        yield from super().flaws()
        yield from repeated("bots", self.bots)
        yield from unknown("table", pairs, meetings, "a pair of the bots")
        yield from missing("table", meetings, pairs)
        if self.seconds_per_deal:
            yield from missing("seconds_per_deal", self.bots, self.seconds_per_deal)
