"""The fitted network, mixed once for each set of rules and cut to bytes."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simdom.bots.evaluation.network import NAT
from simdom.compiled.byte_layer import LARGEST_BYTE, LARGEST_SCALE, SCALE_BITS

WEIGHTS = Path(__file__).with_name("weights.npz")
# A unit's output is cut off here, where its byte is full.
LARGEST_OUTPUT = 4.0
_STEPS = LARGEST_BYTE / LARGEST_OUTPUT
# Of a unit's sum, for each 1 of its output. More would let a strong input wrap it.
_FINEST = 1500
_PER_HAND = 1 << 20

Fitted = Mapping[str, NDArray[Any]]


class ByteNetwork(NamedTuple):
    """Each layer has a row for each unit, as `four_units` takes it."""

    first: NDArray[np.int32]
    second: NDArray[np.int32]
    outputs: NDArray[np.int32]


@cache
def fitted() -> Fitted:
    with np.load(WEIGHTS) as stored:
        return {name: stored[name].astype(np.float64) for name in stored}


def mixed(table: NDArray[Any], numbers: Any) -> NDArray[np.float64]:
    """The first slice, plus each later one times its number. A matrix product could round by processor."""
    total = table[0]
    for number, part in zip(numbers, table[1:], strict=True):
        total = total + number * part
    return total


def network_for(stakes: tuple[float, ...], weights: Fitted) -> ByteNetwork:
    """The first layer is a mixture of a few, and the rest depends on each stake directly."""
    first = mixed(weights["first"], mixed(weights["blend"], stakes))
    first_biases = mixed(weights["first_biases"], stakes)
    second, second_biases, outputs = (
        mixed(weights[name], stakes) for name in ("second", "second_biases", "outputs")
    )
    return ByteNetwork(
        _in_bytes(first, first_biases, weights["usual"].astype(np.int64)),
        _in_bytes(second / _STEPS, second_biases, np.zeros(len(first), np.int64)),
        np.rint(outputs * NAT / _STEPS).astype(np.int32),
    )


def hand_weights_for(stakes: tuple[float, ...], weights: Fitted) -> NDArray[np.int64]:
    """A row for each role, in whole numbers."""
    return np.rint(mixed(weights["hands"], stakes) * _PER_HAND).astype(np.int64)


def _in_bytes(weights: NDArray[Any], biases: NDArray[Any], usual: NDArray[np.int64]) -> NDArray[np.int32]:
    """The weights are for how far each input is from its `usual` value."""
    fineness = np.minimum(LARGEST_BYTE / np.maximum(np.abs(weights).max(axis=1), 1e-9), _FINEST)
    whole = np.ascontiguousarray(np.rint(weights * fineness[:, None]), np.int8)
    to_the_nearest = 0.5 / _STEPS
    rest = (biases + to_the_nearest) * fineness - whole @ usual, _STEPS / fineness * (1 << SCALE_BITS)
    assert rest[1].max() <= LARGEST_SCALE, "a weight is far larger than fitting gives"
    return np.column_stack([whole.view("<i4"), *np.rint(rest)]).astype(np.int32)
