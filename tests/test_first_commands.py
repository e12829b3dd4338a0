"""The set-up that `bin/simdom` and `bin/test` share with their Windows forms."""

import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

BIN = Path(__file__).parents[1] / "bin"


@pytest.mark.parametrize(("platform", "pip"), [("linux", "bin/pip"), ("win32", "Scripts/pip.exe")])
def test_it_installs_until_that_works_and_again_after_a_change(platform, pip, tmp_path, monkeypatch):
    shutil.copytree(BIN, tmp_path / "bin")
    (tmp_path / "pyproject.toml").write_text("first")
    pip, calls, codes = tmp_path / ".venv" / pip, [], iter([0, 1, 0, 0])

    def call(command, **_):
        calls.append((command[0], command[-1]))
        pip.parent.mkdir(parents=True, exist_ok=True)
        pip.touch()
        return next(codes)

    monkeypatch.setattr(subprocess, "call", call)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        prepare = runpy.run_path(str(tmp_path / "bin" / "_prepare.py"))["prepare"]
    with pytest.raises(SystemExit, match="1"):
        prepare("[dev]")
    prepare("[dev]")
    prepare("[dev]")
    install = (str(pip), f"{tmp_path}[dev]")
    assert calls == [(sys.executable, str(tmp_path / ".venv")), install, install]
    (tmp_path / "pyproject.toml").write_text("second")
    prepare("[dev]")
    assert calls[3:] == [install]


@pytest.mark.parametrize("name", ["simdom", "test", "_environment"])
def test_each_script_has_the_line_ends_of_its_shell(name):
    batch = (BIN / f"{name}.cmd").read_bytes()
    assert batch.count(b"\r\n") == batch.count(b"\n") > 0
    assert b"\r" not in (BIN / name).read_bytes()
