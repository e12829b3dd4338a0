"""Deals a second on one core, beside scalar C and PyPI's `dominoes`; start-up times; vectorisation."""

import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import dominoes
import numba

import simdom
from benchmarks.harness import against, c_program, has_avx512, interleaved, machine, timed
from simdom.compiled.speed import options_for
from simdom.engine.turns import play_turn

ROUNDS = 11
# Rules, bots, matches, and the multiple of scalar C to reach with AVX-512.
TARGETS = [
    ("standard", "random", 1_000_000, 7),
    ("quinientos", "heavy", 600_000, 6),
    ("fid", "partner", 400_000, 3.8),
    ("fid", "tuned", 200_000, 1.3),
    ("fid", "adept", 100_000, 0.25),
]


def simdom_rate(rules: str, bots: Any, keep: str = "summary", **size: Any) -> float:
    began = time.perf_counter()
    run = simdom.simulate(rules, bots, seed=1, jobs=1, keep=keep, progress=False, **size)
    deals = run.summary().loc["blocked", "n"] if keep == "summary" else len(run.deals)
    return deals / (time.perf_counter() - began)


def peer_rate(choose: Callable[[Any], Any], deals: int = 2000) -> float:
    began = time.perf_counter()
    for _ in range(deals):
        game = dominoes.Game.new(starting_domino=dominoes.Domino(6, 6))
        while game.result is None:
            game.make_move(*choose(game.valid_moves))
    return deals / (time.perf_counter() - began)


def lightest(view: Any, _rng: object) -> simdom.Move:
    return min(view.legal, key=lambda move: move.tile.pips)


def plain_heavy(view: Any, rng: Any) -> simdom.Move:
    most = max(move.tile.pips for move in view.legal)
    heaviest = [move for move in view.legal if move.tile.pips == most]
    return heaviest[int(rng.random() * len(heaviest))] if len(heaviest) > 1 else heaviest[0]


@simdom.fast_bot
def fast_heavy(moves: Any) -> Any:
    return moves.pips


def peer_lightest(moves: Any) -> Any:
    return min(moves, key=lambda move: move[0].first + move[0].second)


def throughput() -> None:
    with c_program("scalar") as scalar:
        measures: dict[str, Callable[[], float]] = {"scalar C": lambda: scalar(1_500_000)["deals_per_second"]}
        targets = {}
        for rules, bots, matches, target in TARGETS:
            measures[f"{rules}, {bots}"] = partial(simdom_rate, rules, bots, matches=matches)
            targets[f"{rules}, {bots}"] = target if has_avx512() else target / 2
        measures |= {
            "jamaica, random": partial(simdom_rate, "jamaica", "random", matches=100_000),
            "standard, random, single deals": partial(simdom_rate, "standard", "random", deals=4_000_000),
            "standard, random, keep=deals": partial(
                simdom_rate, "standard", "random", "deals", matches=300_000
            ),
            "heavy as a plain-Python bot": partial(simdom_rate, "standard", plain_heavy, matches=2000),
            "heavy as a fast bot": partial(simdom_rate, "standard", fast_heavy, matches=200_000),
            "plain-Python bot": partial(simdom_rate, "standard", lightest, matches=2000),
            "dominoes, the same bot": partial(peer_rate, peer_lightest),
            "dominoes, random": partial(peer_rate, random.choice),
        }
        rates = interleaved(measures, ROUNDS)
    print(f"\n{'one core':34}{'deals/s':>12}{'x scalar C':>12}")
    for name, rate in rates.items():
        ratio = rate / rates["scalar C"]
        print(
            f"{name:34}{rate:12,.0f}{ratio:12.3g}  {against(ratio, targets[name]) if name in targets else ''}"
        )
    ratio = rates["plain-Python bot"] / rates["dominoes, the same bot"]
    print(f"A plain-Python bot runs {ratio:.2f} times as fast as in dominoes ({against(ratio, 1)}).")
    ratio = rates["heavy as a fast bot"] / rates["heavy as a plain-Python bot"]
    print(
        f"A fast bot runs {ratio:.0f} times as fast as the same bot in plain Python ({against(ratio, 40)})."
    )
    print(
        f"standard, random runs {rates['standard, random'] / rates['dominoes, random']:,.0f} times dominoes."
    )


