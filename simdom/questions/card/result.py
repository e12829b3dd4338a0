"""The result behind a card."""

from collections.abc import Iterator

from msgspec import field

from simdom.questions.compare.result import BETTER_PAIR, ComparisonResult, LabelledRules
from simdom.questions.compare.rows import FlipRow, MetricRow
from simdom.results.base import Count, JsonStruct, MethodChoice, Real, Unit
from simdom.results.consistency import Flaw, missing, unknown, unworded
from simdom.results.figures import Interval, Measured
from simdom.rules.field_scope import live_differences
from simdom.rules.model import name_parts

LENGTH, OPENING, MINUTES = "deals_per_match", "first_opener_match_share", "minutes"
# What players ask, in the order of a card on which nothing moves.
QUESTIONS = (LENGTH, OPENING, BETTER_PAIR, "blocked", "shutout", "comeback")
DRAWS = ("match_draw", "first_opener_match_win")  # added where matches can be drawn
MOST_VARIANTS, USUAL_BOT = 4, "adept"
IN_TIME = 0.9  # the share of matches that end within `MINUTES`
OCCASION_COLUMNS = (
    "variant",
    "occasion",
    "how_often",
    "figure",
    "today",
    "proposed",
    "diff_low",
    "diff_high",
)
FEWEST_CASES = 30  # of an occasion, to say who gains
_FEW_CHANGES = 4


class OccasionRow(JsonStruct, frozen=True, kw_only=True):
    """The deals in which a proposal's rule comes up, and a figure for them."""

    variant: str
    occasion: str
    figure: str
    key: str  # of its words, and the number in them
    size: Count
    how_often: Measured  # of today's deals
    today: Measured
    proposed: Measured
    diff: Real | None
    diff_low: Real | None
    diff_high: Real | None

    @property
    def is_share(self) -> bool:
        return self.figure != "points"

    @property
    def difference(self) -> Interval:
        return Interval.of(self.diff, self.diff_low, self.diff_high)

    def flat(self) -> dict[str, object]:
        """As CSV files and DataFrames have it."""
        row = self.to_dict() | {
            name: getattr(self, name).estimate for name in ("how_often", "today", "proposed")
        }
        return {name: row[name] for name in OCCASION_COLUMNS}


class CardResult(ComparisonResult, frozen=True, kw_only=True, tag="card"):
    """A comparison between equal bots. Its `BETTER_PAIR` rows are from a second, against a weaker pair.

    Its `own_flips` are from a third, in which play is held as it is under the first rules.
    """

    better_pair_count: Count  # for each variant, each played twice with the seats changed
    # As they were given, to repeat the card with.
    asked_method: MethodChoice
    asked_count: Count | None
    asked_unit: Unit | None
    asked_precision: Real | None
    better_pair_unit: Unit | None = None  # not `unit` if only these matches had to be played whole
    occasions: list[OccasionRow] = field(default_factory=list)
    own_flips: list[FlipRow] = field(default_factory=list)
    pace: Real | None = None  # minutes a deal

    def row(self, label: str, metric: str) -> MetricRow:
        return next(row for row in self.rows if (row.variant, row.metric) == (label, metric))

    def flaws(self) -> Iterator[Flaw]:
        yield from super().flaws()
        yield from missing("matters", [*QUESTIONS, *[MINUTES] * bool(self.pace)], self.matters)
        yield from missing("distributions", [LENGTH] * bool(self.pace), self.distributions)
        yield from unknown(
            "occasions",
            (own.variant for own in self.occasions),
            self.rules_by_label,
            "a variant",
        )
        yield from unknown(
            "own_flips", (own.variant for own in self.own_flips), self.rules_by_label, "a variant"
        )
        yield from unworded("occasions", (own.key for own in self.occasions), "occasions.who")
        yield from unworded("occasions", (own.figure for own in self.occasions), "occasions.heading")
        if len(self.variants) > MOST_VARIANTS or len(self.lineups) > 1:
            yield Flaw("variants", f"a card has up to {MOST_VARIANTS}, under one line-up")


def origin(variant: LabelledRules) -> str:
    return name_parts(variant.label, variant.rules)[0]


def are_regions(first: LabelledRules, *others: LabelledRules) -> bool:
    """Whether they are different games, merely compared, rather than changes to one."""
    return any(
        origin(own) != origin(first) and len(live_differences(first.rules, own.rules)) > _FEW_CHANGES
        for own in others
    )
