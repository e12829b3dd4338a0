"""The whole `simdom check` command on a league of 50 players, against a card, once their code is compiled."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import simdom
from benchmarks.harness import interleaved, machine, timed

ROUNDS, MATCHES, PLAYERS, RULES = 3, 2000, 50, "dominican"


def write_sheets(matches: int, folder: Path) -> dict[str, Path]:
    run = simdom.simulate(RULES, "tuned", matches=matches, seed=1, keep="deals")
    seats = np.random.default_rng(1).random((matches, PLAYERS)).argsort(axis=1)[:, :4]
    fixtures = "Player " + pd.DataFrame(seats, columns=["a1", "a2", "b1", "b2"]).astype(str)
    fixtures["time"] = pd.date_range("2026-01-03", periods=matches, freq="23min").strftime("%d/%m/%Y %H:%M")
    by_match = run.matches[["score0", "score1", "deals"]].join(fixtures)
    by_deal = run.deals[["match", "points0", "points1"]].join(fixtures, on="match")
    paths = {name: folder / f"{matches}-{name}" for name in ("matches.csv", "matches.xlsx", "deals.csv")}
    by_match.to_csv(paths["matches.csv"], index=False)
    by_match.to_excel(paths["matches.xlsx"], index=False)
    by_deal.to_csv(paths["deals.csv"], index=False)
    return paths


if __name__ == "__main__":
    print(machine())
    with tempfile.TemporaryDirectory() as folder:
        commands = {"card": ["card", RULES, f"{RULES},capicua_bonus=0"]}
        for times in (1, 10):
            sheets = write_sheets(times * MATCHES, Path(folder))
            commands |= {
                f"{times} {name}": ["check", path, "--rules", RULES] for name, path in sheets.items()
            }
        options = ["--seed", "1", "--jobs", "1", "--out", Path(folder, "image.png")]
        run = partial(subprocess.run, capture_output=True, check=True)
        actions = {
            name: timed(partial(run, [sys.executable, "-m", "simdom", *words, *options]))
            for name, words in commands.items()
        }
        seconds = interleaved(actions, ROUNDS)
    print(f"{'card':14}{seconds['card']:5.1f} s")
    for name in sheets:
        once, tenfold = seconds[f"1 {name}"], seconds[f"10 {name}"]
        print(
            f"{name:14}{once:5.1f} s, {once / seconds['card']:.1f} cards (target: at most 2); "
            f"ten times the rows take {tenfold / once:.1f} times as long (target: at most 10)"
        )
