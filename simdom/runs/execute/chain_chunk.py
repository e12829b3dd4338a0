"""Play a range of the chain's batches, and score them and draw matches for every variant of a job."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from simdom.bots.sight import sight
from simdom.chain.drawing import MatchDrawer
from simdom.chain.facts import facts_out_of_reach
from simdom.chain.playing import BatchPlayer
from simdom.engine.lanes import Words
from simdom.engine.seating import Seating
from simdom.engine.table import Needs
from simdom.errors import BeyondTheChain
from simdom.measures.levels import GROUPS
from simdom.measures.taking import MeasureTaker
from simdom.rules.field_scope import before_the_lead, paying_passes
from simdom.rules.model import label
from simdom.runs.execute.chunk import Chunk
from simdom.runs.plan.forecast import matches_drawn
from simdom.runs.plan.job import Job, Variant
from simdom.runs.totals.breakdown_counts import BreakdownCounter, match_distributions
from simdom.runs.totals.columns import OUTLASTED, columns_of, fused_columns
from simdom.runs.totals.merging import Counts, Totals
from simdom.runs.totals.sums import Summer, sums_by_batch

_MATCHES_AT_A_TIME = 1 << 15  # so that their columns stay in the cache
_MOST_OUTLASTING = 0.25  # of one batch's matches
# A deal counts as often as it is drawn, which leaves less room in the totals for its value.
_LARGEST_VALUE = 1_000_000


def chain_chunk(job: Job, batches: range) -> Chunk:
    summer, found = Summer(job), dict[int, tuple[dict[str, Words], Counts]]()
    for group in _playing_alike(job.variants, job.batch):
        samples, first = (
            [_Sample(job, job.variants[index], batches) for index in group],
            job.variants[group[0]],
        )
        is_laid_again = len({paying_passes(job.variants[index].rules) for index in group}) > 1
        needs = Needs.HISTORY if is_laid_again else job.needs
        player = BatchPlayer(first.mix, job.batch, Seating(first.lineup), job.seed, batches.start, needs)
        for played in _pieces(range(len(batches)), player.most_batches):
            player.play(played)
            for sample in samples:
                sample.add(player, played)
        found |= {index: (own.columns(), own.counts()) for index, own in zip(group, samples, strict=True)}
    for index in sorted(found):
        summer.add(index, found[index][0], None)
    return Chunk(batches, Totals(summer.moments(len(batches)), tuple(found[own][1] for own in sorted(found))))


@lru_cache(maxsize=8)
def _playing_alike(variants: tuple[Variant, ...], batch: int) -> list[list[int]]:
    """The variants, in groups whose batches are the same deals, played with the same tiles."""
    groups = defaultdict[object, list[int]](list)
    for index, own in enumerate(variants):
        kinds = tuple(own.mix.sizes(batch).items())
        groups[own.lineup, kinds, before_the_lead(own.rules), sight(own.lineup, own.rules)].append(index)
    return [*groups.values()]


class _Sample:
    """One variant's scoring of some batches. Its totals are of the matches drawn from them."""

    def __init__(self, job: Job, variant: Variant, batches: range) -> None:
        self._job, self._rules, self._first = job, variant.rules, batches.start
        self._drawer = MatchDrawer(variant.mix, job.batch, job.seed, matches_drawn(variant, job.batch))
        self._horizon, self._lacking = variant.mix.horizon(job.batch), facts_out_of_reach(variant.rules)
        self._counter = BreakdownCounter(variant.tile_set)
        self._taker = MeasureTaker(job.facts_metrics, batches, _LARGEST_VALUE, self._lacking)
        self._columns = defaultdict[str, Words](lambda: np.zeros(len(batches), np.int64))
        self._distributions = defaultdict[str, Counter[int]](Counter)

    def add(self, player: BatchPlayer, played: range) -> None:
        table, results = player.score(self._rules)
        uses = np.concatenate(list(self._draw(played, results)))
        if self._job.breakdowns or "points_per_deal" in self._job.measures.distributions:
            self._counter.count(table, player.sheet, self._first % GROUPS, uses)
        self._taker(table, player.sheet, uses)

    def columns(self) -> dict[str, Words]:
        """With a value for each batch."""
        return self._columns | {
            name: values
            for metric in self._job.facts_metrics
            for name, values in zip(columns_of(metric), self._taker.by_match[metric.name], strict=True)
        }

    def counts(self) -> Counts:
        of_deals = {"points_per_deal": {}} if "points" in self._lacking else self._counter.distributions()
        levels = (self._counter.breakdowns() if self._job.breakdowns else {}) | self._taker.by_level
        return Counts.of(self._job, levels, {**self._distributions, **of_deals})

    def _draw(self, played: range, results: Words) -> Iterator[Words]:
        """Tally the matches drawn from these batches, and give how often each deal was used."""
        size, matches = self._job.batch, self._drawer.matches
        for some in _pieces(played, max(_MATCHES_AT_A_TIME // matches, 1)):
            deals = slice((some.start - played.start) * size, (some.stop - played.start) * size)
            tally, uses = self._drawer.draw(results[:, deals], self._first + some.start)
            outlasted = (tally["deals"] > self._horizon).astype(np.int32)
            for name, values in (fused_columns(tally, False) | {OUTLASTED: outlasted}).items():
                self._columns[name][some.start : some.stop] = sums_by_batch(values, matches)
            if self._columns[OUTLASTED][some.start : some.stop].max() > _MOST_OUTLASTING * matches:
                raise BeyondTheChain("rules", f"under {label(self._rules)} matches run too long")
            if self._job.facts_metrics:
                self._taker.finish(tally, np.repeat(np.array(some, np.int32), matches))
            for of, counts in match_distributions(tally).items() if self._job.measures.distributions else ():
                self._distributions[of].update(counts)
            yield uses


def _pieces(whole: range, size: int) -> Iterator[range]:
    return (whole[start : start + size] for start in range(0, len(whole), size))
