"""Stores a run as it goes, and offers back what an earlier process stored."""

import logging
import time
from bisect import bisect_right, insort
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from operator import attrgetter
from pathlib import Path
from typing import Any

from simdom.errors import SimdomError
from simdom.files import shown
from simdom.runs.chunk import Chunk
from simdom.runs.job import KEEPS, Job
from simdom.runs.outcome import Stop
from simdom.runs.request import Amount, Execution, section_folder
from simdom.runs.store.files import DRAFT_SUFFIX, explaining, locked
from simdom.runs.store.manifest import (
    MANIFEST,
    check_same,
    new_manifest,
    read_manifest,
    trusting,
    write_manifest,
)
from simdom.runs.store.parts import RECORDS, files_of, fingerprint, path_of, read_totals, survey, write_part
from simdom.runs.store.reader import StoredTables

# Without tables, chunks are merged into one part for this share of the time so far, within these seconds.
_SHARE_AT_RISK, _SOONEST, _LATEST = 0.05, 0.5, 60
_LOG = logging.getLogger("simdom")
_START = attrgetter("start")


@contextmanager
def writing(job: Job, amount: Amount, execution: Execution) -> Iterator["Writer"]:
    assert execution.out is not None
    with locked(execution.out):
        writer = Writer(execution.out, job, amount, execution)
        try:
            yield writer
        except BaseException:
            with suppress(SimdomError):  # the first error is the one to report
                writer.flush()
            raise


@contextmanager
def writing_study(
    execution: Execution, seed: int, sections: Sequence[tuple[Mapping[str, Any], Job]]
) -> Iterator[None]:
    """Holds a study's directory, if it has one. Each section (its `about` and job) stores itself inside."""
    if execution.out is None:
        yield
        return
    with locked(execution.out):
        manifest, stored = new_manifest(seed, execution.about), read_manifest(execution.out)
        if stored:
            check_same(execution.out, stored, manifest)
        for number, (about, job) in enumerate(sections, 1):
            if stored := read_manifest(folder := section_folder(execution.out, number)):
                check_same(folder, stored, new_manifest(seed, about, job))
        write_manifest(execution.out, manifest)
        yield


class Writer:
    def __init__(self, folder: Path, job: Job, amount: Amount, execution: Execution) -> None:
        self._folder, self._job, self._pending = folder, job, list[Chunk]()
        self._began = self._written = time.monotonic()
        self._manifest, stored = new_manifest(job.seed, execution.about, job), read_manifest(folder)
        self._run, self.limit, self._sound = fingerprint(self._manifest), amount.limit(job), list[range]()
        if stored:
            check_same(folder, stored, self._manifest)
            with trusting(folder):
                self._sound, faults = survey(folder, stored)
                if amount.count is None and amount.precision == stored["precision"]:
                    self.limit = max(self.limit, int(stored["planned"]))
            for fault in faults:
                _LOG.warning("%s, so it is played again.", fault)
        elif any(any(files_of(folder, table)) for table in (RECORDS, *KEEPS[1:])):
            raise SimdomError(
                f"{shown(folder)} has parts of a run, but no {MANIFEST}. Restore it, or use another folder."
            )
        self._manifest |= {"planned": self.limit, "precision": amount.precision}
        self._remove_leftovers()
        self._write_manifest("interrupted")
        if self._sound:
            _LOG.info("%s already holds %s %s.", shown(folder), f"{sum(map(len, self._sound)):,}", job.unit)

    def stored(self, wanted: range) -> Chunk | None:
        """The part that starts these matches, if it lies wholly within them."""
        part = self._part_with(wanted.start)
        if part and part.start == wanted.start and part.stop <= wanted.stop:
            return Chunk(part, read_totals(self._folder, part))
        return None

    def stretch(self, wanted: range) -> range:
        """The first of these matches, up to where a stored part next starts or stops."""
        place = bisect_right(self._sound, wanted.start, key=_START)
        edges = (
            edge for part in self._sound[max(place - 1, 0) : place + 1] for edge in (part.start, part.stop)
        )
        return range(wanted.start, min([wanted.stop, *(edge for edge in edges if edge > wanted.start)]))

    def keep(self, chunk: Chunk) -> None:
        if self._part_with(chunk.matches.start):  # played again only because the sample ends inside a part
            return
        for earlier in self._pending:
            chunk = Chunk(range(earlier.matches.start, chunk.matches.stop), earlier.totals + chunk.totals)
        self._pending, now = [chunk], time.monotonic()
        if chunk.files or now - self._written > min(
            max(_SHARE_AT_RISK * (now - self._began), _SOONEST), _LATEST
        ):
            self.flush()

    def flush(self) -> None:
        while self._pending:
            chunk = self._pending.pop()
            write_part(self._folder, self._run, chunk)
            insort(self._sound, chunk.matches, key=_START)
            self._write_manifest("interrupted")
            self._written = time.monotonic()

    def finish(self, stopped: Stop) -> None:
        self.flush()
        self._write_manifest(stopped)

    def tables(self, stop: int) -> StoredTables:
        return StoredTables(self._folder.absolute(), self._sound, stop, len(self._job.variants))

    def _part_with(self, match: int) -> range | None:
        place = bisect_right(self._sound, match, key=_START)
        return self._sound[place - 1] if place and match in self._sound[place - 1] else None

    def _write_manifest(self, stopped: Stop) -> None:
        stored = self._sound[-1].stop if self._sound else 0
        write_manifest(self._folder, self._manifest | {"stored": stored, "stopped": stopped})

    def _remove_leftovers(self) -> None:
        """Files of damaged or half-written parts, whose rows a reader of the dataset would count twice."""
        with explaining(self._folder):
            for table in (RECORDS, *self._job.tables):
                wanted = {path_of(self._folder, table, matches) for matches in self._sound}
                drafts = (self._folder / table).glob(f".part-*{DRAFT_SUFFIX}")
                for path in {*drafts, *(path for _, path in files_of(self._folder, table))} - wanted:
                    path.unlink()
