"""The network that scores a move: weighted sums of its features, cut off at 0, and a weighted sum of those.

All in whole numbers, so that every processor makes the same choices.
"""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from simdom.bots.evaluation.features import FEATURES

WEIGHTS = Path(__file__).with_name("weights")
# A move that scores this much more than another is e times as likely in the policy that was fitted.
NAT = 4096


class Network(NamedTuple):
    weights: NDArray[np.int16]  # by unit and feature: the basic features, or all
    biases: NDArray[np.int32]
    outputs: NDArray[np.int32]

    @classmethod
    def rounded(cls, weights: ArrayLike, biases: ArrayLike, outputs: ArrayLike) -> "Network":
        words = (np.rint(part).astype(np.int32) for part in (biases, outputs))
        return cls(np.ascontiguousarray(np.rint(weights), np.int16), *words)


@cache
def network_named(name: str) -> Network:
    fitted = json.loads((WEIGHTS / f"{name}.json").read_text("utf-8"))
    by_feature = [fitted["weights"][feature] for feature in FEATURES[: len(fitted["weights"])]]
    return Network.rounded(np.transpose(by_feature), fitted["biases"], fitted["outputs"])
