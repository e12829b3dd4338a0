"""The process that makes cards. It reads a request a line, and writes a line for each thing that happens."""

import json
import os
import sys
from typing import Any

import simdom
from simdom.compiled import on_compiling
from simdom.errors import SimdomError
from simdom.rules import NamedRules, Rules

_WARM_UP_MATCHES = 2


def main() -> None:
    events = os.fdopen(os.dup(sys.stdout.fileno()), "w", encoding="utf-8", buffering=1)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # so that nothing else can write among them

    def tell(**event: Any) -> None:
        print(json.dumps(event), file=events)

    # Compiling starts at once, while the first visitor is still reading the page.
    with on_compiling(lambda: tell(state="compiling")):
        simdom.card(matches=_WARM_UP_MATCHES, seed=0, jobs=1, progress=False)
    for line in sys.stdin:
        asked = json.loads(line)
        variants = [NamedRules(label, Rules.from_dict(fields)) for label, fields in asked["variants"]]
        tell(state="playing", done=0)
        try:
            with on_compiling(lambda: tell(state="compiling")):
                card = simdom.card(
                    variants,
                    asked["bots"],
                    seed=asked["seed"],
                    progress=lambda done: tell(state="playing", done=done),
                )
                tell(state="done", card=card.to_dict())
        except SimdomError as error:
            print(f"error: {error}", file=sys.stderr)
            tell(state="failed")


if __name__ == "__main__":
    main()
