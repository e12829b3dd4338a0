"""The account of refereed deals, or of one match, written or simulated."""

from collections.abc import Iterator
from typing import Annotated, Literal, TypeAlias, TypedDict, TypeVar

from msgspec import UNSET, Meta, UnsetType, field

from simdom.errors import quote
from simdom.language import Language
from simdom.results.base import Count, JsonStruct, Positive, ResultData, RulesField
from simdom.results.consistency import Flaw, missing, unworded
from simdom.tiles import SEATS, TILES

_Item = TypeVar("_Item")

BySeat: TypeAlias = Annotated[list[_Item], Meta(min_length=SEATS, max_length=SEATS)]
Pair: TypeAlias = Annotated[list[_Item], Meta(min_length=2, max_length=2)]
Seat: TypeAlias = Annotated[int, Meta(ge=0, lt=SEATS)]
Team: TypeAlias = Annotated[int, Meta(ge=0, le=1)]
Suit: TypeAlias = Annotated[int, Meta(ge=0, le=TILES[-1].high)]
# The tiles as they lie, from left to right: each tile's two halves, and the turn on which it was laid.
LaidTiles: TypeAlias = list[tuple[Suit, Suit, Count]]
# What the reader skipped or assumed: its `kind`, its `line`, and the values for that kind's phrase.
NoteFields: TypeAlias = dict[str, str | int | list[int] | None]


class Reasons(JsonStruct, frozen=True, kw_only=True):
    """Why the points are not just base points and bonuses."""

    factor: Positive  # on the base points: for a capicúa, or for a block that its maker lost
    carry: Count  # what earlier deals added to the winners' points
    unpaid: Pair[Count]  # bonuses for passes that would have reached the target, by team
    may_reach: bool | UnsetType = UNSET  # whether those are only the ones that would have gone past it
    entry: Count  # what the teams in `below_entry` needed
    below_entry: list[Team]  # those on 0 that made too little to get any of it


class DealOutcome(JsonStruct, frozen=True, kw_only=True):
    """How a deal ended under some rules or, if it stops short, where it stands."""

    ending: Literal["out", "block"] | None = None
    winner: Team | None = None
    pips: BySeat[Count | None] | None = None  # None for a hand that is not known
    points: Pair[Count] | None = None  # by team
    bonus: Pair[Count] | UnsetType = UNSET  # the part of `points` that is bonuses
    last_player: Seat | UnsetType = UNSET
    tied: bool | UnsetType = UNSET
    compared: Pair[Count] | UnsetType = UNSET  # the two counts that settled a block, by team
    reasons: Reasons | UnsetType = UNSET
    ends: Pair[Suit] | UnsetType | None = UNSET  # None before the lead
    to_move: Seat | UnsetType = UNSET


class WrittenMove(TypedDict):
    tile: str
    end: Suit | None


class DealAccount(DealOutcome, frozen=True, kw_only=True):
    """A deal as `Deal.to_dict` gives it, and what came of it."""

    leading_keys = ("place", "title", "names", "hands", "opener", "deal", "first_pass_paid", "moves")

    place: Positive  # in its file or its match
    title: str | UnsetType = UNSET
    names: BySeat[str] | UnsetType = UNSET
    hands: BySeat[list[str]] | UnsetType = UNSET
    opener: Seat
    deal: Positive | UnsetType = UNSET
    first_pass_paid: bool | UnsetType = UNSET
    moves: list[WrittenMove | Literal["pass"]]
    players: BySeat[str]  # `names`, or else the seats' letters
    left: BySeat[str | None]  # the tiles still held, where known
    asleep: str | UnsetType = UNSET  # the tiles that were not dealt, if the hands are written
    line: LaidTiles
    written_result_is_right: bool | UnsetType = UNSET  # if a finished deal's record gives a score or a winner
    notes: list[NoteFields] = field(default_factory=list)
    by_rules: dict[str, DealOutcome] | UnsetType = UNSET  # where several rules were asked for
    score: Pair[Count] | UnsetType = UNSET  # after this deal of a written match
    counted: bool | UnsetType = UNSET  # whether it went into that score


class MatchAccount(JsonStruct, frozen=True, kw_only=True):
    """A simulated match has a `number`, a `seed` and `bots`. A written one says how many deals `counted`."""

    number: Count | UnsetType = UNSET
    seed: int | UnsetType = UNSET
    bots: str | UnsetType = UNSET
    scores: list[Pair[Count]]  # after each deal
    winner: Team | None
    finished: bool
    counted: Count | UnsetType = UNSET


class ReplayResult(ResultData, frozen=True, kw_only=True, tag="replay"):
    name: str
    rules: RulesField
    deals: list[DealAccount]
    match: MatchAccount | UnsetType = UNSET
    left_out: list[str] | UnsetType = UNSET  # of all the presets, those that can score none of the deals
    faults: list[str] | UnsetType = UNSET  # a message for each deal of the file that was refused

    def flaws(self) -> Iterator[Flaw]:
        for place, deal in enumerate(self.deals):
            yield from flaws_in_deal(f"deals[{place}]", deal)
        if self.match and not 0 < len(self.match.scores) == len(self.deals):
            yield Flaw("match.scores", "there must be at least one, and one for each deal")


def flaws_in_deal(field: str, deal: DealAccount) -> Iterator[Flaw]:
    yield from _in_outcome(field, deal)
    for name, outcome in (deal.by_rules or {}).items():
        yield from _in_outcome(f"{field}.by_rules[{quote(name)}]", outcome)
    for place, note in enumerate(deal.notes):
        yield from missing(f"{field}.notes[{place}]", ("kind", "line"), note)
        yield from unworded(f"{field}.notes[{place}].kind", [str(note["kind"])], "deals.note")
        try:
            Language()(f"deals.note.{note['kind']}", **note)
        except (LookupError, TypeError):
            yield Flaw(f"{field}.notes[{place}]", "it lacks a value that a note of its kind needs")


def _in_outcome(field: str, outcome: DealOutcome) -> Iterator[Flaw]:
    if outcome.ending and (outcome.points is None or UNSET in (outcome.bonus, outcome.last_player)):
        yield Flaw(field, "a deal with an ending needs points, bonus and last_player")
    if not outcome.ending and outcome.to_move is UNSET:
        yield Flaw(field, "a deal with no ending needs to_move")
