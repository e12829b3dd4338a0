"""Plays tasks on a Dask cluster. Results come back over the network, so workers need no shared disk."""

import inspect
import logging
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from typing import Any

import cloudpickle

from simdom.errors import SimdomError, quote
from simdom.runs.execute import worker
from simdom.runs.execute.chunk import Chunk
from simdom.runs.execute.schedule import Pace
from simdom.runs.execute.task import Task

CONNECT_SECONDS = 10
SECONDS_WITHOUT_WORKERS = 60
TASK_SECONDS = 1.0
_TASKS_PER_THREAD = 3
_SECONDS_BETWEEN_CHECKS = 1.0
_WORKERS_SOURCE = inspect.getsource(worker)
_GO_ON = "With --out, what was played is stored, and the same command goes on."


@contextmanager
def connected(client: Any) -> Iterator[Any]:
    """`client` itself, or a client of the scheduler at that address for the length of the block."""
    if not isinstance(client, str):
        yield client
        return
    try:
        import distributed
    except ImportError:
        raise SimdomError('A scheduler needs Dask. In simdom\'s directory: pip install ".[dask]"') from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # its failures are reported once, here
    try:
        own = distributed.Client(client, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise SimdomError(
            f"No Dask scheduler answers at {quote(client)} ({error}).\n"
            "Start one with `dask scheduler`, and give its address, as in tcp://127.0.0.1:8786."
        ) from None
    try:
        yield own
    finally:
        with suppress(OSError):
            own.close(timeout=1)


class Cluster:
    def __init__(self, task: Task, client: Any) -> None:
        self._client, self._pace = client, Pace(task, TASK_SECONDS)
        self._packed_task = cloudpickle.dumps(task)
        self._threads, self._checked = 0, -_SECONDS_BETWEEN_CHECKS

    def play(self, matches: range) -> Generator[Chunk, None, None]:
        """The chunks in order, with a few tasks in flight for each worker."""
        from distributed import KilledWorker

        flying: deque[Any] = deque()
        try:
            spans = self._pace.cut(matches, self._count_threads())
            while True:
                for span in islice(spans, max(0, _TASKS_PER_THREAD * self._count_threads() - len(flying))):
                    flying.append(self._client.submit(_on_a_worker(self._packed_task, span), pure=False))
                if not flying:
                    return
                chunk = self._await(flying[0])
                flying.popleft()
                yield self._pace.note(chunk)
        except KilledWorker:
            cause = "A task killed every worker that tried it. A bot may crash them, or memory may run out."
            raise SimdomError(f"{cause}\n{_GO_ON}") from None
        except (OSError, CancelledError) as error:
            raise SimdomError(f"The Dask scheduler was lost ({error}).\n{_GO_ON}") from None
        finally:
            for future in flying:
                future.release()

    def _await(self, future: Any) -> Chunk:
        while True:
            try:
                found = future.result(timeout=_SECONDS_BETWEEN_CHECKS)
            except TimeoutError:
                self._count_threads()
                continue
            if isinstance(found, str):
                raise SimdomError(f"{found}\n{_GO_ON}")
            return found

    def _count_threads(self) -> int:
        """The workers' threads. If there are none, it waits up to `SECONDS_WITHOUT_WORKERS` for some."""
        began = time.monotonic()
        while not self._threads or time.monotonic() - self._checked > _SECONDS_BETWEEN_CHECKS:
            if self._client.status != "running":
                raise ConnectionError(f"the client is {self._client.status}")
            threads = self._client.sync(self._client.scheduler.ncores, callback_timeout=3 * CONNECT_SECONDS)
            self._threads, self._checked = sum(threads.values()), time.monotonic()
            if not self._threads:
                if self._checked - began > SECONDS_WITHOUT_WORKERS:
                    raise SimdomError(
                        f"The Dask cluster has had no workers for {SECONDS_WITHOUT_WORKERS} seconds. "
                        f"A task may have killed them.\nStart some with `dask worker`. {_GO_ON}"
                    )
                time.sleep(0.2)
        return self._threads


def _on_a_worker(packed_task: bytes, matches: range) -> Callable[[], Chunk | str]:
    """`worker.play`, made only of what any Python can unpickle."""
    values = {"source": _WORKERS_SOURCE, "module": {}, "arguments": (worker.versions(), packed_task, matches)}
    return partial(eval, "exec(source, module) or module['play'](*arguments)", values)
