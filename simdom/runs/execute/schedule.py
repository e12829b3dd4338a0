"""Cuts a range of matches into tasks, and plays them on this machine's cores."""

import os
import signal
import threading
import time
import warnings
from collections.abc import Generator, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from functools import cached_property
from itertools import islice

import psutil

from simdom.compiled import on_compiling
from simdom.errors import SimdomError
from simdom.runs.execute.chunk import Chunk
from simdom.runs.execute.head_start import compile_ahead
from simdom.runs.execute.task import Task
from simdom.runs.plan.forecast import seconds_per_match, table_bytes

_TASK_SECONDS = 0.7  # for each variant
_SEARCH_SECONDS = 3  # a search bot fills its lanes only if it has many deals to think about at once
_LONGEST_TASK = 12
_TASK_TABLE_BYTES = 128e6
_WARM_UP = 2048  # matches
# Threads start at once but share a lock between kernels; processes take two seconds to start.
_SECONDS_WORTH_PROCESSES = 20
_SECONDS_OF_PYTHON_ALONE = 1
# joblib runs ahead of a slow consumer without limit, so tasks go to it in waves of so many for each worker.
_WAVE, _WAVE_WITH_TABLES = 200, 3


class Pace:
    """Sizes tasks by how long the last took. No result depends on the sizes."""

    def __init__(self, task: Task, seconds: float = _TASK_SECONDS) -> None:
        job = task.job
        searches = any(bot.gathered and not bot.in_python for v in job.variants for bot in v.lineup)
        each = _SEARCH_SECONDS if searches else _TASK_SECONDS
        self._seconds = max(seconds, min(each * len(job.variants), _LONGEST_TASK))
        # Nothing is known of how long a user's bot thinks, so it starts with one match.
        self.seconds_per_match = self._seconds if job.in_python else seconds_per_match(job)
        by_memory = min(task.largest_chunk, int(_TASK_TABLE_BYTES / max(table_bytes(job, 1), 1)))
        self._largest = by_memory if job.tables else 1 << 30

    @property
    def size(self) -> int:
        return max(1, min(int(self._seconds / self.seconds_per_match), self._largest))

    def note(self, chunk: Chunk) -> Chunk:
        self.seconds_per_match = chunk.seconds / len(chunk.matches)
        return chunk

    def cut(self, matches: range, workers: int) -> Iterator[range]:
        """Lazily, so that each task has the latest timing. The last ones shrink, to end together."""
        smallest = min(max(self.size // 4, 1), -(-len(matches) // workers))
        while matches:
            size = min(self.size, max(len(matches) // workers, smallest))
            yield matches[:size]
            matches = matches[size:]


class Cores:
    def __init__(self, task: Task, jobs: int | None) -> None:
        self._task, self._pace, self._jobs = task, Pace(task), jobs
        self._is_warm = False
        self._patience = _SECONDS_OF_PYTHON_ALONE if task.job.in_python and jobs is None else 0.0

    def play(self, matches: range) -> Generator[Chunk, None, None]:
        """The chunks in order."""
        while matches and (size := self._played_here()):
            with on_compiling(self._compile_ahead):
                chunk = self._task(matches[:size])
            if self._is_warm:  # the first may have had to compile
                self._patience -= self._pace.note(chunk).seconds
            self._is_warm, matches = True, matches[size:]
            yield chunk
        try:
            yield from self._in_parallel(matches) if matches else ()
        except BrokenExecutor:
            raise SimdomError(
                "A worker process died. A bot may have crashed it, or memory may have run out.\n"
                "Try --jobs 1 to see why. With --out, nothing is lost: the same command goes on."
            ) from None

    def _compile_ahead(self) -> None:
        if self._jobs != 1 and self._task.job.batch:
            compile_ahead(self._task.job.variants[0].rules.tile_set)

    @cached_property
    def _workers(self) -> int:
        import joblib  # slow to import, and a short run never gets here

        return self._jobs or joblib.cpu_count()

    def _played_here(self) -> int:
        """How many matches to play next without workers, so that kernels compile once and not in each."""
        if self._jobs == 1 or self._patience > 0:
            return self._pace.size
        if not (self._is_warm or self._task.job.in_python):
            return min(self._pace.size // 16 + 1, _WARM_UP)
        return self._pace.size if self._workers == 1 else 0

    def _in_parallel(self, matches: range) -> Iterator[Chunk]:
        import joblib

        job, pace, jobs, reached = self._task.job, self._pace, self._workers, matches.start
        is_long = pace.seconds_per_match * len(matches) > _SECONDS_WORTH_PROCESSES
        processes = {"backend": "loky", "initializer": _follow_parent, "initargs": (os.getpid(),)}
        backend = processes if job.in_python or is_long else {"backend": "threading"}
        spans, wave = pace.cut(matches, jobs), jobs * (_WAVE_WITH_TABLES if job.tables else _WAVE)
        with joblib.Parallel(jobs, return_as="generator", batch_size=1, **backend) as parallel:
            while reached < matches.stop:
                chunks = parallel(joblib.delayed(self._task)(span) for span in islice(spans, wave))
                try:
                    for chunk in chunks:
                        reached = chunk.matches.stop
                        yield pace.note(chunk)
                finally:
                    with warnings.catch_warnings(action="ignore"):  # that unfinished tasks are dropped
                        chunks.close()


def _follow_parent(parent: int) -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive it."""

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
