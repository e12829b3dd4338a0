"""Stored results."""

from itertools import takewhile
from pathlib import Path
from typing import Any

from simdom.api.compare import Comparison
from simdom.api.run import Run
from simdom.api.study import Study
from simdom.api.tournament import Tournament
from simdom.files import PathLike
from simdom.runs.request import read_directory, section_folder
from simdom.runs.store.manifest import read_manifest, trusting
from simdom.runs.store.reader import manifest_in, read_outcome
from simdom.studies.comparison import Emphasis
from simdom.studies.design import Design
from simdom.studies.tournament import Draw


def load(path: PathLike, *, verify: bool = True) -> Any:
    """The run, comparison, tournament or study stored with `out=`, as far as it has been played.

    No code in the directory is run, and tables are read only when asked for. `verify=False` skips the
    checksums of the Parquet files, which take about a second for each gigabyte.
    """
    folder = read_directory(path)
    manifest = manifest_in(folder)
    if manifest["about"].get("kind") != "study":
        return _load_one(folder, verify)
    with trusting(folder):
        planned = enumerate(manifest["about"]["sections"], 1)
        begun = takewhile(
            lambda item: (read_manifest(section_folder(folder, item[0])) or {}).get("stored"), planned
        )
        sections = [
            _load_one(section_folder(folder, number), verify, Emphasis(**own["emphasis"]))
            for number, own in begun
        ]
        return Study(manifest["about"], manifest["seed"], sections)


def _load_one(folder: Path, verify: bool, emphasis: Emphasis | None = None) -> Any:
    manifest = manifest_in(folder)
    about, outcome = manifest["about"], read_outcome(folder, manifest, verify)
    with trusting(folder):
        if about["kind"] == "run":
            return Run(str(about["name"]), outcome)
        if about["kind"] == "tournament":
            return Tournament(Draw.from_stored(about, outcome.job), outcome)
        return Comparison(Design.from_stored(about, outcome.job), outcome, emphasis)
