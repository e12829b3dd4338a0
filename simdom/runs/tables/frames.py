"""Kept rows as pandas tables."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import pandas as pd

from simdom.runs.tables.rows import MISSING, Columns
from simdom.tiles import TileSet

_OPTIONAL = ("winner", "end")


@cache
def categories(tile_set: TileSet) -> dict[str, pd.CategoricalDtype]:
    tile = pd.CategoricalDtype([str(tile) for tile in tile_set.tiles])
    return {"lead": tile, "tile": tile, "ending": pd.CategoricalDtype(["out", "block"])}


def to_frame(parts: Sequence[Columns], tile_set: TileSet) -> pd.DataFrame:
    joined = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    return pd.DataFrame({name: _typed(name, values, tile_set) for name, values in joined.items()}, copy=False)


def _typed(name: str, values: np.ndarray, tile_set: TileSet) -> object:
    if name in categories(tile_set):
        return pd.Categorical.from_codes(values, dtype=categories(tile_set)[name], validate=False)
    if name in _OPTIONAL:
        return pd.arrays.IntegerArray(values, values == MISSING)
    return values
