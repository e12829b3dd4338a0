"""What one worker is asked to do at a time."""

import time
from dataclasses import dataclass
from functools import reduce
from operator import add

from simdom.runs.execute.chain_chunk import chain_chunk
from simdom.runs.execute.chunk import Chunk, play_chunk
from simdom.runs.plan.job import Job
from simdom.runs.totals.sums import MOST_MATCHES

_VARIANTS_HELD_FREELY = 2
_MEASURES_AS_LARGE_AS_THE_REST = 6


@dataclass(frozen=True)
class Task:
    job: Job
    packed: bool = False  # tables come back as Parquet files, ready to store

    @property
    def largest_chunk(self) -> int:
        """In matches. A variant's columns are held until the last that pairs with it has been played."""
        waiting = len({min(pair) for pair in self.job.pairs if abs(pair[0] - pair[1]) > 1})
        size = 1 + len(self.job.measures.own) // _MEASURES_AS_LARGE_AS_THE_REST
        most = MOST_MATCHES // size // max(1, waiting // _VARIANTS_HELD_FREELY)
        return MOST_MATCHES // self.job.batch if self.job.batch else most

    def __call__(self, matches: range) -> Chunk:
        began = time.perf_counter()
        if not self.job.tables:
            pieces = -(-len(matches) // self.largest_chunk)
            size = -(-len(matches) // pieces)
            spans = (matches[start : start + size] for start in range(0, len(matches), size))
            play = chain_chunk if self.job.batch else play_chunk
            chunk = Chunk(matches, reduce(add, (play(self.job, span).totals for span in spans)))
        elif self.packed:
            from simdom.runs.store.parquet import pack

            played = play_chunk(self.job, matches)
            chunk = Chunk(matches, played.totals, files=pack(played.tables, self.job.largest_set))
        else:
            chunk = play_chunk(self.job, matches)
        return chunk._replace(seconds=time.perf_counter() - began)
