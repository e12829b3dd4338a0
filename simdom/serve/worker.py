"""The process that makes cards. It reads a request a line, and writes a line for each thing that happens."""

import json
import os
import sys
from typing import Any

from simdom.compiled import on_compiling
from simdom.errors import SimdomError
from simdom.rules import NamedRules, Rules
from simdom.runs.request import Amount, Execution
from simdom.studies.card import CardPlan

_WARM_UP_MATCHES = 2


def main() -> None:
    events = os.fdopen(os.dup(sys.stdout.fileno()), "w", encoding="utf-8", buffering=1)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # so that nothing else can write among them

    def tell(**event: Any) -> None:
        print(json.dumps(event), file=events)

    def report(played: int, planned: int, _deals: int) -> None:
        tell(state="playing", done=played / planned)

    # Compiling starts at once, while the first visitor is still reading the page.
    with on_compiling(lambda: tell(state="compiling")):
        CardPlan.read("standard", None, Amount.read(_WARM_UP_MATCHES)).play(0, Execution(jobs=1))
    for line in sys.stdin:
        asked = json.loads(line)
        variants = [NamedRules(label, Rules.from_dict(fields)) for label, fields in asked["variants"]]
        tell(state="playing", done=0)
        try:
            with on_compiling(lambda: tell(state="compiling")):
                plan = CardPlan.read(variants, asked["bots"], Amount.read(method="auto"))
                tell(state="done", card=plan.play(asked["seed"], Execution(progress=report)).to_dict())
        except SimdomError as error:
            print(f"error: {error}", file=sys.stderr)
            tell(state="failed")


if __name__ == "__main__":
    main()
