"""Stored results."""

from typing import Any

from simdom.files import PathLike
from simdom.numbers import truth
from simdom.questions.table import question_of
from simdom.runs.plan.request import read_directory
from simdom.runs.store.manifest import checking, require
from simdom.runs.store.reader import manifest_in


def load(path: PathLike, *, verify: bool = True) -> Any:
    """The run, comparison, tournament or study stored with `out=`, as far as it has been played.

    No code in the directory is run, and tables are read only when asked for. `verify=False` skips the
    checksums of the Parquet files, which take about a second for each gigabyte.
    """
    folder, verify = read_directory(path), truth(verify, "verify")
    manifest = manifest_in(folder)
    with checking(folder, "about.kind"):
        api = question_of(manifest.kind).module("api")
        require(hasattr(api, "restore"), "That kind of result is never stored")
    return api.restore(folder, manifest, verify)
