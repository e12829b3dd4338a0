"""What playing a job leaves: its totals, and its tables in memory or on disk."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol, TypeAlias

from simdom.runs.chunk import Chunk, Totals
from simdom.runs.findings import Findings
from simdom.runs.job import Job
from simdom.runs.rows import Columns

Stop: TypeAlias = Literal["size", "precision", "budget", "interrupted"]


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
        return sum(
            Findings(self.job, self.totals, index).unfinished for index in range(len(self.job.variants))
        )

    def facts(self) -> dict[str, Any]:
        """The sample, for a document about all the variants. `count` is each one's matches or deals."""
        job, sizes = self.job, {"count": self.totals.moments.units, "deals_played": self.totals.deals}
        stopping = {"unfinished": self.unfinished, "stopped": self.stopped, "precision": self.precision}
        versions = {"version": job.version, "engine_version": job.engine_version}
        return {"seed": job.seed, "unit": job.unit, **sizes, **stopping, **versions}
