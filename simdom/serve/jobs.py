"""Questions that are waiting, being answered or done. Another process answers them."""

import pickle
import secrets
import subprocess
import sys
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from simdom.questions.reading import result_from_dict
from simdom.results.base import ResultData

MOST_WAITING, MOST_KEPT, LONGEST_SECONDS = 8, 64, 600
# Of those that are not finished. A browser can drop its cookie, so its device has a limit too.
MOST_OF_A_BROWSER, MOST_OF_A_DEVICE = 2, 4
UNHEARD_SECONDS = 5  # after which a job's tab is taken to be closed
GRACE_SECONDS = 3  # for the worker to give a job up, before it is killed

AT_WORK = ("waiting", "starting", "compiling", "playing")
Ending = Literal["done", "cancelled", "abandoned", "failed", "too_long"]


class Visitor(NamedTuple):
    """Somebody on the shared address. Whoever is at the server's own machine is None."""

    device: str
    browser: str


@dataclass(eq=False)
class PageJob:
    order: bytes  # for the worker
    owner: Visitor | None = None
    id: str = field(default_factory=lambda: secrets.token_urlsafe(16))
    state: str = "waiting"  # one of `AT_WORK`, or an `Ending`
    done: float = 0
    result: ResultData | None = None
    notes: Mapping[str, list[str]] = field(default_factory=dict)  # by language: remarks, or why it failed
    heard: float = field(default_factory=time.monotonic)  # when it was last asked after


class Jobs:
    """One at a time, in the order of asking, since each uses every core."""

    def __init__(self) -> None:
        self._by_id, self._lock, self._closed = dict[str, PageJob](), threading.RLock(), threading.Event()
        self._current: PageJob | None = None  # which the worker has, even if it is giving it up
        self._worker: subprocess.Popen[bytes] | None = None
        self._worker_state, self._deadline = "starting", 0.0
        self._start_worker()
        threading.Thread(target=self._watch, daemon=True).start()

    def submit(self, function: str, arguments: Mapping[str, object], owner: Visitor | None) -> PageJob | None:
        """None if too many are waiting. A question that was answered is not played again."""
        order = pickle.dumps((function, arguments))
        with self._lock:
            for earlier in self._by_id.values():
                if earlier.result and earlier.order == order:
                    return earlier
            if self._is_full_for(owner):
                return None
            for old in [own for own in self._by_id.values() if own.state not in AT_WORK][:-MOST_KEPT]:
                del self._by_id[old.id]
            job = PageJob(order, owner)
            self._by_id[job.id] = job
            self._advance()
            return job

    def get(self, job_id: str) -> PageJob | None:
        if job := self._by_id.get(job_id):
            job.heard = time.monotonic()
        return job

    def stop(self, job: PageJob, why: Ending = "cancelled") -> None:
        with self._lock:
            if job.state in AT_WORK:
                job.state = why
                if job is self._current:
                    self._deadline = time.monotonic() + GRACE_SECONDS
                    self._send(pickle.dumps(None))

    def close(self) -> None:
        with self._lock:
            self._closed.set()
            if self._worker:
                self._worker.kill()

    def _unfinished(self) -> list[PageJob]:
        return [job for job in self._by_id.values() if job.state in AT_WORK]

    def _is_full_for(self, visitor: Visitor | None) -> bool:
        owners = [job.owner for job in self._unfinished()]
        return len(owners) > MOST_WAITING or (
            visitor is not None
            and (
                owners.count(visitor) >= MOST_OF_A_BROWSER
                or [own.device for own in owners if own].count(visitor.device) >= MOST_OF_A_DEVICE
            )
        )

    def _advance(self) -> None:
        """Gives a free worker the next job. Until it is free for the first time, that job shows why."""
        job = next(iter(self._unfinished()), None)
        if not job or self._current or self._closed.is_set():
            return
        if not self._worker:
            self._start_worker()
        if self._worker_state == "ready":
            self._current, job.state, self._deadline = job, "playing", time.monotonic() + LONGEST_SECONDS
            self._send(job.order)
        else:
            job.state = self._worker_state

    def _send(self, order: bytes) -> None:
        assert self._worker and self._worker.stdin  # noqa: PT018
        with suppress(OSError):  # it has died, which `_follow` is about to find
            self._worker.stdin.write(order)
            self._worker.stdin.flush()

    def _start_worker(self) -> None:
        self._worker, self._worker_state = _new_worker(), "starting"
        threading.Thread(target=self._follow, args=[self._worker], daemon=True).start()

    def _follow(self, worker: "subprocess.Popen[bytes]") -> None:
        assert worker.stdout
        try:
            with suppress(EOFError, pickle.UnpicklingError):
                while True:
                    self._hear(**pickle.load(worker.stdout))
        finally:
            with self._lock, suppress(OSError), worker:
                worker.kill()
                # One that dies as it starts takes a job with it, or it would be started for ever.
                lost = self._current or next(iter(self._unfinished()), None)
                self._worker = self._current = None
                if lost:
                    self.stop(lost, "failed")
                self._advance()

    def _hear(self, state: str, done: float = 0, result: object = None, notes: Any = None) -> None:
        with self._lock:
            if state == "ready" or not (job := self._current):
                self._current, self._worker_state = None, state
                self._advance()
            elif job.state in AT_WORK:
                job.result, job.notes = result_from_dict(result) if result else None, notes or {}
                job.state, job.done = state, max(done, job.done)

    def _watch(self) -> None:
        while not self._closed.wait(0.2):
            with self._lock:
                now, jobs = time.monotonic(), self._unfinished()
                # A phone that sleeps stops asking too, so its job is dropped only if it is in the way.
                for job in jobs[:-1]:
                    if now - job.heard > UNHEARD_SECONDS:
                        self.stop(job, "abandoned")
                if self._worker and self._current and now > self._deadline:
                    if self._current.state in AT_WORK:
                        self.stop(self._current, "too_long")
                    else:
                        self._worker.kill()
                self._advance()


def _new_worker() -> "subprocess.Popen[bytes]":
    """In a session of its own, so that Ctrl-C reaches only the server."""
    command, pipe = [sys.executable, "-P", "-m", "simdom.serve.worker"], subprocess.PIPE
    group = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)  # what Windows has in place of a session
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, start_new_session=True, creationflags=group)
