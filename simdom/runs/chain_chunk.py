"""Play a range of the chain's batches under every variant of a job, and draw matches from each."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from simdom.chain.drawing import MatchDrawer
from simdom.chain.facts import facts_out_of_reach
from simdom.chain.playing import BatchPlayer
from simdom.engine.lanes import Words
from simdom.engine.seating import Seating
from simdom.errors import BeyondTheChain
from simdom.measures.levels import GROUPS
from simdom.measures.taking import MeasureTaker
from simdom.rules.model import label
from simdom.runs.breakdown_counts import BreakdownCounter, match_distributions
from simdom.runs.chunk import Chunk
from simdom.runs.columns import OUTLASTED, columns_of, fused_columns
from simdom.runs.forecast import matches_drawn
from simdom.runs.job import Job, Variant
from simdom.runs.sums import Summer, sums_by_batch
from simdom.runs.totals import DISTRIBUTIONS, Counts, Totals

_MATCHES_AT_A_TIME = 1 << 15  # so that their columns stay in the cache
_MOST_OUTLASTING = 0.25  # of one batch's matches
# A deal counts as often as it is drawn, which leaves less room in the totals for its value.
_LARGEST_VALUE = 1_000_000


def chain_chunk(job: Job, batches: range) -> Chunk:
    summer, counts = Summer(job), []
    for index, variant in enumerate(job.variants):
        sample = _Sample(job, variant, batches)
        summer.add(index, sample.columns(), None)
        counts.append(sample.counts())
    return Chunk(batches, Totals(summer.moments(len(batches)), tuple(counts)))


class _Sample:
    """One variant's batches, played and drawn. Its totals are of the matches drawn."""

    def __init__(self, job: Job, variant: Variant, batches: range) -> None:
        self._job, self._rules, self._first = job, variant.rules, batches.start
        self._drawer = MatchDrawer(variant.mix, job.batch, job.seed, matches_drawn(variant, job.batch))
        self._horizon = variant.mix.horizon(job.batch)
        self._counter = BreakdownCounter(variant.tile_set)
        self._taker = MeasureTaker(
            job.facts_metrics, batches, _LARGEST_VALUE, facts_out_of_reach(variant.rules)
        )
        self._columns = defaultdict[str, Words](lambda: np.zeros(len(batches), np.int64))
        self._distributions = {of: Counter[int]() for of in DISTRIBUTIONS}

        player = BatchPlayer(variant.mix, job.batch, Seating(variant.lineup), job.seed, batches.start)
        for played in _pieces(range(len(batches)), player.most_batches):
            uses = np.concatenate(list(self._draw(played, player.play(played))))
            # The batch is the unit, and so takes the match's place in whatever counts deals.
            player.table.board.slot[: len(uses)] //= job.batch
            self._counter.count(player.table, player.sheet, batches.start % GROUPS, uses)
            self._taker(player.table, player.sheet, uses)

    def columns(self) -> dict[str, Words]:
        """With a value for each batch."""
        return self._columns | {
            name: values
            for metric in self._job.facts_metrics
            for name, values in zip(columns_of(metric), self._taker.by_match[metric.name], strict=True)
        }

    def counts(self) -> Counts:
        levels = self._counter.breakdowns() | self._taker.by_level
        points = {} if "points" in facts_out_of_reach(self._rules) else self._counter.points()
        distributions = self._distributions | {"points_per_deal": points}
        return Counts({by: levels[by] for by in self._job.breakdowns}, distributions)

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
            for of, counts in match_distributions(tally).items():
                self._distributions[of].update(counts)
            yield uses


def _pieces(whole: range, size: int) -> Iterator[range]:
    return (whole[start : start + size] for start in range(0, len(whole), size))
