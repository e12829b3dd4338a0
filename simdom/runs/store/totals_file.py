"""A part's file in `_totals`: its sums and counts, and the checksums of its tables."""

import gzip
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta, Struct

from simdom.measures.levels import GROUPS, Level, LevelTotals, from_results
from simdom.runs.totals.merging import Counts, Totals
from simdom.stats.moments import Moments

_LARGEST = 1 << 29  # bytes, unpacked

_ByGroup = Annotated[list[int], Meta(min_length=GROUPS, max_length=GROUPS)]
_Distributions = dict[str, list[tuple[int, int]]]


class _Counts(Struct):
    breakdowns: dict[str, list[tuple[Level, _ByGroup, _ByGroup]]]
    distributions: _Distributions


class _Format1Counts(Struct):
    breakdowns: dict[
        str, Annotated[list[list[tuple[int, int, int]]], Meta(min_length=GROUPS, max_length=GROUPS)]
    ]
    distributions: _Distributions


class TotalsFile(Struct, omit_defaults=True):
    run: str  # the identity of the run
    matches: tuple[int, int]
    sha256: dict[str, str]
    sums: dict[str, int]
    products: list[tuple[str, str, int]]
    counts: list[_Counts] = []
    censuses: list[_Format1Counts] = []

    @classmethod
    def of(cls, run: str, matches: range, sha256: dict[str, str], totals: Totals) -> "TotalsFile":
        counts = [
            _Counts(
                {
                    by: [
                        (level, rows[0].tolist(), rows[1].tolist()) for level, rows in sorted(levels.items())
                    ]
                    for by, levels in own.breakdowns.items()
                },
                {of: sorted(found.items()) for of, found in own.distributions.items()},
            )
            for own in totals.counts
        ]
        products = [(*names, total) for names, total in totals.moments.products.items()]
        return cls(run, (matches.start, matches.stop), sha256, dict(totals.moments.sums), products, counts)

    @classmethod
    def read(cls, path: Path) -> "TotalsFile":
        with gzip.open(path) as stream:
            return msgspec.convert(json.loads(b"".join(_pieces(stream))), cls)

    def packed(self) -> bytes:
        text = json.dumps(msgspec.to_builtins(self), separators=(",", ":"))
        return gzip.compress(text.encode(), compresslevel=3, mtime=0)

    def totals(self) -> Totals:
        moments = Moments(
            len(range(*self.matches)), self.sums, {(a, b): total for a, b, total in self.products}
        )
        return Totals(moments, tuple(map(_counts, self.counts or self.censuses)))


def _counts(stored: _Counts | _Format1Counts) -> Counts:
    breakdowns: dict[str, LevelTotals]
    if isinstance(stored, _Format1Counts):
        breakdowns = {
            by: from_results(np.array(results, np.int64)) for by, results in stored.breakdowns.items()
        }
    else:
        breakdowns = {
            by: {level: np.array(rows, object) for level, *rows in levels}
            for by, levels in stored.breakdowns.items()
        }
    return Counts(breakdowns, {of: dict(counts) for of, counts in stored.distributions.items()})


def _pieces(stream: gzip.GzipFile) -> Iterator[bytes]:
    while stream.tell() < _LARGEST and (piece := stream.read(1 << 20)):
        yield piece
