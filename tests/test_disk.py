"""Files that another program has open, which Windows will neither replace nor remove."""

import errno
import itertools
import time
from pathlib import Path

import pytest

import simdom
from simdom import SimdomError
from simdom.disk import DRAFT_SUFFIX
from simdom.report.formats.folder import write_folder
from simdom.runs.store.manifest import MANIFEST


@pytest.fixture
def hold(monkeypatch):
    """`hold(name, answers)` refuses a change to that file whenever the next answer is true."""

    def start(name, answers):
        def guarded(change):
            def call(*paths, **options):
                if paths[-1].name == name and next(answers):
                    raise PermissionError(errno.EACCES, "Access is denied")
                return change(*paths, **options)

            return call

        monkeypatch.setattr(time, "sleep", lambda seconds: None)
        for method in ("replace", "unlink"):
            monkeypatch.setattr(Path, method, guarded(getattr(Path, method)))

    return start


def store(folder, matches):
    return simdom.simulate(bots="random", matches=matches, seed=1, jobs=1, out=folder)


def test_a_run_waits_for_a_reader_of_its_manifest(tmp_path, hold):
    hold(MANIFEST, itertools.cycle([True, True, False]))
    assert store(tmp_path, 10).to_dict() == simdom.load(tmp_path).to_dict()


def test_a_manifest_that_stays_open_is_named_and_kept(tmp_path, hold):
    before = store(tmp_path, 10).to_dict()
    hold(MANIFEST, itertools.repeat(True))
    with pytest.raises(SimdomError, match=f"{MANIFEST} is open in another program"):
        store(tmp_path, 20)
    assert simdom.load(tmp_path).to_dict() == before
    assert list(tmp_path.rglob(f"*{DRAFT_SUFFIX}")) == []


@pytest.mark.parametrize("files", [{"tables/a.csv": b"new"}, {}], ids=["replaced", "removed"])
def test_a_table_that_stays_open_is_named_and_kept(tmp_path, hold, files):
    write_folder(tmp_path, {"tables/a.csv": b"old"})
    hold("a.csv", itertools.repeat(True))
    with pytest.raises(SimdomError, match=r"a\.csv is open in another program"):
        write_folder(tmp_path, files)
    assert [path.read_bytes() for path in (tmp_path / "tables").iterdir()] == [b"old"]


def test_the_draft_of_a_killed_run_is_cleared(tmp_path):
    (draft := tmp_path / f".{MANIFEST}.0a1b2c3d{DRAFT_SUFFIX}").touch()
    store(tmp_path, 10)
    assert not draft.exists()
