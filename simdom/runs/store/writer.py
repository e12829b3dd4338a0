"""Stores a run as it goes, and offers back what an earlier process stored."""

import logging
import time
from bisect import bisect_right, insort
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from operator import attrgetter
from pathlib import Path

from msgspec import structs

from simdom.disk import DRAFT_SUFFIX, remove
from simdom.errors import BeyondTheChain, SimdomError
from simdom.files import shown
from simdom.results.base import Stop
from simdom.runs.execute.chunk import Chunk
from simdom.runs.plan.job import KEEPS, Job
from simdom.runs.plan.request import Amount, Execution, section_folder
from simdom.runs.store import manifest as manifests
from simdom.runs.store.files import explaining, locked
from simdom.runs.store.identity import check_same, continued, identity
from simdom.runs.store.manifest import MANIFEST, About, RunManifest, read_manifest, write_manifest
from simdom.runs.store.parts import TOTALS, StoredPart, files_of, path_of, read_totals, survey, write_part
from simdom.runs.store.reader import StoredTables

# With no tables, chunks wait to be written as one part. They wait this share of the time played so far, but
# no fewer and no more than these seconds.
_SHARE_AT_RISK, _SOONEST, _LATEST = 0.05, 0.5, 60
_LOG = logging.getLogger("simdom")
_START = attrgetter("matches.start")


@contextmanager
def writing(job: Job, about: About, amount: Amount, execution: Execution) -> Iterator["Writer"]:
    assert execution.out is not None
    with locked(execution.out):
        writer = Writer(execution.out, job, about, amount, execution.same_bots)
        try:
            yield writer
        except BeyondTheChain as obstacle:
            writer.give_up(obstacle)
            raise
        except BaseException:
            with suppress(SimdomError):  # the first error is the one to report
                writer.flush()
            raise


@contextmanager
def writing_study(
    execution: Execution, seed: int, about: About, sections: Mapping[int, tuple[About, Job]]
) -> Iterator[None]:
    """Holds a study's directory, if it has one. Each section stores itself inside."""
    if execution.out is None:
        yield
        return
    with locked(execution.out):
        manifest = manifests.new_manifest(seed, about)
        if stored := read_manifest(execution.out):
            check_same(execution.out, stored, manifest, execution.same_bots)
        for number, (own, job) in sections.items():
            if stored := read_manifest(folder := section_folder(execution.out, number)):
                check_same(folder, stored, manifests.run_manifest(job, own), execution.same_bots)
        write_manifest(execution.out, manifest)
        yield


class Writer:
    """Its `job` is the one to play: a stored run goes on with the built-in measures that it began with."""

    def __init__(self, folder: Path, job: Job, about: About, amount: Amount, vouched: bool) -> None:
        self._folder, self._pending, self._sound = folder, list[Chunk](), list[StoredPart]()
        self._began = self._written = time.monotonic()
        manifest, self.limit = manifests.run_manifest(job, about), amount.limit(job)
        if stored := read_manifest(folder):
            check_same(folder, stored, manifest, vouched)
            assert isinstance(stored, RunManifest)
            self._sound, faults = survey(folder, stored)
            manifest = continued(folder, stored, manifest, vouched)
            if amount.count is None and amount.precision == stored.precision:
                self.limit = max(self.limit, stored.planned)
            for fault in faults:
                _LOG.warning("%s, so it is played again.", fault)
        elif any(any(files_of(folder, table)) for table in (TOTALS, *KEEPS[1:])):
            raise SimdomError(
                f"{shown(folder)} has parts of a run, but no {MANIFEST}. Restore it, or use another folder."
            )
        measures = replace(manifests.job_of(manifest).measures, own=job.measures.own)
        self.job, self._run = replace(job, measures=measures), identity(manifest)
        self._manifest = structs.replace(manifest, planned=self.limit, precision=amount.precision)
        self._remove_leftovers()
        self._write_manifest("interrupted")
        self._is_new = not self._sound
        if held := sum(len(part.matches) for part in self._sound):
            _LOG.info("%s already holds %s %s.", shown(folder), f"{job.size(held):,}", job.unit)

    def stored(self, wanted: range) -> Chunk | None:
        """The part that starts these matches, if it lies wholly within them."""
        part = self._part_with(wanted.start)
        if part and part.start == wanted.start and part.stop <= wanted.stop:
            return Chunk(part, read_totals(self._folder, self._run, part))
        return None

    def stretch(self, wanted: range) -> range:
        """The first of these matches, up to where a stored part next starts or stops."""
        place = bisect_right(self._sound, wanted.start, key=_START)
        near = (part.matches for part in self._sound[max(place - 1, 0) : place + 1])
        edges = (edge for matches in near for edge in (matches.start, matches.stop))
        return range(wanted.start, min([wanted.stop, *(edge for edge in edges if edge > wanted.start)]))

    def keep(self, chunk: Chunk) -> None:
        if self._part_with(chunk.matches.start):  # played again only because the sample ends inside a part
            return
        for earlier in self._pending:
            chunk = Chunk(range(earlier.matches.start, chunk.matches.stop), earlier.totals + chunk.totals)
        self._pending, now = [chunk], time.monotonic()
        patience = min(max(_SHARE_AT_RISK * (now - self._began), _SOONEST), _LATEST)
        if chunk.files or now - self._written > patience:
            self.flush()

    def flush(self) -> None:
        while self._pending:
            insort(self._sound, write_part(self._folder, self._run, self._pending.pop()), key=_START)
            self._write_manifest("interrupted")
            self._written = time.monotonic()

    def finish(self, stopped: Stop, played: int) -> None:
        """Why a smaller sample stopped says nothing of the larger one that the directory holds."""
        self.flush()
        holds_more = stopped != "interrupted" and self._part_with(played) is not None
        self._write_manifest("size" if holds_more else stopped)

    def give_up(self, obstacle: BeyondTheChain) -> None:
        """Clear the directory for whole matches, unless it holds what an earlier command stored."""
        if not self._is_new:
            held = f"{shown(self._folder)} holds the chain's results."
            advice = f"{held} Play whole matches in another directory."
            raise SimdomError(str(BeyondTheChain(obstacle.reason, obstacle.detail, advice))) from None
        self._sound = []
        self._remove_leftovers()
        with explaining(self._folder):
            (self._folder / MANIFEST).unlink()

    def tables(self, stop: int) -> StoredTables:
        return StoredTables(self._folder.absolute(), self._sound, stop, len(self.job.variants))

    def _part_with(self, match: int) -> range | None:
        place = bisect_right(self._sound, match, key=_START)
        matches = self._sound[place - 1].matches if place else range(0)
        return matches if match in matches else None

    def _write_manifest(self, stopped: Stop) -> None:
        stored = self._sound[-1].matches.stop if self._sound else 0
        write_manifest(self._folder, structs.replace(self._manifest, stored=stored, stopped=stopped))

    def _remove_leftovers(self) -> None:
        """Files of damaged or half-written parts, whose rows a reader of the dataset would count twice."""
        with explaining(self._folder):
            for draft in self._folder.glob(f".{MANIFEST}*{DRAFT_SUFFIX}"):
                remove(draft)
            for table in (TOTALS, *self.job.tables):
                wanted = {path_of(self._folder, table, part.matches) for part in self._sound}
                drafts = (self._folder / table).glob(f".part-*{DRAFT_SUFFIX}")
                for path in {*drafts, *(path for _, path in files_of(self._folder, table))} - wanted:
                    remove(path)
