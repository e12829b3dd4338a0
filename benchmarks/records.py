"""How long the commands take on written deals, start-up included."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import simdom
from benchmarks.harness import interleaved, machine, timed

EXAMPLE = Path(__file__).parents[1] / "examples" / "example-out.txt"


def seconds(*arguments: object) -> float:
    command = [sys.executable, "-m", "simdom", *map(str, arguments)]
    return interleaved({"": timed(lambda: subprocess.run(command, capture_output=True, check=True))}, 1)[""]


if __name__ == "__main__":
    print(machine())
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
    print("Targets: 10 s for 10,000 deals, and 10 s for an analysis.")
