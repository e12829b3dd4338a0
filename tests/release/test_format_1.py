"""Results stored in format 1, which every release must open whole. Never regenerate them."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

import simdom
from tests import referee
from tests.release.pins import assert_holds

STORED = Path(__file__).with_name("format-1")


@pytest.mark.parametrize("kind", ["run", "study"])
def test_it_loads_with_the_results_that_it_had(kind):
    assert_holds(
        simdom.load(STORED / kind).to_dict(),
        json.loads((STORED / f"{kind}-report" / "results.json").read_bytes()),
    )


def test_it_names_the_versions_that_played_it():
    run, study = (simdom.load(STORED / kind).to_dict() for kind in ("run", "study"))
    for result in (run, *(section["result"] for section in study["sections"])):
        assert (result["version"], result["engine_version"]) == ("0.1.0", 1)


@pytest.mark.parametrize("kind", ["run", "study", "run-report", "study-report"])
def test_its_report_can_be_drawn(kind, tmp_path, simdom_command, request):
    if kind.endswith("-report"):  # the same charts as its store's
        request.getfixturevalue("blank_charts")
    shutil.copytree(STORED / kind, tmp_path / kind)
    assert simdom_command("report", tmp_path / kind, "--out", tmp_path / "report", "--compact").code == 0
    assert "95%" in (tmp_path / "report" / "README.md").read_text("utf-8")


def test_its_tables_pass_the_referee():
    run = simdom.load(STORED / "run")
    assert (
        len(referee.check_tables(run.rules, run.matches, run.deals, run.moves)) == run.summary().n["blocked"]
    )
    assert len(run.matches) == 12
    assert len(run.replay(11).deals) == run.matches.deals[11]
    assert len(pd.read_parquet(STORED / "run" / "moves")) == len(run.moves)
