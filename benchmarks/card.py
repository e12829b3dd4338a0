"""The whole `simdom card` command on two cores, image included, once its code is compiled."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.harness import interleaved, machine, timed

ROUNDS, MOST_SECONDS = 3, 6
PROPOSALS = [
    ("dominican", "capicua_bonus=0"),
    ("standard", "target=200"),
    ("mexico", "tie=blocker"),
    ("quinientos", "chuchazo_bonus=0"),
    ("jamaica", "tie=opener"),
    ("cuba", "target=150"),
]

if __name__ == "__main__":
    print(machine())
    with tempfile.TemporaryDirectory() as folder:
        options = ["--seed", "1", "--jobs", "2", "--out", str(Path(folder, "card.png"))]
        cards = {}
        for today, change in PROPOSALS:
            command = [sys.executable, "-m", "simdom", "card", today, f"{today},{change}", *options]
            cards[f"{today},{change}"] = timed(
                partial(subprocess.run, command, capture_output=True, check=True)
            )
        for name, seconds in interleaved(cards, ROUNDS).items():
            print(f"{name:32}{seconds:5.1f} s  (target: under {MOST_SECONDS})")
