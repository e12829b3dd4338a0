"""Cards that are waiting, being made or done. Another process makes them, so one can be stopped at once."""

import json
import secrets
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal, cast

from simdom.questions.card.result import CardResult
from simdom.questions.reading import result_from_dict

MOST_WAITING, MOST_KEPT, LONGEST_SECONDS = 8, 64, 600

State = Literal["waiting", "starting", "compiling", "playing", "done", "cancelled", "failed", "too_long"]


@dataclass(eq=False)
class PageJob:
    request: str
    id: str = field(default_factory=lambda: secrets.token_urlsafe(16))
    state: State = "waiting"
    done: float = 0
    card: CardResult | None = None


class Jobs:
    """One at a time, in the order of asking, since each uses every core."""

    def __init__(self) -> None:
        self._by_id, self._waiting = dict[str, PageJob](), deque[PageJob]()
        self._changed, self._is_closed = threading.Condition(), False
        self._current: PageJob | None = None
        self._worker = _new_worker()
        threading.Thread(target=self._serve, daemon=True).start()

    def submit(self, asked: Mapping[str, object]) -> PageJob | None:
        """None if too many are waiting. A question that was answered is not played again."""
        request = json.dumps(asked)
        with self._changed:
            if earlier := next(
                (job for job in self._by_id.values() if job.card and job.request == request), None
            ):
                return earlier
            if len(self._waiting) >= MOST_WAITING:
                return None
            job = PageJob(request)
            ended = [
                own for own in self._by_id.values() if own is not self._current and own not in self._waiting
            ]
            for old in ended[:-MOST_KEPT]:
                del self._by_id[old.id]
            self._by_id[job.id] = job
            self._waiting.append(job)
            self._changed.notify()
            return job

    def get(self, job_id: str) -> PageJob | None:
        return self._by_id.get(job_id)

    def stop(self, job: PageJob, why: State = "cancelled") -> None:
        with self._changed:
            if job in self._waiting:
                self._waiting.remove(job)
                job.state = why
            elif job is self._current:
                self._current, job.state = None, why
                self._worker.kill()
                self._worker.wait()

    def close(self) -> None:
        with self._changed:
            self._is_closed, self._current = True, None
            self._worker.kill()
            self._changed.notify()

    def _serve(self) -> None:
        while job := self._next():
            limit = threading.Timer(LONGEST_SECONDS, self.stop, (job, "too_long"))
            limit.daemon = True
            limit.start()
            with suppress(OSError, ValueError):  # the worker died, perhaps in the middle of a line
                self._follow(job)
            limit.cancel()
            self.stop(job, "failed")
        _release(self._worker)

    def _next(self) -> PageJob | None:
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self._is_closed)
            if self._is_closed:
                return None
            if self._worker.poll() is not None:
                _release(self._worker)
                self._worker = _new_worker()
            self._current = self._waiting.popleft()
            self._current.state = "starting"
            return self._current

    def _follow(self, job: PageJob) -> None:
        assert self._worker.stdin
        print(job.request, file=self._worker.stdin, flush=True)
        for line in self._worker.stdout or ():
            event = json.loads(line)
            with self._changed:
                if job is not self._current:
                    return
                job.card = cast(CardResult, result_from_dict(event["card"])) if "card" in event else None
                job.state, job.done = event["state"], event.get("done", job.done)
                if job.state in ("done", "failed"):
                    self._current = None
                    return


def _new_worker() -> "subprocess.Popen[str]":
    """In a session of its own, so that Ctrl-C reaches only the server. It ends when its input does."""
    command, pipe = [sys.executable, "-P", "-m", "simdom.serve.worker"], subprocess.PIPE
    group = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)  # what Windows has in place of a session
    return subprocess.Popen(
        command, stdin=pipe, stdout=pipe, encoding="utf-8", start_new_session=True, creationflags=group
    )


def _release(worker: "subprocess.Popen[str]") -> None:
    with suppress(OSError), worker:
        pass
