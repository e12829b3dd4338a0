"""What a user waits for, on two cores: whole commands beside the release's, and each question beside a card.

Name some of `commands`, `first`, `sweep` and `questions` to run only those. It needs the git history.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import simdom
from benchmarks.harness import against, interleaved, machine, timed
from benchmarks.release import ROOT, released_tree

ROUNDS = 5
CARD = "card mexico mexico,tie=blocker"
# Each with the multiple of the release's speed to reach.
COMMANDS = {
    CARD: 1.2,
    "card mexico mexico,redeal_doubles=5": 0.8,
    "card dominican dominican,capicua_bonus=0": 0.8,
    "card standard standard,target=200": 0.8,
    "card cuba cuba,target=150": 0.8,
    "run --matches 1000": 1,
}
_SWEEP = """
import time, simdom
ask = lambda deals: simdom.sweep(
    "dominican", {"target": range(100, 300, 10)}, "adept", method="chain", deals=deals, seed=1, jobs=1
).table().estimate.sum()
ask(1000)
began = time.perf_counter()
print(ask(200_000), time.perf_counter() - began)
"""


def run(tree: Path, line: str, is_first: bool = False) -> None:
    with tempfile.TemporaryDirectory() as folder:
        image = ["--out", str(Path(folder, "card.png"))] * line.startswith("card")
        command = [sys.executable, "-m", "simdom", *line.split(), "--seed", "1", "--jobs", "2", *image]
        cache = {"SIMDOM_CACHE_DIR": folder} if is_first else {}
        subprocess.run(command, cwd=tree, env=os.environ | cache, capture_output=True, check=True)


def beside(
    name: str, release: Path, seconds: Callable[[Path], float], target: float, rounds: int = ROUNDS
) -> None:
    old, new = interleaved({"old": partial(seconds, release), "new": partial(seconds, ROOT)}, rounds).values()
    print(f"{name:44}{old:6.2f} s{new:6.2f} s{old / new:6.2f}  {against(old / new, target)}")


def commands(release: Path) -> None:
    for line, target in COMMANDS.items():
        beside(line, release, lambda tree, line=line: timed(partial(run, tree, line))(), target)


def first(release: Path) -> None:
    beside(
        "the first card, which compiles",
        release,
        lambda tree: timed(partial(run, tree, CARD, True))(),
        1.4,
        1,
    )


def sweep(release: Path) -> None:
    sums = set()

    def seconds(tree: Path) -> float:
        total, taken = subprocess.check_output([sys.executable, "-c", _SWEEP], cwd=tree).split()
        sums.add(total)
        return float(taken)

    beside("a sweep of 20 targets, by the chain", release, seconds, 2.5, 3)
    if len(sums) > 1:
        sys.exit("The sweep no longer gives the release's figures.")


def questions(_: Path) -> None:
    """In one process, so that starting up flatters no ratio."""

    def search(targets: range) -> object:
        vary = {"target": targets, "next_opener": ["rotate"], "capicua_bonus": [0]}
        return simdom.find("dominican", vary, need="minutes <= 25", best="better_pair_match_share", seed=1)

    dominican = simdom.Rules.preset("dominican")
    asked = {
        "card": lambda: simdom.card([dominican, dominican.replace(target=150)], seed=1),
        "regions": lambda: simdom.card(["mexico", "dominican"], seed=1),
        "explain": lambda: simdom.explain("mexico", "dominican", seed=1),
        "find 200": lambda: search(range(100, 300, 4)),
        "find 2,000": lambda: search(range(30, 530)),
    }
    seconds = interleaved({name: timed(ask) for name, ask in asked.items()}, 1)
    for name, yardstick in {"explain": "regions", "find 200": "card", "find 2,000": "find 200"}.items():
        times = seconds[name] / seconds[yardstick]
        print(f"{name:12}{seconds[name]:6.1f} s: {times:4.1f} times {yardstick}, of 10 at most")


if __name__ == "__main__":
    print(machine())
    with released_tree() as tree:
        for part in (commands, first, sweep, questions):
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                part(tree)
