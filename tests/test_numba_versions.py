"""Another Numba may cost speed, but never changes a result."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from simdom.compiled import speed

ROOT = Path(__file__).parents[1]
ENGINE_PINS = ["-q", "-p", "no:cacheprovider", "tests/release/test_playthroughs.py"]
A_HOOK_OF = {
    "cache": "compiler.CompileResult._rebuild",
    "pipelines": "codegen.JITCodeLibrary._finalize_final_module",
    "rows": "base.BaseContext.get_getattr",
}
# Numba itself still needs these names, so they are gone only while simdom looks for them.
HIDING = """
import logging, pkgutil, sys, numba, pytest
logging.basicConfig(format="%(name)s: %(message)s")
with pytest.MonkeyPatch.context() as patch:
    for hook in {hooks}:
        owner, _, name = hook.rpartition(".")
        for kind in pkgutil.resolve_name("numba.core." + owner).__mro__:
            if name in vars(kind):
                patch.delattr(kind, name)
    import simdom.compiled
"""
KERNEL = """
import sys
import numpy as np
from simdom.compiled import Record, count, disjoint_kernel, each, inlined, on_compiling, stage

@inlined
def weight(bits):
    return count(bits) + 1

@stage
def weigh(board, lanes):
    for lane in each(lanes):
        board.tiles[1, lane] = weight(board.tiles[0, lane])

@disjoint_kernel
def play(board, lanes):
    weigh(board, lanes)

memory = np.int32([[0, 1, 7, 255], [0, 0, 0, 0]])
with on_compiling(lambda: print("compiled")):
    play(Record(np.dtype([("tiles", np.int32, (2, 4))]), memory, memory), 4)
print(*memory[1])
print(*[part for part in ("cache", "pipelines", "rows") if "simdom.compiled.speed." + part in sys.modules])
"""


def hiding(*parts):
    return HIDING.format(hooks=[A_HOOK_OF[part] for part in parts])


def python(*arguments, first_on_path=(), **environment):
    environment["PYTHONPATH"] = os.pathsep.join(map(str, [*first_on_path, ROOT]))
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, cwd=ROOT, env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done


def test_the_installed_version_has_every_hook():
    assert speed.LEFT_OUT == []


def test_a_missing_hook_is_noted_once_and_spoils_neither_results_nor_the_cache(tmp_path):
    (tmp_path / "kernel.py").write_text(KERNEL)

    def run(*missing):
        program = f"{hiding(*missing)}\nimport kernel"
        done = python("-c", program, first_on_path=[tmp_path], SIMDOM_CACHE_DIR=str(tmp_path / "cache"))
        return done.stdout.splitlines(), done.stderr.splitlines()

    printed, (note,) = run("pipelines", "rows")
    assert printed == ["compiled", "1 2 4 9", "cache"]
    assert re.match(r"simdom: Numba \S+ lacks .*_finalize_final_module.*get_getattr.* slower", note)
    assert len(list(tmp_path.rglob("*.nbc"))) == 1

    assert run() == (["compiled", "1 2 4 9", "cache pipelines rows"], [])
    assert len(list(tmp_path.rglob("*.nbc"))) == 2

    printed, (note,) = run("cache")
    assert printed == ["compiled", "1 2 4 9", "pipelines rows"]
    assert "_rebuild" in note


@pytest.mark.slow
def test_the_engines_pins_hold_without_any_part_that_only_adds_speed():
    done = python("-c", f"{hiding(*A_HOOK_OF)}\nsys.exit(pytest.main({ENGINE_PINS}))")
    assert done.stderr.count("slower") == 1


@pytest.mark.slow
def test_the_engines_pins_hold_under_the_lowest_allowed_version(tmp_path):
    lowest = re.search(r'"numba>=([\d.]+)', (ROOT / "pyproject.toml").read_text("utf-8"))[1]
    python("-m", "pip", "install", "--quiet", "--target", tmp_path, f"numba=={lowest}")
    program = "from simdom.compiled.speed import LEFT_OUT, numba; print(numba.__version__, LEFT_OUT)"
    assert python("-c", program, first_on_path=[tmp_path]).stdout == f"{lowest}.0 []\n"
    python("-m", "pytest", *ENGINE_PINS, first_on_path=[tmp_path])
