"""Plays a job until it has enough matches, and merges the chunks."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from simdom.runs.chunk import Chunk, Totals, play_chunk
from simdom.runs.forecast import check_memory
from simdom.runs.job import Job
from simdom.runs.request import Amount, Execution
from simdom.runs.rows import Columns
from simdom.runs.schedule import Pace, play_locally
from simdom.stats.stopping import FIRST_LOOK, next_look

_FIRST_CHUNK = 8192


@dataclass(frozen=True)
class Outcome:
    job: Job
    totals: Totals
    parts: tuple[dict[str, list[Columns]], ...]  # by variant and table, in order
    stopped: Literal["size", "precision", "budget", "interrupted"]
    precision: float | None


def collect(job: Job, amount: Amount, execution: Execution, half_width: Callable[[Totals], float]) -> Outcome:
    """`half_width` measures the widest interval that the amount's precision applies to."""
    limit, collector = amount.limit(job), _Collector(job, execution)
    if amount.precision is None:
        return Outcome(job, collector.play_to(limit), collector.parts, "size", None)
    look = FIRST_LOOK
    while True:
        # Always the matches from 0 up, so that where it stops does not depend on the workers.
        totals = collector.play_to(min(look, limit))
        further = next_look(totals.moments.units, half_width(totals), amount.precision)
        if further is None or look >= limit:
            return Outcome(
                job, totals, collector.parts, "budget" if further else "precision", amount.precision
            )
        look = further


class _Collector:
    def __init__(self, job: Job, execution: Execution) -> None:
        self.parts: tuple[dict[str, list[Columns]], ...] = tuple(
            {table: [] for table in job.tables} for _ in job.variants
        )
        self._job, self._execution, self._pace = job, execution, Pace(job)
        self._totals: Totals | None = None
        self._played = 0

    def play_to(self, stop: int) -> Totals:
        check_memory(self._job, stop - self._played)
        if not self._played:
            # Played here, so that kernels compile once rather than in every worker.
            first = play_chunk(self._job, range(min(self._pace.size // 4 + 1, _FIRST_CHUNK, stop)))
            self._add(first, stop)
        for chunk in play_locally(self._job, range(self._played, stop), self._pace, self._execution.jobs):
            self._add(chunk, stop)
        assert self._totals is not None
        return self._totals

    def _add(self, chunk: Chunk, stop: int) -> None:
        self._totals = chunk.totals if self._totals is None else self._totals + chunk.totals
        self._played = chunk.matches.stop
        for kept, tables in zip(self.parts, chunk.tables, strict=True):
            for name, columns in tables.items():
                kept[name].append(columns)
        if self._execution.progress:
            self._execution.progress(self._played, stop, self._totals.deals)
