"""A part is a range of matches: a file of its totals, and a Parquet file for each kept table.

The totals are written last and hold the other files' checksums, so a part whose totals are sound is whole.
"""

import hashlib
import os
import re
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

import msgspec

from simdom.errors import SimdomError
from simdom.files import shown
from simdom.runs.execute.chunk import Chunk
from simdom.runs.plan.job import Job
from simdom.runs.store.files import write_durably
from simdom.runs.store.identity import identity
from simdom.runs.store.manifest import RunManifest, job_of
from simdom.runs.store.totals_file import TotalsFile
from simdom.runs.totals.merging import Totals
from simdom.runs.totals.sums import Plan

TOTALS = "_totals"
PART_NAME = re.compile(r"part-(\d{14})-(\d{14})\.(json\.gz|parquet)")
_CHANGED = "has changed since the run was opened. Was the directory replaced? Open it again with simdom.load."
_DAMAGE = (OSError, EOFError, zlib.error, ValueError, OverflowError, RecursionError, msgspec.ValidationError)


class Seen(NamedTuple):
    """A table's file as it was when its run was opened."""

    sha256: str
    status: tuple[int, ...]  # while this is the same, the checksum need not be taken again


class StoredPart(NamedTuple):
    matches: range
    files: Mapping[str, Seen]


def path_of(folder: Path, table: str, matches: range) -> Path:
    suffix = "json.gz" if table == TOTALS else "parquet"
    return folder / table / f"part-{matches.start:014}-{matches.stop:014}.{suffix}"


def files_of(folder: Path, table: str) -> Iterator[tuple[range, Path]]:
    for path in sorted((folder / table).glob("part-*")):
        if found := PART_NAME.fullmatch(path.name):
            yield range(int(found[1]), int(found[2])), path


def write_part(folder: Path, run: str, chunk: Chunk) -> StoredPart:
    files = {}
    for table, data in chunk.files.items():
        write_durably(path := path_of(folder, table, chunk.matches), data)
        files[table] = Seen(hashlib.sha256(data).hexdigest(), _status(path.stat()))
    checksums = {table: seen.sha256 for table, seen in files.items()}
    totals = TotalsFile.of(run, chunk.matches, checksums, chunk.totals)
    write_durably(path_of(folder, TOTALS, chunk.matches), totals.packed())
    return StoredPart(chunk.matches, files)


def read_totals(folder: Path, run: str, matches: range) -> Totals:
    """Of a part that a survey found sound."""
    path = path_of(folder, TOTALS, matches)
    with suppress(*_DAMAGE):
        if (stored := TotalsFile.read(path)).run == run:
            return stored.totals()
    raise SimdomError(f"{shown(path)} {_CHANGED}")


@contextmanager
def opened(folder: Path, table: str, part: StoredPart) -> Iterator[BinaryIO]:
    """A table's file, if it is still the one that goes with the totals."""
    with (path := path_of(folder, table, part.matches)).open("rb") as stream:
        seen = part.files[table]
        if _status(os.fstat(stream.fileno())) != seen.status and _checksum(stream) != seen.sha256:
            raise SimdomError(f"{shown(path)} {_CHANGED}")
        yield stream


def survey(folder: Path, manifest: RunManifest, verify: bool = True) -> tuple[list[StoredPart], list[str]]:
    """The sound parts in order, and what is wrong with the rest. `verify` also checksums every table."""
    run, job, reached = identity(manifest), job_of(manifest), 0
    sound, faults, units = list[StoredPart](), list[str](), "batches" if job.batch else "matches"

    def note_gap(stop: int) -> None:
        if stop > reached:
            part = f"the part with {units} {reached:,} to {stop - 1:,}"
            faults.append(f"{part} is missing from {shown(folder / TOTALS)}")

    for matches, path in files_of(folder, TOTALS):
        note_gap(matches.start)
        reached, part = max(reached, matches.stop), _examined(folder, matches, run, job, verify)
        if isinstance(part, str):
            faults.append(part)
        elif sound and matches.start < sound[-1].matches.stop:
            faults.append(f"{shown(path)} overlaps the part before it")
        else:
            sound.append(part)
    note_gap(manifest.stored)
    return sound, faults


def _examined(folder: Path, matches: range, run: str, job: Job, verify: bool) -> StoredPart | str:
    """The part, or what is wrong with it."""
    path, files = path_of(folder, TOTALS, matches), {}
    try:
        stored = TotalsFile.read(path)
        if stored.run != run:  # playing it again would delete what may be the only copy of another run
            raise SimdomError(
                f"{shown(path)} does not belong to the run that the manifest describes.\n"
                "Restore the manifest if it was edited, or else move that part away."
            )
        if stored.matches != (matches.start, matches.stop) or not matches:
            return f"{shown(path)} was renamed"
        if field := _misfit(stored, job):
            return f"{shown(path)} is damaged: its {field} are not those of this run"
        for table, sha256 in stored.sha256.items():
            with (path := path_of(folder, table, matches)).open("rb") as stream:
                files[table] = Seen(sha256, _status(os.fstat(stream.fileno())))
                if verify and _checksum(stream) != sha256:
                    return f"{shown(path)} was cut short or altered"
    except SimdomError:
        raise
    except FileNotFoundError:
        return f"{shown(path)} is missing"
    except _DAMAGE as error:
        detail = f" ({shown(str(error))})" if isinstance(error, msgspec.ValidationError) else ""
        return f"{shown(path)} is damaged{detail}"
    return StoredPart(matches, files)


def _misfit(stored: TotalsFile, job: Job) -> str | None:
    totals, kinds = stored.totals(), ({*job.breakdowns}, {*job.measures.distributions})
    fits = {
        "sums and products": Plan(job).fits(totals.moments),
        "counts": [({*own.breakdowns}, {*own.distributions}) for own in totals.counts]
        == [kinds] * len(job.variants),
        "tables (sha256)": {*stored.sha256} == {*job.tables},
    }
    return next((field for field, does in fits.items() if not does), None)


def _status(status: os.stat_result) -> tuple[int, ...]:
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _checksum(stream: BinaryIO) -> str:
    return hashlib.file_digest(stream, "sha256").hexdigest()  # type: ignore[call-overload]
