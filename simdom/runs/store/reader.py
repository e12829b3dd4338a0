"""Opens a stored run. Nothing in the directory is executed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import add
from pathlib import Path

from simdom.errors import SimdomError
from simdom.files import shown
from simdom.runs.execute.outcome import Outcome
from simdom.runs.store.identity import identity
from simdom.runs.store.manifest import MANIFEST, Manifest, RunManifest, job_of, read_manifest
from simdom.runs.store.parts import StoredPart, opened, path_of, read_totals, survey
from simdom.runs.tables.rows import Columns

_FAULTS_SHOWN = 10
_MEND = "Run the command that made it again: it plays only what is damaged or missing."


@dataclass(frozen=True)
class StoredTables:
    folder: Path
    stored: Sequence[StoredPart]
    stop: int
    variants: int

    def parts(
        self, variant: int, table: str, columns: Sequence[str], match: int | None = None
    ) -> Iterator[Columns]:
        from simdom.runs.store.parquet import unpack

        for part in self.stored:
            if part.matches.start < self.stop and (match is None or match in part.matches):
                stop = self.stop if self.stop < part.matches.stop else None
                try:
                    with opened(self.folder, table, part) as file:
                        rows = unpack(file, columns, variant if self.variants > 1 else None, stop)
                except SimdomError:
                    raise
                except (OSError, ValueError):
                    path = path_of(self.folder, table, part.matches)
                    raise SimdomError(
                        f"{shown(path)} is damaged or missing. If the directory was replaced since the run "
                        f"was opened, open it again.\nOtherwise: {_MEND}"
                    ) from None
                yield rows


def manifest_in(folder: Path) -> Manifest:
    manifest = read_manifest(folder)
    if manifest is None:
        cause = f"it has no {MANIFEST}" if folder.is_dir() else "there is no such directory"
        raise SimdomError(f"{shown(folder)} is not a stored run: {cause}. Make one with --out DIR.")
    return manifest


def read_outcome(folder: Path, manifest: RunManifest, verify: bool) -> Outcome:
    job, run, (sound, faults) = job_of(manifest), identity(manifest), survey(folder, manifest, verify)
    if faults:
        more = [f"and {len(faults) - _FAULTS_SHOWN} more"] if len(faults) > _FAULTS_SHOWN else []
        raise SimdomError(";\n".join([*faults[:_FAULTS_SHOWN], *more]) + f".\n{_MEND}")
    if not sound:
        raise SimdomError(f"{shown(folder)} holds no {job.unit} yet. {_MEND}")
    totals = reduce(add, (read_totals(folder, run, part.matches) for part in sound))
    tables = StoredTables(folder.absolute(), sound, sound[-1].matches.stop, len(job.variants))
    return Outcome(job, totals, tables, manifest.stopped, manifest.precision)
