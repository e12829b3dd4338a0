"""Kept rows as Parquet files, with the same columns, labels and missing values as the pandas tables."""

from collections.abc import Sequence
from typing import BinaryIO

import numpy as np
import pyarrow as pa
from pyarrow import parquet

from simdom.runs.tables.frames import categories, to_frame
from simdom.runs.tables.rows import MISSING, Columns
from simdom.tiles import DOUBLE_NINE_SET, TileSet

VARIANT = "variant"
_CATEGORIES = categories(DOUBLE_NINE_SET)  # which has every tile


def pack(tables: Sequence[dict[str, Columns]], tile_set: TileSet) -> dict[str, bytes]:
    """A file for each table. Several variants share it, told apart by a column."""
    files = {}
    for name in tables[0]:
        parts = [own[name] for own in tables]
        if len(parts) > 1:
            parts = [
                {VARIANT: np.full(len(part["match"]), i, np.int16), **part} for i, part in enumerate(parts)
            ]
        table = pa.Table.from_pandas(to_frame(parts, tile_set), preserve_index=False, nthreads=1)
        sink = pa.BufferOutputStream()
        parquet.write_table(table, sink, compression="zstd", use_dictionary=list(_CATEGORIES))
        files[name] = sink.getvalue().to_pybytes()
    return files


def unpack(file: BinaryIO, columns: Sequence[str], variant: int | None, stop: int | None) -> Columns:
    """The rows of one variant, and of the matches before `stop`."""
    filters = [(VARIANT, "=", variant)] * (variant is not None) + [("match", "<", stop)] * (stop is not None)
    table = parquet.read_table(file, columns=list(columns), filters=filters or None, partitioning=None)
    return {name: _plain(name, table[name].combine_chunks()) for name in columns}


def _plain(name: str, values: pa.Array) -> np.ndarray:
    if name in _CATEGORIES:
        codes = _CATEGORIES[name].categories.get_indexer(values.dictionary.to_pylist())
        return np.append(codes, MISSING).astype(np.int8)[values.indices.fill_null(-1).to_numpy()]
    return (values.fill_null(MISSING) if values.null_count else values).to_numpy(zero_copy_only=False)
