"""The result of a comparison or a sweep."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import Any, Literal, TypeAlias, TypeVar

import msgspec

from simdom.errors import quote
from simdom.questions.compare.rows import (
    BreakdownRow,
    CellRow,
    ContrastRow,
    DistributionRow,
    FlipRow,
    MetricRow,
    SkillRow,
    UnfinishedRow,
)
from simdom.results.base import Count, JsonStruct, NonEmpty, Real, RulesField
from simdom.results.consistency import Flaw, missing, repeated, unknown
from simdom.results.sampled import WithMeasures
from simdom.rules import FIELDS, Rules, spell_value
from simdom.rules.exact_values import goes_without_saying

# The kinds of sentence with which a report can open.
AnswerKind: TypeAlias = Literal[
    "difference", "range", "order", "fairest", "flips", "holder", "ties", "skill", "breakdown"
]
_Row = TypeVar("_Row", bound=CellRow)
# The one metric that takes a second line-up: the bot against itself with this share of its moves at random.
BETTER_PAIR, MISTAKES = "better_pair_match_share", 0.1
BREAKDOWNS_FOR_ANSWER = {"holder": ("most_doubles_dealt",), "ties": ("ending", "last_player")}
NO_FLIPS_IN_THE_CHAIN = 'The chain plays no whole matches, so it has no flips. Use method="play".'


class LabelledRules(JsonStruct, frozen=True):
    label: str
    rules: RulesField


class ComparisonResult(WithMeasures, frozen=True, kw_only=True, dict=True, tag="comparison"):
    """Every variant under every line-up. The first variant is the baseline."""

    variants: NonEmpty[LabelledRules]
    lineups: NonEmpty[str]
    base: str  # the name of the rules that all of a sweep's variants share
    swept: list[str]
    changed: list[str]  # the rule fields in which some variant differs from the first
    count: Count  # of `unit`, for each variant
    deals_played: Count
    metrics: list[str]  # those asked for, if any
    focus: NonEmpty[str]  # the metrics that a report leads with
    answer: list[AnswerKind]
    matters: dict[str, Real]  # the size of difference that matters, for every metric in `rows`
    set_matters: list[str]  # the metrics for which the user chose that size
    rows: list[MetricRow] = msgspec.field(name="table")
    interactions: list[ContrastRow]
    flips: list[FlipRow]
    skill: list[SkillRow]
    exact: dict[str, dict[str, Real]]  # true values found by counting hands, by variant and metric
    doubles: list[tuple[Count, Real]]  # so many doubles, and the chance that some hand is dealt them
    shown_breakdowns: list[str]  # those asked for, as against those that an answer needs
    breakdowns: dict[str, list[BreakdownRow]]
    distributions: dict[str, NonEmpty[DistributionRow]]
    often_unfinished: list[UnfinishedRow] = msgspec.field(default_factory=list)

    @property
    def baseline(self) -> str:
        return self.variants[0].label

    @property
    def top_lineup(self) -> str:
        """The last line-up, which by custom is the strongest. It is the one that sentences quote."""
        return self.lineups[-1]

    @cached_property
    def rules_by_label(self) -> dict[str, Rules]:
        return {variant.label: variant.rules for variant in self.variants}

    def on_top(self, rows: Iterable[_Row]) -> list[_Row]:
        """Those of the `top_lineup`."""
        return [row for row in rows if row.bots == self.top_lineup]

    def moves(self, row: MetricRow) -> bool:
        """By more than matters. A figure that the rules fix has no verdict, but can still differ."""
        matters = self.matters[row.metric]
        is_beyond = row.difference.low > matters or row.difference.high < -matters
        return row.verdict == "different" or (row.note == "fixed by the rules" and is_beyond)

    def is_spoilt(self, row: MetricRow) -> bool:
        """Whether it is a figure of matches, of which many did not finish."""
        cells = ((own.variant, own.bots) for own in self.often_unfinished)
        return self.measures[row.metric].counts == "matches" and (row.variant, row.bots) in cells

    def is_by_definition(self, row: MetricRow) -> bool:
        return goes_without_saying(self.rules_by_label[row.variant], row.metric)

    def swept_values(self, label: str) -> dict[str, str | int | bool]:
        """One variant's value for each swept field. A list is spelt out, so that it fits a table's cell."""
        values = {name: getattr(self.rules_by_label[label], name) for name in self.swept}
        return {name: spell_value(v) if isinstance(v, tuple) else v for name, v in values.items()}

    def flatten(self, rows: Iterable[CellRow]) -> list[dict[str, Any]]:
        """Rows as JSON, CSV files and DataFrames have them: with a column for each swept field."""
        return [
            {"variant": row.variant, "bots": row.bots, **self.swept_values(row.variant), **row.to_dict()}
            for row in rows
        ]

    def all_rules(self) -> list[Rules]:
        return [own.rules for own in self.variants]

    def lows(self, metric: str) -> list[float]:
        return [row.interval.low for row in self.rows if row.metric == metric]

    def shows_whole(self, by: str) -> bool:
        return by in self.shown_breakdowns

    def flaws(self) -> Iterator[Flaw]:
        labels = [variant.label for variant in self.variants]
        yield from super().flaws()
        yield from self.flaws_in_measures(self.breakdowns, self.distributions)
        yield from repeated("variants", labels)
        yield from repeated("lineups", self.lineups)
        yield from unknown("swept", self.swept, FIELDS, "a rule field")
        yield from unknown("changed", self.changed, FIELDS, "a rule field")
        yield from unknown("matters", self.matters, self.measures, "described in measures")
        for field, metrics in (
            ("focus", self.focus),
            ("metrics", self.metrics),
            ("set_matters", self.set_matters),
            ("table", [row.metric for row in self.rows]),
            ("interactions", [row.metric for row in self.interactions]),
        ):
            yield from unknown(field, metrics, self.matters, "a metric in matters")
        tables: dict[str, Sequence[CellRow]] = {
            "table": self.rows,
            "interactions": self.interactions,
            "flips": self.flips,
            "skill": self.skill,
            "often_unfinished": self.often_unfinished,
            **{f"breakdowns[{quote(by)}]": rows for by, rows in self.breakdowns.items()},
            **{f"distributions[{quote(of)}]": rows for of, rows in self.distributions.items()},
        }
        for field, rows in tables.items():
            for place, row in enumerate(rows):
                yield from unknown(f"{field}[{place}].variant", [row.variant], labels, "one of the variants")
                yield from unknown(f"{field}[{place}].bots", [row.bots], self.lineups, "one of the lineups")
        cells = {(row.variant, row.bots, row.metric) for row in self.rows}
        yield from missing("table", product(labels, self.lineups, self.matters), cells)
        needed = [by for answer in self.answer for by in BREAKDOWNS_FOR_ANSWER.get(answer, ())]
        yield from missing("breakdowns", [*self.shown_breakdowns, *needed], self.breakdowns)


class SweepResult(ComparisonResult, frozen=True, tag="sweep"):
    """A comparison of every combination of some fields' values."""

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {
            "table": self.flatten(self.rows),
            "interactions": self.flatten(self.interactions),
            "flips": self.flatten(self.flips),
            "skill": self.flatten(self.skill),
            "breakdowns": {by: self.flatten(rows) for by, rows in self.breakdowns.items()},
            "distributions": {of: self.flatten(rows) for of, rows in self.distributions.items()},
        }
