"""`simdom report` redraws what each release stored, and the `results.json` of each kind of report."""

import json
import shutil
from pathlib import Path

import pytest

from tests.release.pins import FIRST, FIXTURES, SECOND, assert_holds, by_release, pinned, unpacked
from tests.release.stores import STORES

KINDS = ("run", "single-deals", "precision", "comparison", "sweep", "tournament", "study")
# What is never stored: samples, and the reports of commands.
SAMPLED = {FIRST: ("equity", "replay", "analysis", "advice", "solution"), SECOND: ("card",)}
COMMANDED = {
    FIRST: {"written-deals": "replay example-block.txt --rules all"},
    SECOND: {"written-match": "replay match.txt --as-match"},
}
_ALSO_BARE = {FIRST: KINDS, SECOND: ("study",)}
BARE = {release: (*own, *SAMPLED[release], *COMMANDED[release]) for release, own in _ALSO_BARE.items()}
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


def is_compact(name):
    """A card's PNG is the point of its report."""
    return name != "card"


def assert_redraws(release, name, simdom_command):
    finished = simdom_command("report", name, "--out", "redrawn", "--json", *["--compact"] * is_compact(name))
    assert finished.code == 0, finished.err
    assert_holds(finished.json, pinned(f"results/{name}", release))
    assert_holds(json.loads(Path("redrawn/results.json").read_bytes()), pinned(f"results/{name}", release))
    assert_holds(
        contents("redrawn"),
        {file: own for file, own in pinned("reports", release)[name].items() if (name, file) != MISLEADING},
    )


@pytest.mark.parametrize(("release", "name"), by_release(STORES))
def test_a_stored_result_redraws(release, name, simdom_command, request):
    if release == FIRST:  # the next test renders the charts of each of its kinds
        request.getfixturevalue("blank_charts")
    shutil.copytree(FIXTURES[release] / "stored" / name, name)
    assert_redraws(release, name, simdom_command)


@pytest.mark.parametrize(("release", "name"), by_release(BARE))
def test_a_bare_results_file_redraws(release, name, simdom_command):
    Path(name).mkdir()
    Path(name, "results.json").write_bytes(unpacked(f"results/{name}", release))
    assert_redraws(release, name, simdom_command)
