"""Weighs a move's features: a few weighted sums, each cut off at 0, and a weighted sum of those.

All in whole numbers, so that every processor makes the same choices.
"""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simdom.bots.evaluation.features import FEATURES
from simdom.compiled import kernel, pick, word
from simdom.compiled.matrix import LANES_AT_ONCE, SUMS_AT_ONCE, multiply
from simdom.engine.lanes import Words

WEIGHTS = Path(__file__).with_name("weights")
# A move that scores this much more than another is e times as likely in the policy that was fitted.
NAT = 4096


class Network(NamedTuple):
    weights: NDArray[np.int16]  # by unit and feature: the basic features, or all
    biases: NDArray[np.int16]
    outputs: NDArray[np.int16]


@cache
def network_named(name: str) -> Network:
    fitted = json.loads((WEIGHTS / f"{name}.json").read_text("utf-8"))
    weights = np.array(
        [fitted["weights"][feature] for feature in FEATURES[: len(fitted["weights"])]], np.int16
    ).T.copy()
    return Network(weights, np.array(fitted["biases"], np.int16), np.array(fitted["outputs"], np.int16))


@kernel
def weigh_features(network: Network, features: Words, sums: Words, scores: Words, n: int) -> None:
    """`n` is a multiple of `LANES_AT_ONCE`, and the number of units one of `SUMS_AT_ONCE`."""
    for first in range(0, len(network.biases), SUMS_AT_ONCE):
        weights, biases, outputs = network.weights[first:], network.biases[first:], network.outputs[first:]
        for lane in range(0, n, LANES_AT_ONCE):
            multiply(weights, features, lane, sums)
            for k in range(LANES_AT_ONCE):
                score = pick(first == 0, 0, scores[np.uint64(lane + k)])
                for unit in range(SUMS_AT_ONCE):
                    score = word(score + outputs[unit] * max(word(sums[unit, k] + biases[unit]), word(0)))
                scores[np.uint64(lane + k)] = score
