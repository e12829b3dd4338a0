"""How long the commands take on written deals, start-up included, and whether reading is linear."""

import json
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import simdom
from benchmarks.harness import interleaved, machine, timed
from simdom.deals.files import read_record

EXAMPLE = Path(__file__).parents[1] / "examples" / "example-out.txt"
HANDS = "".join(f"Player {line}" for line in EXAMPLE.read_text("utf-8").splitlines(keepends=True)[:4])
# Each long line is a start, a piece repeated and an end: the shape on which a pattern may go back and forth.
STARTS = ["", "[1", "1", "a", "deal", "21:41", "12/25/26, 9:41", "A: 1-1", "#1", "//", "{"]
PIECES = [*" \t1a([<-.,:|#\u0301", "1 ", "1-", "11 ", "1-1 ", "a ", "A a ", "left ", "two ", "\u0301\u0323"]


def seconds(*arguments: object) -> float:
    command = [sys.executable, "-m", "simdom", *map(str, arguments)]
    return interleaved({"": timed(lambda: subprocess.run(command, capture_output=True, check=True))}, 1)[""]


def seconds_to_read(line: str) -> float:
    """As a title and among the moves."""
    start = time.process_time()
    with suppress(simdom.SimdomError):
        read_record(f"{line}\n\n{HANDS}{line}\n", "file")
    return time.process_time() - start


def slowest_line(length: int) -> tuple[float, str, str]:
    return max(
        (seconds_to_read(start + piece * (length // len(piece)) + "x"), start, piece)
        for start in STARTS
        for piece in PIECES
    )


if __name__ == "__main__":
    print(machine())
    for length in (2_490, 9_960):
        took, start, piece = slowest_line(length)
        print(
            f"slowest line of {length:,} characters, twice: {took * 1000:.0f} ms ({start!a}, then {piece!a})"
        )
    run = simdom.simulate(bots="random", matches=1400, seed=1, keep="moves", progress=False)
    deals = [deal for match in range(1400) for deal in run.replay(match).deals][:10_000]
    forms = {
        "text": [deal.to_text() for deal in deals],
        "JSON": [json.dumps(deal.to_dict()) for deal in deals],
    }
    with tempfile.TemporaryDirectory() as folder:
        for form, written in forms.items():
            for times in (1, 3):
                (file := Path(folder, "deals")).write_text("\n".join(written * times))
                print(
                    f"replay, {len(deals) * times:,} deals as {form}: {seconds('replay', file):.1f} s",
                    flush=True,
                )
    print(f"analyse, one deal: {seconds('analyse', EXAMPLE):.1f} s")
    print("Targets: 10 s for 10,000 deals, and 10 s for an analysis. Reading is linear.")
