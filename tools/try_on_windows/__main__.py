"""Tries this checkout under Wine: `python -m tools.try_on_windows DIR [CHECK]...`.

It needs `wine` and `micromamba`. DIR keeps Wine, a Windows Python and the dependencies for the next time.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
# Wine 8 lacks calls that are made by Python 3.12, and by the pydantic that a later typer brings.
PYTHON, CONSTRAINTS = "python=3.11", "typer<0.26\n"


def run(*command: object) -> None:
    """Through a pipe, since Python under Wine cannot write to a file that it inherits."""
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([str(word) for word in command], **streams) as process:
        for line in process.stdout:
            print(line.decode("cp1252", "replace").rstrip(), flush=True)
    if process.returncode:
        sys.exit(process.returncode)


def set_up(place: Path) -> None:
    (place / "constraints.txt").write_text(CONSTRAINTS)
    os.environ.update(
        WINEPREFIX=str(place / "prefix"),
        WINEDEBUG="-all",
        WINEDLLOVERRIDES="ucrtbase=n,b;winedbg.exe=d",  # NumPy needs the C library that comes with Python
        PIP_CONSTRAINT=str(place / "constraints.txt"),
    )
    os.environ.pop("PYTHONPATH", None)
    if not (place / "prefix").exists():
        run("wine", "winecfg", "-v", "win10")
    if not (place / "python").exists():
        windows = "--platform", "win-64", "--channel", "conda-forge"
        run("micromamba", "create", "--yes", "--quiet", "--prefix", place / "python", *windows, PYTHON)
        shutil.rmtree(place / "python" / "lib", ignore_errors=True)  # made for Linux, and it would hide Lib
    if not (place / "venv").exists():
        run("wine", place / "python" / "python.exe", "-m", "venv", place / "venv")


def install_wheel(place: Path) -> None:
    shutil.rmtree(place / "wheel", ignore_errors=True)
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", place / "wheel", ROOT)
    (wheel,) = (place / "wheel").iterdir()
    pip = "wine", place / "venv" / "Scripts" / "python.exe", "-m", "pip", "install", "--quiet", "--no-compile"
    run(*pip, "--force-reinstall", "--no-deps", wheel)
    run(*pip, wheel)


def copy_checkout(clone: Path) -> None:
    """Its .venv is kept. Delete that to try the first set-up again."""
    for name in ("bin", "simdom", "tests"):
        shutil.rmtree(clone / name, ignore_errors=True)
        shutil.copytree(ROOT / name, clone / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, clone)


def main(folder: str, *checks: str) -> None:
    place = Path(folder).resolve()
    place.mkdir(parents=True, exist_ok=True)
    set_up(place)
    install_wheel(place)
    copy_checkout(clone := place / "a clone")
    run("wine", place / "venv" / "Scripts" / "python.exe", HERE / "checks.py", clone, *checks)


if __name__ == "__main__":
    main(*sys.argv[1:] or sys.exit(__doc__))
