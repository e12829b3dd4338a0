"""Kept rows as pandas tables."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from simdom.runs.rows import MISSING, Columns
from simdom.tiles import TILES

_TILE = pd.CategoricalDtype([str(tile) for tile in TILES])
CATEGORIES = {"lead": _TILE, "tile": _TILE, "ending": pd.CategoricalDtype(["out", "block"])}
_OPTIONAL = ("winner", "end")


def to_frame(parts: Sequence[Columns]) -> pd.DataFrame:
    columns = {name: _typed(name, np.concatenate([part[name] for part in parts])) for name in parts[0]}
    return pd.DataFrame(columns, copy=False)


def _typed(name: str, values: np.ndarray) -> object:
    if name in CATEGORIES:
        return pd.Categorical.from_codes(values, dtype=CATEGORIES[name], validate=False)
    if name in _OPTIONAL:
        return pd.arrays.IntegerArray(values, values == MISSING)
    return values
