"""What moves are worth: at each decision of a deal, for one hand, or with all hands open."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta

from simdom.deals.results.replay import BySeat, DealAccount, LaidTiles, Seat, flaws_in_deal
from simdom.results.base import Count, JsonStruct, NonEmpty, Real, ResultData, RulesField, Whole
from simdom.results.consistency import Flaw, unknown
from simdom.results.figures import Interval

USUAL_PLAYER = "expert"
# An interval of a share that was cut off at 0 or 1 has that end as a whole number.
ShareEnd: TypeAlias = Whole | Real
# Double-nine has up to 10**24, more than a `Count` holds. Above 2**53 only the leading digits are exact.
Layouts: TypeAlias = Annotated[int, Meta(ge=0)]


class MoveWorth(JsonStruct, frozen=True, kw_only=True):
    """For the mover's team, from what the mover could know."""

    move: str
    points: Real  # less the other team's
    points_low: Real
    points_high: Real
    share: Real  # of deals won
    share_low: ShareEnd
    share_high: ShareEnd
    loss: Real  # points behind the best move
    loss_low: Real
    loss_high: Real

    def interval(self, of: Literal["points", "share", "loss"]) -> Interval:
        return Interval(getattr(self, of), getattr(self, f"{of}_low"), getattr(self, f"{of}_high"))


class SolvedMove(MoveWorth, frozen=True, kw_only=True):
    leading_keys = ("move", "exact")

    exact: Whole  # `points`, if all hands were open and play perfect


class Decision(JsonStruct, frozen=True, kw_only=True):
    """A turn with more than one legal move."""

    turn: Count
    round: Count
    seat: Seat
    played: str | None  # None where the deal stops short
    layouts: Layouts  # of the unseen tiles, that fit what the mover knew
    samples: Count  # how many of those were played out
    moves: NonEmpty[SolvedMove]

    def flatten(self) -> list[dict[str, Any]]:
        """A row for each move, as CSV files and DataFrames have them."""
        where = {"turn": self.turn, "round": self.round, "seat": self.seat}
        return [{**where, **worth.to_dict(), "played": worth.move == self.played} for worth in self.moves]


class AnalysedDeal(DealAccount, frozen=True, kw_only=True):
    advantage: list[Whole]  # team 0's with perfect play, before each turn and after the last
    turning_points: list[Count]  # the turns that changed it
    decisions: list[Decision]


class SampledResult(ResultData, frozen=True, kw_only=True):
    """What was asked of an analysis, or of advice."""

    name: str
    rules: RulesField
    effort: Count  # the samples asked for, at each decision
    seed: int
    version: str
    engine_version: int
    player: str = USUAL_PLAYER  # who played the samples out


class AnalysisResult(SampledResult, frozen=True, kw_only=True, tag="analysis"):
    deals: list[AnalysedDeal]

    def flaws(self) -> Iterator[Flaw]:
        for place, deal in enumerate(self.deals):
            field = f"deals[{place}]"
            turns = [own.turn for own in deal.decisions if own.turn < len(deal.moves)]
            yield from flaws_in_deal(field, deal)
            yield from unknown(
                f"{field}.turning_points", deal.turning_points, turns, "the turn of a decision"
            )
            if len(deal.advantage) != len(deal.moves) + 1:
                yield Flaw(f"{field}.advantage", "there must be one before each move, and one after the last")


class RedealAdvice(JsonStruct, frozen=True, kw_only=True):
    allowed: bool
    share: Real  # of first deals that the hand wins if it is kept
    share_low: ShareEnd
    share_high: ShareEnd


class AdviceResult(SampledResult, frozen=True, kw_only=True, tag="advice"):
    hand: str
    history: list[str]
    line: LaidTiles
    layouts: Layouts
    samples: Count
    moves: list[MoveWorth]  # the best first
    redeal: RedealAdvice | None  # None once the lead is down


class SolutionResult(ResultData, frozen=True, kw_only=True, tag="solution"):
    """Values are team 0's points less team 1's."""

    name: str
    players: BySeat[str]
    value: Whole
    seat: Seat | None
    values: dict[str, Whole]  # after each of that seat's legal moves
    line: list[str]  # one perfect continuation
    rules: RulesField | None = None
