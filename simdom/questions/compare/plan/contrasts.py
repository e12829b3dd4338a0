"""What a comparison's totals say: differences, interactions and changes of winner."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import cast, get_args

from msgspec.structs import asdict, replace

from simdom.bots.sight import lay_the_same_tiles
from simdom.measures.measure import Metric
from simdom.questions.compare.plan.design import Design, lineup_labels
from simdom.questions.compare.plan.duplicate import duplicate_share
from simdom.questions.compare.plan.focus import BETTER_PAIR_METRIC, default_matters
from simdom.questions.compare.result import BETTER_PAIR
from simdom.questions.compare.rows import (
    CellRow,
    ContrastRow,
    FlipLevel,
    FlipRow,
    MetricRow,
    Obstacle,
    Verdict,
)
from simdom.results.figures import or_none
from simdom.rules import differences
from simdom.rules.exact_values import unit_of
from simdom.runs.plan.job import Job
from simdom.runs.totals.columns import ratio_of
from simdom.runs.totals.estimates import Estimates
from simdom.runs.totals.flips import KINDS, flip_column
from simdom.runs.totals.merging import Totals
from simdom.stats.differences import IDENTICAL, Difference, holm
from simdom.stats.intervals import Estimate, estimate_share
from simdom.stats.moments import Ratio, Weight

_NO_DIFFERENCE = Difference(math.nan, math.nan, math.nan, 2)


@dataclass(frozen=True)
class Contrasts:
    design: Design
    job: Job
    totals: Totals

    def estimates(self, lineup: int, variant: int) -> Estimates:
        return self._estimates[self.design.index(lineup, variant)]

    def sides(self, lineup: int, variant: int, metric: str) -> list[Estimates]:
        """Those from which a metric comes: the better pair's takes two."""
        seatings = self.design.unequal(lineup) if metric == BETTER_PAIR else [lineup]
        return [self.estimates(own, variant) for own in seatings]

    def estimate(self, lineup: int, variant: int, metric: str) -> Estimate:
        there, *back = self.sides(lineup, variant, metric)
        return duplicate_share(there, back[0], BETTER_PAIR_METRIC)[0] if back else there.estimate(metric)

    def value(self, lineup: int, variant: int, measure: Metric) -> float:
        """`estimate` without its interval, which is slow and needs the job's pairs."""
        total, terms = self.totals.moments.total, self.terms(lineup, variant, measure)
        if not all(total(ratio.denominator) for _, ratio in terms):
            return math.nan
        found = sum(weight * total(ratio.numerator) / total(ratio.denominator) for weight, ratio in terms)
        return float(found) + 0.5 * (measure.name == BETTER_PAIR)

    def terms(self, lineup: int, variant: int, measure: Metric) -> list[tuple[Weight, Ratio]]:
        """`estimate` as a weighted sum of ratios, but for any constant."""
        sides = self.sides(lineup, variant, measure.name)
        return [
            (Fraction(sign, len(sides)), ratio_of(measure, own.index))
            for sign, own in zip((1, -1), sides, strict=False)
        ]

    @cached_property
    def known(self) -> dict[str, Metric]:
        return self.job.metrics | ({BETTER_PAIR: BETTER_PAIR_METRIC} if BETTER_PAIR in self.metrics else {})

    @cached_property
    def _estimates(self) -> list[Estimates]:
        return [Estimates(self.job, self.totals, index) for index in range(len(self.job.variants))]

    def cells(self) -> Iterator[tuple[CellRow, Estimates]]:
        for lineup in range(len(self.design.lineups)):
            for variant in range(len(self.design.variants)):
                yield self._cell(lineup, variant), self.estimates(lineup, variant)

    @cached_property
    def metrics(self) -> Sequence[str]:
        return self.design.focus.tabulated(self.job.metrics)

    def matters(self, metric: str) -> float:
        """With several line-ups, a default goes by the last, which reports quote."""
        return self.size_that_matters(
            self.known[metric], self.estimate(len(self.design.lineups) - 1, 0, metric).estimate
        )

    def size_that_matters(self, metric: Metric, figure: float) -> float:
        usual = default_matters(metric, self.design.variants[0].rules, figure)
        return self.design.focus.matters.get(metric.name, usual)

    def half_width(self, metrics: Sequence[str] = ()) -> float:
        """The widest interval on a headline's difference or, with nothing to differ from, on a headline."""
        if len(self.design.variants) == 1:
            return max(found.headline_half_width() for _, found in self.cells())
        spans = [
            self.difference(lineup, {other: 1, 0: -1}, metric).interval()
            for lineup in range(len(self.design.lineups))
            for other in range(1, len(self.design.variants))
            for metric in metrics or [*self.design.headlines, *{BETTER_PAIR} & {*self.metrics}]
        ]
        return max(math.inf if math.isnan(low) else (high - low) / 2 for low, high in spans)

    def rows(self) -> list[MetricRow]:
        rows, variants = [], range(len(self.design.variants))
        for lineup in range(len(self.design.lineups)):
            family = {other: {other: 1, 0: -1} for other in variants[1:]}
            judged = {metric: self._judge(lineup, family, metric) for metric in self.metrics}
            for variant in variants:
                for metric in self.metrics:
                    contrast = judged[metric].get(variant) or self._contrast(lineup, variant, metric)
                    rows.append(self._with_estimate(lineup, variant, contrast))
        return rows

    def interactions(self) -> list[ContrastRow]:
        """By how much changing two fields together differs from the sum of changing each alone."""
        family = {both: {both: 1, a: -1, b: -1, 0: 1} for both, a, b in self.design.crossings()}
        return [
            row
            for lineup in range(len(self.design.lineups))
            for metric in self.metrics
            for row in self._judge(lineup, family, metric).values()
        ]

    def flips(self) -> list[FlipRow]:
        if not self.job.flips:
            return []
        return [
            self._flips(lineup, other, level)
            for lineup in range(len(self.design.lineups))
            for other in range(1, len(self.design.variants))
            for level in get_args(FlipLevel)[: 1 if self.job.single_deals else 2]
        ]

    def _cell(self, lineup: int, variant: int) -> CellRow:
        return CellRow(self.design.variants[variant].name, self._lineup_labels[lineup])

    @cached_property
    def _lineup_labels(self) -> list[str]:
        return lineup_labels(self.design.lineups)

    def difference(self, lineup: int, signs: Mapping[int, int], metric: str) -> Difference:
        found, measure = [self.sides(lineup, variant, metric)[0] for variant in signs], self.known[metric]
        if len({own.variant.rules for own in found}) == 1 and found[0].denominator(measure):
            return IDENTICAL
        terms = [
            (sign * weight, ratio)
            for variant, sign in signs.items()
            for weight, ratio in self.terms(lineup, variant, measure)
        ]
        mean = None if measure.is_share else found[-1].estimate(metric).estimate
        seen = Difference.of(self.totals.moments, terms, min(own.trials(measure) for own in found), mean)
        if seen.value or not self.job.batch:
            return seen
        # No deal made a difference, so nothing shows how much one could: it might decide a whole match.
        return Difference.of(self.totals.moments, terms, min(own.denominator(measure) for own in found), mean)

    def _judge(
        self, lineup: int, family: Mapping[int, Mapping[int, int]], metric: str
    ) -> dict[int, ContrastRow]:
        """A row for each contrast, with the corrections that the family's size calls for.

        `family` maps the variant that a row is about to the sign of each variant in its contrast.
        """
        notes = [self._obstacle(lineup, signs, metric) for signs in family.values()]
        found = [
            _NO_DIFFERENCE
            if note in ("undefined", "different units", "unfinished")
            else self.difference(lineup, signs, metric)
            for signs, note in zip(family.values(), notes, strict=True)
        ]
        adjusted, tested = holm([difference.p for difference in found]), max(notes.count(None), 1)
        rows = {}
        for variant, note, difference, p_adjusted in zip(family, notes, found, adjusted, strict=True):
            verdict = None if note else cast(Verdict, difference.verdict(self.matters(metric), tested))
            rows[variant] = self._contrast(lineup, variant, metric, difference, p_adjusted, verdict, note)
        return rows

    def _obstacle(self, lineup: int, variants: Iterable[int], metric: str) -> Obstacle | None:
        """Why a metric gets no verdict between these variants, if it gets none."""
        found = [self.sides(lineup, variant, metric)[0] for variant in variants]
        if not all(own.denominator(self.known[metric]) for own in found):
            return "undefined"
        if self.known[metric].subject == "matches" and any(own.often_unfinished for own in found):
            return "unfinished"
        if in_different_units(found, self.known[metric]):
            return "different units"
        return "fixed by the rules" if any(own.is_fixed(metric) for own in found) else None

    def _contrast(
        self,
        lineup: int,
        variant: int,
        metric: str,
        difference: Difference = _NO_DIFFERENCE,
        p_adjusted: float = math.nan,
        verdict: Verdict | None = None,
        note: Obstacle | None = None,
    ) -> ContrastRow:
        cell, (low, high) = self._cell(lineup, variant), difference.interval()
        return ContrastRow(
            cell.variant,
            cell.bots,
            metric=metric,
            diff=or_none(difference.value),
            diff_se=or_none(difference.se),
            diff_low=or_none(low),
            diff_high=or_none(high),
            p=or_none(difference.p),
            p_adjusted=or_none(p_adjusted),
            verdict=verdict,
            note=note,
        )

    def _with_estimate(self, lineup: int, variant: int, contrast: ContrastRow) -> MetricRow:
        own, first = (self.estimate(lineup, which, contrast.metric) for which in (variant, 0))
        unpaired = own.se**2 + first.se**2
        return MetricRow(
            **asdict(contrast if own.n else replace(contrast, note="undefined")),
            estimate=or_none(own.estimate),
            low=or_none(own.low),
            high=or_none(own.high),
            n=own.n,
            pairing=or_none(unpaired / contrast.diff_se**2)
            if contrast.diff_se and not contrast.note
            else None,
        )

    def _flips(self, lineup: int, other: int, level: FlipLevel) -> FlipRow:
        before, after = self.estimates(lineup, 0), self.estimates(lineup, other)
        compared, toward, against = (flip_column(before.index, after.index, level, kind) for kind in KINDS)
        moments, changed = self.totals.moments, differences(before.variant.rules, after.variant.rules)
        flipped = estimate_share(moments, Ratio({toward: 1, against: 1}, {compared: 1}))
        net = Difference.of(moments, [(1, Ratio({toward: 1, against: -1}, {compared: 1}))], flipped.n)
        low, high = (net if changed else IDENTICAL).interval()
        shares = [moments.sums[kind] / flipped.n if flipped.n else math.nan for kind in (toward, against)]
        both, cell = (before.variant.rules, after.variant.rules), self._cell(lineup, other)
        return FlipRow(
            cell.variant,
            cell.bots,
            level=level,
            flipped=or_none(flipped.estimate),
            low=or_none(flipped.low),
            high=or_none(flipped.high) if changed else 0.0,
            toward_opener=or_none(shares[0]),
            against_opener=or_none(shares[1]),
            net=or_none(net.value),
            net_low=or_none(low),
            net_high=or_none(high),
            n=flipped.n,
            same_play=lay_the_same_tiles(before.variant.lineup, *both, self.job.single_deals),
        )


def in_different_units(found: Sequence[Estimates], metric: Metric) -> bool:
    return metric.in_points and len({unit_of(own.variant.rules) for own in found}) > 1
