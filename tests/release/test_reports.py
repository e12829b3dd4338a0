"""`simdom report` redraws what the release stored, and the `results.json` of each kind of report."""

import json
import shutil
from pathlib import Path

import pytest

from tests.release.pins import FIXTURES, assert_holds, pinned, unpacked
from tests.release.stores import STORES

KINDS = ("run", "single-deals", "precision", "comparison", "sweep", "tournament", "study")
NEVER_STORED = ("equity", "replay", "written-deals", "analysis", "advice", "solution")
# Play diverges in this comparison, so the chart showed chance as if it were the rule's effect.
MISLEADING = ("comparison", "charts/flips.svg")


def contents(folder):
    """Each file of a report, with its columns if it is a table."""
    return {
        path.relative_to(folder).as_posix(): {
            "columns": path.read_text("utf-8").partition("\n")[0].split(",") if path.suffix == ".csv" else []
        }
        for path in sorted(Path(folder).rglob("*.*"))
    }


def assert_redraws(name, simdom_command):
    finished = simdom_command("report", name, "--out", "redrawn", "--compact", "--json")
    assert finished.code == 0, finished.err
    assert_holds(finished.json, pinned(f"results/{name}"))
    assert_holds(json.loads(Path("redrawn/results.json").read_bytes()), pinned(f"results/{name}"))
    assert_holds(
        contents("redrawn"),
        {file: own for file, own in pinned("reports")[name].items() if (name, file) != MISLEADING},
    )


@pytest.mark.parametrize("name", STORES)
def test_a_stored_result_redraws(name, simdom_command):
    shutil.copytree(FIXTURES / "stored" / name, name)
    assert_redraws(name, simdom_command)


@pytest.mark.parametrize("name", [*KINDS, *NEVER_STORED])
def test_a_bare_results_file_redraws(name, simdom_command):
    Path(name).mkdir()
    Path(name, "results.json").write_bytes(unpacked(f"results/{name}"))
    assert_redraws(name, simdom_command)
