"""This tree in turn with a released commit, on one core, with this processor's vectors and with AVX2 only.

The ratio to C swings by a third on a busy machine, and this one far less. It needs the git history.
"""

import json
import os
import statistics
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.harness import AVX2_ONLY, against, has_avx512, machine

ROOT, RELEASE, ROUNDS = Path(__file__).parents[1], "578765f", 15
# Rules, bots, matches, and the multiple of the release to reach.
ROWS = [
    ("fid", "adept", 20_000, 1.25),
    ("cuba", "adept", 20_000, 1.25),
    ("standard", "random", 500_000, 1.1),
    ("fid", "partner", 200_000, 1.1),
]

# Run from the root of either tree, it answers each line with a rate and a figure to check the play by.
_PLAYER = """
import json, sys, time
import simdom
for rules, bots, matches in map(json.loads, sys.stdin):
    began = time.perf_counter()
    blocked = simdom.simulate(rules, bots, matches=matches, seed=1, jobs=1, progress=False).summary().loc["blocked"]
    print(json.dumps([blocked["n"] / (time.perf_counter() - began), blocked["estimate"]]), flush=True)
"""  # noqa: E501

Ask = Callable[..., list[float]]
Row = tuple[str, str, int, float]


@contextmanager
def released_tree() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, "release.tar")
        subprocess.run(["git", "archive", "-o", archive, RELEASE, "simdom"], cwd=ROOT, check=True)
        with tarfile.open(archive) as files:
            files.extractall(folder, filter="data")
        yield Path(folder)


@contextmanager
def player(tree: Path, environment: dict[str, str]) -> Iterator[Ask]:
    pipe, command = subprocess.PIPE, [sys.executable, "-c", _PLAYER]
    with subprocess.Popen(
        command, cwd=tree, env=os.environ | environment, stdin=pipe, stdout=pipe, text=True
    ) as process:

        def ask(*row: object) -> list[float]:
            assert process.stdout
            print(json.dumps(row), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield ask


def beside(release: Path, rows: list[Row], environment: dict[str, str], suffix: str = "") -> None:
    """The ratio is the median of those between neighbouring turns, which share the machine's mood."""
    with player(release, environment) as old, player(ROOT, environment) as new:
        for *row, target in rows:
            if old(*row)[1] != new(*row)[1]:
                sys.exit(f"{row} no longer plays as released.")
            turns = [(old(*row)[0], new(*row)[0]) for _ in range(ROUNDS)]
            before, now = map(statistics.median, zip(*turns, strict=True))
            ratio = statistics.median(second / first for first, second in turns)
            name = f"{row[0]}, {row[1]}{suffix}"
            print(f"{name:26}{before:12,.0f}{now:12,.0f}{ratio:7.2f}  {against(ratio, target)}")


if __name__ == "__main__":
    print(f"{machine()}\n\n{'deals/s':26}{RELEASE:>12}{'now':>12}{'times':>7}")
    if hasattr(os, "sched_setaffinity"):  # virtual cores differ in speed, so both trees get the same one
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    with released_tree() as tree:
        beside(tree, ROWS, {})
        if has_avx512():
            beside(tree, ROWS, AVX2_ONLY, ", AVX2 only")
