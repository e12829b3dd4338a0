"""A stored run keeps its own report."""

import shutil
from pathlib import Path

import pytest

RELEASE = Path(__file__).parents[1] / "release"


@pytest.fixture
def stored(tmp_path, monkeypatch):
    shutil.copytree(RELEASE / "inputs", tmp_path, dirs_exist_ok=True)
    shutil.copytree(RELEASE / "fixtures/stored/run", tmp_path / "other")
    monkeypatch.chdir(tmp_path)
    return shutil.copytree(RELEASE / "fixtures/stored/tournament", tmp_path / "stored")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "arguments",
    [
        "equity --out",
        "card --out",
        "analyse example-out.txt --out",
        "replay example-out.txt --out",
        "replay other --match 0 --out",
        "report other --out",
        "study study.toml --report",
        "study study.toml study-larger.toml --report",
        "study study.toml study-larger.toml --out",
    ],
)
def test_another_report_is_refused(stored, simdom_command, arguments):
    before = contents(stored)
    done = simdom_command(*arguments.split(), "stored")
    assert (done.code, done.out) == (2, "")
    assert "stored holds a stored run" in done.err
    assert contents(stored) == before


def test_its_own_report_can_be_redrawn(stored, simdom_command):
    assert simdom_command("report", "stored", "--out", stored, "--compact").code == 0


def test_a_page_alone_can_go_beside_it(stored, simdom_command):
    assert simdom_command("replay", "example-out.txt", "--out", stored / "deal.html").code == 0