def double_nine() -> None:
    with c_program("asleep") as asleep:
        measures: dict[str, Callable[[], float]] = {
            "C": lambda: asleep(1_000_000)["deals_per_second"],
            "cuba": partial(simdom_rate, "cuba", "random", matches=400_000),
        }
        rates = interleaved(measures, ROUNDS)
    ratio, target = rates["cuba"] / rates["C"], 1.5 if has_avx512() else 0.75
    print(f"\n{'scalar C, double-nine':34}{rates['C']:12,.0f}")
    print(f"{'cuba, random':34}{rates['cuba']:12,.0f}{ratio:12.3g}  {against(ratio, target)}")


def comparing() -> None:
    variants = [simdom.Rules(tie=tie) for tie in ("none", "opener", "blocker", "against_blocker")]
    print()
    for size in ({"matches": 500_000}, {"deals": 3_000_000}):
        asked: dict[str, Any] = {"bots": "random", "seed": 1, "jobs": 1, "progress": False, **size}
        measures = {
            "compared": timed(lambda asked=asked: simdom.compare(variants, **asked).table()),
            "apart": timed(
                lambda asked=asked: [simdom.simulate(rules, **asked).summary() for rules in variants]
            ),
        }
        seconds = interleaved(measures, ROUNDS)
        print(
            f"Comparing 4 variants on {size} costs "
            f"{seconds['compared'] / seconds['apart']:.2f} times 4 runs (target: 1.3 at most)"
        )


def measuring() -> None:
    three = ["capicua", "opener_share where lead_suit_held >= 4", "opener_share by lead_suit_held"]
    run = partial(simdom.simulate, "fid", "partner", matches=400_000, seed=1, jobs=1, progress=False)
    measures = {
        "plain": timed(lambda: run().summary(), time.process_time),
        "measured": timed(lambda: run(measures=three).summary(), time.process_time),
    }
    seconds = interleaved(measures, ROUNDS)
    print(
        f"Three measures cost {seconds['measured'] / seconds['plain']:.2f} times a plain fid, partner run "
        "(target: 1.5 at most)"
    )


def sweeping() -> None:
    def sweep_and_print(variants: int, ties: list[str]) -> str:
        vary: dict[str, Any] = {"target": range(100, 100 + variants // max(len(ties), 1))}
        vary |= {"tie": ties} if ties else {}
        return repr(simdom.sweep("standard", vary, matches=100, seed=1, jobs=1, progress=False))

    for fields, ties in {"one field": [], "two": ["none", "opener", "blocker", "against_blocker"]}.items():
        sizes = {str(n): timed(partial(sweep_and_print, n, ties), time.process_time) for n in (40, 200)}
        seconds = interleaved(sizes, 3)
        print(
            f"Sweeping {fields}, 200 variants of 100 matches cost {seconds['200'] / seconds['40']:.1f} "
            "times 40 (target: 7 at most)"
        )


def start_up() -> None:
    def seconds(*arguments: str) -> float:
        began = time.perf_counter()
        subprocess.run([sys.executable, "-m", "simdom", *arguments], env=env, capture_output=True, check=True)
        return time.perf_counter() - began

    with tempfile.TemporaryDirectory() as cache:
        env = os.environ | {"SIMDOM_CACHE_DIR": cache}
        print(f"\nfirst run, compiling   {seconds('run', '--matches', '1000'):6.2f} s  (target: under 30)")
        for arguments, target in ((["run", "--matches", "1000"], 2.5), (["--help"], 0.3)):
            median = statistics.median(seconds(*arguments) for _ in range(5))
            print(f"{' '.join(arguments):23}{median:6.2f} s  (target: under {target})")


def vectorisation() -> None:
    """A cached kernel keeps no assembly, so the move loop is compiled again."""
    cached = play_turn.compiled(4)  # type: ignore[attr-defined]
    fresh = numba.njit(cached.signatures[0], error_model="numpy", **options_for("disjoint"))(cached.py_func)
    assembly = fresh.inspect_asm(fresh.signatures[0])
    registers = {"512-bit": r"%zmm", "256-bit": r"%ymm", "NEON": r"v\d+\.4s"}
    found = {
        name: len(re.findall(rf"^.*{pattern}.*$", assembly, re.M)) for name, pattern in registers.items()
    }
    print("\nVector instructions in the move loop:", ", ".join(f"{n} {name}" for name, n in found.items()))


if __name__ == "__main__":
    print(machine())
    throughput()
    double_nine()
    comparing()
    measuring()
    sweeping()
    start_up()
    vectorisation()
