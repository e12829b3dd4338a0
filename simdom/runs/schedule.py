"""Cuts a range of matches into chunks, and plays them on this machine's cores."""

from collections.abc import Iterator
from itertools import islice

import joblib

from simdom.runs.chunk import Chunk, play_chunk
from simdom.runs.forecast import seconds_per_match, table_bytes
from simdom.runs.job import Job

_TASK_SECONDS = 0.25
_LARGEST_CHUNK = 1 << 18
_CHUNK_TABLE_BYTES = 128e6
# Threads start at once but share a lock between kernels; processes take a second to start.
_SECONDS_WORTH_PROCESSES = 6
# joblib runs ahead of a slow consumer without limit, so tasks go to it in waves of so many for each worker.
_WAVE, _WAVE_WITH_TABLES = 200, 3


class Pace:
    """Sizes chunks by how long the last took. No result depends on the sizes."""

    def __init__(self, job: Job) -> None:
        self.seconds_per_match = seconds_per_match(job)
        self._task_seconds = _TASK_SECONDS * min(len(job.variants), 20)
        self._largest = max(1, min(_LARGEST_CHUNK, int(_CHUNK_TABLE_BYTES / max(table_bytes(job, 1), 1))))

    @property
    def size(self) -> int:
        return max(1, min(int(self._task_seconds / self.seconds_per_match), self._largest))

    def note(self, chunk: Chunk) -> None:
        self.seconds_per_match = chunk.seconds / len(chunk.matches)

    def cut(self, matches: range, workers: int) -> Iterator[range]:
        """Lazily, so that each chunk has the benefit of the latest timing."""
        share = -(-len(matches) // workers)
        while matches:
            size = min(self.size, share)
            yield matches[:size]
            matches = matches[size:]


def play_locally(job: Job, matches: range, pace: Pace, jobs: int) -> Iterator[Chunk]:
    """The chunks in order."""
    in_python = any(bot.in_python for variant in job.variants for bot in variant.lineup)
    is_long = pace.seconds_per_match * len(matches) > _SECONDS_WORTH_PROCESSES
    backend = "loky" if in_python or is_long else "threading"
    jobs = min(jobs, len(matches)) if matches else 1
    spans, wave = pace.cut(matches, jobs), jobs * (_WAVE_WITH_TABLES if job.tables else _WAVE)
    reached = matches.start
    with joblib.Parallel(jobs, backend=backend, return_as="generator", batch_size=1) as parallel:
        while reached < matches.stop:
            for chunk in parallel(joblib.delayed(play_chunk)(job, span) for span in islice(spans, wave)):
                pace.note(chunk)
                reached = chunk.matches.stop
                yield chunk
