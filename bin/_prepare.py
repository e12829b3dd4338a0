"""Makes .venv and installs simdom there, with any extras, as in `_prepare.py [dev]`.

It does nothing while pyproject.toml is unchanged.
"""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PIP = VENV / ("Scripts/pip.exe" if sys.platform == "win32" else "bin/pip")


def run(*command: object) -> None:
    if code := subprocess.call([str(word) for word in command], stdout=sys.stderr):
        sys.exit(code)


def prepare(extras: str = "") -> None:
    wanted, stamp = (ROOT / "pyproject.toml").read_bytes(), VENV / f"installed{extras}.toml"
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs before pip can check)
        sys.exit("simdom needs Python 3.11 or later: set PYTHON to one.")
    print("Installing simdom into .venv...", file=sys.stderr, flush=True)
    if not PIP.exists():
        run(sys.executable, "-m", "venv", VENV)
    quietly = "--quiet", "--disable-pip-version-check"
    run(PIP, "install", *quietly, "--no-compile", "--editable", f"{ROOT}{extras}")
    stamp.write_bytes(wanted)


if __name__ == "__main__":
    prepare(*sys.argv[1:])
