"""What playing a job leaves: its totals, and its tables in memory or on disk."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from simdom.results.base import Stop
from simdom.runs.execute.chunk import Chunk
from simdom.runs.plan.job import Job
from simdom.runs.tables.rows import Columns
from simdom.runs.totals.estimates import Estimates
from simdom.runs.totals.merging import Totals


def deals_played(job: Job, totals: Totals) -> int:
    """Under all the variants."""
    return job.size(totals.moments.units) * len(job.variants) if job.batch else totals.deals


class Tables(Protocol):
    def parts(
        self, variant: int, table: str, columns: Sequence[str], match: int | None = None
    ) -> Iterator[Columns]:
        """These columns of each part in order, or only of the part that holds `match`."""


class MemoryTables:
    def __init__(self) -> None:
        self._kept: list[tuple[range, tuple[dict[str, Columns], ...]]] = []

    def keep(self, chunk: Chunk) -> None:
        if chunk.tables:
            self._kept.append((chunk.matches, chunk.tables))

    def parts(
        self, variant: int, table: str, columns: Sequence[str], match: int | None = None
    ) -> Iterator[Columns]:
        for matches, tables in self._kept:
            if match is None or match in matches:
                yield {name: tables[variant][table][name] for name in columns}


@dataclass(frozen=True)
class Outcome:
    job: Job
    totals: Totals
    tables: Tables
    stopped: Stop
    precision: float | None

    @property
    def unfinished(self) -> int:
        variants = range(len(self.job.variants))
        return sum(Estimates(self.job, self.totals, index).unfinished for index in variants)

    def whole(self) -> "Outcome":
        """For a question that half its play would not answer: Ctrl-C gives no result."""
        if self.stopped == "interrupted":
            raise KeyboardInterrupt
        return self

    def stamp(self) -> dict[str, Any]:
        """Fields of a `Sampled` result that are the same for each variant."""
        of_the_job = ("seed", "unit", "method", "version", "engine_version")
        ending = {"stopped": self.stopped, "precision": self.precision}
        return {name: getattr(self.job, name) for name in of_the_job} | ending

    def sample_fields(self) -> dict[str, Any]:
        """For a result about all the variants."""
        count, deals = self.job.size(self.totals.moments.units), deals_played(self.job, self.totals)
        return self.stamp() | {"count": count, "deals_played": deals, "unfinished": self.unfinished}
