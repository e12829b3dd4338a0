"""simdom as users get it: installed outside the checkout, where nothing can be written."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import pytest

import simdom
from simdom.compiled.speed.cache_directory import directory_for
from simdom.runs.totals import sums
from tests.marks import slow
from tests.serve.running import serving

ROOT = Path(__file__).parents[1]


def pip(*arguments):
    subprocess.run(
        [sys.executable, "-m", "pip", *arguments, "--quiet", "--no-deps", "--no-build-isolation"], check=True
    )


def files_in(folder):
    return {
        path.relative_to(folder) for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc"
    }


def lend_kernels(temporary):
    """All that are compiled but one module's, which is enough to show that new ones are kept."""
    withheld = directory_for(frozenset([Path(sums.__file__)]))
    (fallback := temporary / f"simdom-cache-{os.getuid()}").mkdir(mode=0o700)
    for folder in {*withheld.parent.iterdir()} - {withheld}:
        (fallback / folder.name).symlink_to(folder.resolve())


@pytest.mark.parametrize("compiles", ["a little", slow("everything")])
def test_a_wheel_from_a_git_url_runs_with_an_unwritable_home(tmp_path, compiles):
    source, installed = tmp_path / "source", tmp_path / "installed"
    shutil.copytree(ROOT / "simdom", source / "simdom")
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, source)
    for command in ("init -q", "add .", "-c user.name=test -c user.email=test@example.com commit -qm test"):
        subprocess.run(["git", *command.split()], cwd=source, check=True)
    pip("wheel", f"git+{source.as_uri()}", "--wheel-dir", tmp_path)
    pip("install", *tmp_path.glob("simdom-*.whl"), "--target", installed)
    assert files_in(installed / "simdom") == files_in(ROOT / "simdom")

    # Permissions do not stop root, but nobody can make a directory inside a file.
    (tmp_path / "home").touch()
    (tmp_path / "temporary").mkdir()
    environment = {"PATH": os.environ["PATH"], "PYTHONPATH": str(installed), "HOME": str(tmp_path / "home")}
    environment["TMPDIR"] = str(tmp_path / "temporary")
    right = simdom.simulate("mexico", matches=1000, seed=1).to_dict()
    if compiles == "a little":
        lend_kernels(tmp_path / "temporary")
    command = [sys.executable, "-m", "simdom", "run", "mexico", "--matches", "1000", "--seed", "1", "--json"]
    first, second = (
        subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=True)
        for _ in range(2)
    )
    assert "Compiling" in first.stderr
    assert second.stderr == ""
    assert json.loads(first.stdout) == right
    assert files_in(installed / "simdom") == files_in(ROOT / "simdom")

    with serving(cwd=tmp_path, env=environment) as (address, _):
        assert all(urlopen(address + path).read() for path in ("", "static/main.js", "static/page.css"))
