"""A part is a range of matches: a record of its totals, and a Parquet file for each kept table.

The record is written last and holds the files' checksums, so a part with a sound record is whole.
"""

import gzip
import hashlib
import json
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from simdom.errors import SimdomError
from simdom.files import shown
from simdom.runs.census import Census
from simdom.runs.chunk import Chunk, Totals
from simdom.runs.store.files import write_durably
from simdom.runs.store.manifest import Manifest
from simdom.stats.moments import Moments

RECORDS = "_totals"
PART_NAME = re.compile(r"part-(\d{14})-(\d{14})\.(json\.gz|parquet)")
_LARGEST_RECORD = 1 << 29  # bytes, unpacked


class Survey(NamedTuple):
    sound: list[range]  # in order, and none overlaps another
    faults: list[str]


def path_of(folder: Path, table: str, matches: range) -> Path:
    suffix = "json.gz" if table == RECORDS else "parquet"
    return folder / table / f"part-{matches.start:014}-{matches.stop:014}.{suffix}"


def files_of(folder: Path, table: str) -> Iterator[tuple[range, Path]]:
    for path in sorted((folder / table).glob("part-*")):
        if found := PART_NAME.fullmatch(path.name):
            yield range(int(found[1]), int(found[2])), path


def fingerprint(manifest: Manifest) -> str:
    """Ties a part to its run, so that one copied in from another is noticed."""
    variants = [[v["rules"], [bot["code"] or bot["name"] for bot in v["bots"]]] for v in manifest["variants"]]
    identity = [
        variants,
        *(manifest[key] for key in ("engine_version", "seed", "unit", "keep", "pairs", "flips")),
    ]
    return hashlib.sha256(json.dumps(identity, sort_keys=True).encode()).hexdigest()


def write_part(folder: Path, run: str, chunk: Chunk) -> None:
    for table, data in chunk.files.items():
        write_durably(path_of(folder, table, chunk.matches), data)
    moments = chunk.totals.moments
    record = {
        "run": run,
        "matches": [chunk.matches.start, chunk.matches.stop],
        "sha256": {table: hashlib.sha256(data).hexdigest() for table, data in chunk.files.items()},
        "sums": moments.sums,
        "products": [[*names, total] for names, total in moments.products.items()],
        "censuses": [
            {
                "breakdowns": {by: cells.tolist() for by, cells in census.breakdowns.items()},
                "distributions": {of: list(counts.items()) for of, counts in census.distributions.items()},
            }
            for census in chunk.totals.censuses
        ],
    }
    data = gzip.compress(json.dumps(record, separators=(",", ":")).encode(), compresslevel=3, mtime=0)
    write_durably(path_of(folder, RECORDS, chunk.matches), data)


def read_totals(folder: Path, matches: range) -> Totals:
    record = _read_record(path_of(folder, RECORDS, matches))
    products = {(a, b): total for a, b, total in record["products"]}
    censuses = tuple(
        Census(
            {by: np.array(cells, np.int64) for by, cells in census["breakdowns"].items()},
            {of: dict(counts) for of, counts in census["distributions"].items()},
        )
        for census in record["censuses"]
    )
    return Totals(Moments(len(matches), record["sums"], products), censuses)


def survey(folder: Path, manifest: Manifest, verify: bool = True) -> Survey:
    """Every part's record is checked and, with `verify`, every byte of its tables."""
    found, run, reached = Survey([], []), fingerprint(manifest), 0

    def note_gap(stop: int) -> None:
        if stop > reached:
            found.faults.append(
                f"the part with matches {reached:,} to {stop - 1:,} is missing from {shown(folder / RECORDS)}"
            )

    for matches, path in files_of(folder, RECORDS):
        fault = _fault_of(folder, path, matches, run, verify)
        if not fault and found.sound and matches.start < found.sound[-1].stop:
            fault = f"{shown(path)} overlaps the part before it"
        note_gap(matches.start)
        reached = max(reached, matches.stop)
        if fault:
            found.faults.append(fault)
        else:
            found.sound.append(matches)
    note_gap(manifest["stored"])
    return found


def _fault_of(folder: Path, path: Path, matches: range, run: str, verify: bool) -> str | None:
    try:
        record = _read_record(path)
        if record["run"] != run:  # playing it again would delete what may be the only copy of another run
            raise SimdomError(
                f"{shown(path)} does not belong to the run that the manifest describes.\n"
                "Restore the manifest if it was edited, or else move that part away."
            )
        if record["matches"] != [matches.start, matches.stop] or not matches:
            return f"{shown(path)} was renamed"
        for table, digest in record["sha256"].items():
            with (path := path_of(folder, table, matches)).open("rb") as stream:
                if verify and hashlib.file_digest(stream, "sha256").hexdigest() != digest:
                    return f"{shown(path)} was cut short or altered"
    except SimdomError:
        raise
    except FileNotFoundError:
        return f"{shown(path)} is missing"
    except (
        OSError,
        EOFError,
        zlib.error,
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        RecursionError,
    ):
        return f"{shown(path)} is damaged"
    return None


def _read_record(path: Path) -> Any:
    with gzip.open(path) as stream:
        return json.loads(b"".join(_pieces(stream)))


def _pieces(stream: gzip.GzipFile) -> Iterator[bytes]:
    while stream.tell() < _LARGEST_RECORD and (piece := stream.read(1 << 20)):
        yield piece
