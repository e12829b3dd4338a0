"""What a seed plays is pinned to the engine version: stored runs are resumed and replayed on that promise.

After a change that is meant to alter play, raise ENGINE_VERSION and run `python -m tests.test_playthroughs`.
"""

import hashlib
import json
from pathlib import Path

import pytest

import simdom
from simdom.bots.ladder import LADDER
from simdom.rules import PRESETS
from simdom.version import ENGINE_VERSION

PINNED = Path(__file__).with_name("playthroughs.json")
CASES = [f"{preset} partner" for preset in PRESETS] + [
    f"sudan {bot}" for bot in (*LADDER, "suit:mistakes=0.2")
]


def digest(case):
    run = simdom.simulate(*case.split(), matches=1 if "expert" in case else 10, seed=1, keep="moves", jobs=1)
    return hashlib.sha256(
        (run.deals.to_csv(lineterminator="\n") + run.moves.to_csv(lineterminator="\n")).encode()
    ).hexdigest()[:16]


@pytest.mark.parametrize("case", CASES)
def test_a_seed_plays_what_it_did(case):
    pinned = json.loads(PINNED.read_bytes())
    assert (pinned["engine_version"], pinned[case]) == (ENGINE_VERSION, digest(case))


if __name__ == "__main__":
    PINNED.write_text(
        json.dumps({"engine_version": ENGINE_VERSION} | {case: digest(case) for case in CASES}, indent=1)
        + "\n"
    )
