"""The result of a tournament."""

from typing import Annotated

from msgspec import Meta, field

from simdom.results.base import Count, JsonStruct, Method, Real, ResultData, RulesField, Stop, Unit
from simdom.results.figures import Interval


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


class TournamentResult(ResultData, frozen=True, kw_only=True, tag="tournament"):
    name: str
    rules: RulesField
    bots: Annotated[list[str], Meta(min_length=2)]
    seed: int
    unit: Unit
    count: Count  # of `unit`, for each pair from each side
    deals_played: Count
    unfinished: Count
    stopped: Stop
    precision: Real | None
    version: str
    engine_version: int
    cautions: list[str]  # keys of the sentences under `summary.caution`
    rows: list[PairRow] = field(name="table")  # one for each ordered pair
    seconds_per_deal: dict[str, Annotated[float, Meta(ge=1e-12, le=1e9)]]  # by bot; empty unless timed
    method: Method = "play"
    unseen: tuple[str, ...] = ()  # rule fields that would change good play, but do not change these bots'
    outsized: tuple[str, ...] = ()  # bonuses far beyond what a bot was fitted on

    @property
    def decided_by(self) -> Unit:
        """What the bots are ranked by winning."""
        return "matches" if self.method == "chain" else self.unit
