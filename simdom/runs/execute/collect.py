"""Plays a job until it has enough matches, taking what is already stored, and merges the chunks."""

from collections.abc import Callable
from contextlib import ExitStack, closing

from simdom.errors import BeyondTheChain
from simdom.results.base import Stop
from simdom.runs.execute.chunk import Chunk
from simdom.runs.execute.cluster import Cluster, connected
from simdom.runs.execute.interrupts import Interrupts
from simdom.runs.execute.outcome import MemoryTables, Outcome, deals_played
from simdom.runs.execute.schedule import Cores
from simdom.runs.execute.task import Task
from simdom.runs.plan.forecast import check_memory
from simdom.runs.plan.job import Job
from simdom.runs.plan.method import note_rounding, played_instead, with_method
from simdom.runs.plan.request import Amount, Execution
from simdom.runs.store.manifest import About
from simdom.runs.store.writer import Writer, writing
from simdom.runs.totals.merging import Totals
from simdom.stats.stopping import FIRST_LOOK, next_look

HalfWidth = Callable[[Job, Totals], float]

# With the chain, precision is first checked after this many deals, in enough batches to show their spread.
_FIRST_DEALS, _FEWEST_BATCHES = 10_000, 20


def collect(
    job: Job,
    about: About,
    amount: Amount,
    execution: Execution,
    half_width: HalfWidth,
    after: Totals | None = None,
) -> Outcome:
    """`half_width` measures the widest interval that the amount's precision applies to.

    `after` is the totals of the job's first matches, which are then not played again.
    After Ctrl-C the outcome holds the matches from 0 up that were finished, if there are any.
    """
    amount = amount.as_stored(execution.out)
    try:
        return _collect(with_method(job, amount), about, amount, execution, half_width, after)
    except BeyondTheChain as obstacle:  # some show only once deals are played
        amount = played_instead(amount, obstacle)
    return _collect(with_method(job, amount), about, amount, execution, half_width)


def _collect(
    job: Job,
    about: About,
    amount: Amount,
    execution: Execution,
    half_width: HalfWidth,
    after: Totals | None = None,
) -> Outcome:
    if after is None:
        note_rounding(job, amount)
    with ExitStack() as stack:
        client = execution.client and stack.enter_context(connected(execution.client))
        store = stack.enter_context(writing(job, about, amount, execution)) if execution.out else None
        job = store.job if store else job
        task = Task(job, packed=store is not None)
        players = Cluster(task, client) if client else Cores(task, execution.jobs)
        collector = _Collector(job, execution, players, store, after)
        stopped: Stop = "interrupted"
        with collector.interrupts.watching():
            limit = store.limit if store else amount.limit(job)
            stopped = _play_enough(collector, limit, amount.precision, half_width)
        if collector.totals is None:
            raise KeyboardInterrupt
        if store:
            store.finish(stopped, collector.played)
        tables = store.tables(collector.played) if store else collector.tables
        return Outcome(job, collector.totals, tables, stopped, amount.precision)


def _play_enough(collector: "_Collector", limit: int, precision: float | None, half_width: HalfWidth) -> Stop:
    if precision is None:
        collector.play_to(limit)
        return "size"
    batch = collector.job.batch
    look = max(_FIRST_DEALS // batch, _FEWEST_BATCHES) if batch else FIRST_LOOK
    while True:
        # Always the matches from 0 up, so that where it stops does not depend on the workers.
        totals = collector.play_to(min(look, limit))
        further = next_look(totals.moments.units, half_width(collector.job, totals), precision)
        if further is None or look >= limit:
            return "budget" if further else "precision"
        look = further


class _Collector:
    def __init__(
        self,
        job: Job,
        execution: Execution,
        players: Cores | Cluster,
        store: Writer | None,
        totals: Totals | None,
    ) -> None:
        self.totals, self.played = totals, totals.moments.units if totals else 0
        self.tables, self.interrupts = MemoryTables(), Interrupts()
        self.job, self._progress, self._players, self._store = job, execution.progress, players, store

    def play_to(self, stop: int) -> Totals:
        if not self._store:
            check_memory(self.job, stop - self.played)
        while self.played < stop:
            wanted = range(self.played, stop)
            if self._store and (stored := self._store.stored(wanted)):
                with self.interrupts.held():
                    self._add(stored)
                continue
            unstored = self._store.stretch(wanted) if self._store else wanted
            with closing(self._players.play(unstored)) as chunks:
                for chunk in chunks:
                    with self.interrupts.held():
                        (self._store or self.tables).keep(chunk)
                        totals = self._add(chunk)
                    if self._progress:
                        self._progress(self.played, stop, deals_played(self.job, totals))
            if self._store:
                with self.interrupts.held():
                    self._store.flush()
        assert self.totals is not None
        return self.totals

    def _add(self, chunk: Chunk) -> Totals:
        self.totals = chunk.totals if self.totals is None else self.totals + chunk.totals
        self.played = chunk.matches.stop
        return self.totals
