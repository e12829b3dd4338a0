"""The result behind a check."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta

from simdom.questions.check.reasons import REASONS
from simdom.results.base import Count, JsonStruct, NonEmpty, Positive, Real, RulesField
from simdom.results.consistency import Flaw, unknown, unworded
from simdom.results.sampled import Stamped

SCORES, POINTS = ("score_a", "score_b"), ("points_a", "points_b")
PAIRS, PLAYERS = ("pair_a", "pair_b"), ("a1", "a2", "b1", "b2")
ROLES = ("match", "date", "time", *PAIRS, *PLAYERS, *SCORES, *POINTS, "opened", "deals")
SHARES = ("shutout", "first_opener_match_share")
FIGURE_COLUMNS = ("observed", "n", "low", "high", "verdict")
RATING_COLUMNS = ("name", "matches", "won", "share", "low", "high")
RARE = 0.05  # a chance below which luck is not believed

# A row for each match, or for each deal with its points or with the running totals.
Layout: TypeAlias = Literal["matches", "points", "running"]
SideIndex: TypeAlias = Annotated[int, Meta(ge=0, le=1)]
Chance: TypeAlias = Annotated[float, Meta(ge=0, le=1)]


class ClubMatch(JsonStruct, frozen=True, kw_only=True):
    line: Positive  # its first
    match: str | None
    time: str | None  # as in ISO 8601
    names: list[str | None]  # none, the two pairs or the four players
    scores: tuple[Count, Count]
    winner: SideIndex | None  # nobody, in a draw
    opened: SideIndex | None
    deals: Positive | None


class LeftOut(JsonStruct, frozen=True):
    line: Positive
    reason: str  # a key of `REASONS`


class SheetAsRead(JsonStruct, frozen=True, kw_only=True):
    path: str  # empty for a DataFrame or an open file
    tab: str  # of a workbook
    other_tabs: list[str]
    layout: Layout
    given: dict[str, str]  # the `columns` that were asked for
    columns: dict[str, str]  # each role's heading
    unused: list[str]
    matches: NonEmpty[ClubMatch]
    left_out: list[LeftOut]
    unread: dict[str, NonEmpty[Positive]]  # by role, the lines of matches in which it could not be read

    @property
    def has_draws(self) -> bool:
        return any(own.winner is None for own in self.matches)

    def match_rows(self) -> list[dict[str, Any]]:
        """With the roles that the sheet has."""
        told = {"line", *self.columns, *SCORES, *["deals"] * (self.layout != "matches")}
        rows = (
            {"line": own.line, "match": own.match, "time": own.time}
            | dict(zip(PLAYERS if own.names[2:] else PAIRS, own.names, strict=False))
            | dict(zip(SCORES, own.scores, strict=True))
            | {"opened": None if own.opened is None else "ab"[own.opened], "deals": own.deals}
            for own in self.matches
        )
        return [{role: value for role, value in row.items() if role in told} for row in rows]


class ClubFigure(JsonStruct, frozen=True, kw_only=True):
    """A mean over `n` of the club's matches. `low` to `high` is where a simulated season's falls."""

    metric: str
    observed: Real
    n: Positive
    low: Real
    high: Real
    verdict: Literal["usual", "unusual"]
    is_fixed: bool  # the same in every match, as the losers' 0 is where scores are wiped


class LoserScores(JsonStruct, frozen=True, kw_only=True):
    """The share of matches in each of some equal steps, from 0. The last holds all that are higher."""

    step: Positive
    observed: NonEmpty[Chance]
    simulated: NonEmpty[Chance]


class Rating(JsonStruct, frozen=True, kw_only=True):
    name: str
    matches: Positive
    won: Count
    share: Chance
    low: Chance
    high: Chance


class Skill(JsonStruct, frozen=True, kw_only=True):
    luck: Chance
    of: Literal["pairs", "players"]
    ratings: Annotated[list[Rating], Meta(min_length=2)]  # the highest first
    has_best: bool  # whether the first can be told from all the others
    groups: Positive  # that never met, even through others


class ClubPace(JsonStruct, frozen=True, kw_only=True):
    minutes: Real  # a deal
    matches: Positive  # that were timed
    deals_assumed: bool  # the sheet does not count them, so the simulation's mean stands in


class CheckResult(Stamped, frozen=True, kw_only=True, tag="check"):
    name: str
    rules: RulesField
    sheet: SheetAsRead
    table: NonEmpty[ClubFigure]
    loser_scores: LoserScores
    skill: Skill | None
    pace: ClubPace | None
    lineups: list[str]
    simulated: Positive  # matches, by each line-up

    def figure(self, metric: str) -> ClubFigure | None:
        return next((own for own in self.table if own.metric == metric), None)

    def flaws(self) -> Iterator[Flaw]:
        yield from unworded("table", (own.metric for own in self.table), "check.figure")
        yield from unknown("sheet.left_out", (own.reason for own in self.sheet.left_out), REASONS, "a reason")
        yield from unworded("sheet.unread", self.sheet.unread, "check.detail")
        yield from unknown("sheet.columns", self.sheet.columns, ROLES, "a column's role")
        if not self.figure("loser_score"):
            yield Flaw("table", "it has nothing for loser_score")
        if not max(self.loser_scores.observed):
            yield Flaw("loser_scores", "it counts no match")
