"""Puts a second core to work on a machine's first card, which is mostly compiling.

Numba compiles one kernel at a time. While this process is busy with the bot and the chain, another plays a
few plain matches, and so leaves the turns, the scoring and the totals in the cache.
"""

import atexit
import os
import subprocess
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

_PRESETS = {"double_six": "standard", "double_nine": "cuba"}
_ABOVE_THE_PACKAGE = Path(__file__).parents[3]


@cache
def compile_ahead(tile_set: str) -> None:
    if (os.cpu_count() or 1) == 1:
        return
    run = f"-m simdom run {_PRESETS[tile_set]} --bots random:mistakes=0.1 --matches 100 --jobs 1 --json"
    quiet, hidden = subprocess.DEVNULL, getattr(subprocess, "CREATE_NO_WINDOW", 0)
    with suppress(OSError):  # it only saves time
        helper = subprocess.Popen(
            [sys.executable, *run.split()],
            cwd=_ABOVE_THE_PACKAGE,
            stdin=quiet,
            stdout=quiet,
            stderr=quiet,
            creationflags=hidden,
        )
        atexit.register(helper.wait)
        atexit.register(helper.kill)
