"""A part's file in `_totals`: its sums and counts, and the checksums of its tables."""

import gzip
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta, Struct

from simdom.measures.levels import GROUPS, LevelTotals, from_results
from simdom.results.figures import Level
from simdom.runs.totals.merging import Counts, Totals
from simdom.stats.moments import Moments

_LARGEST = 1 << 29  # bytes, unpacked

_ONE_A_GROUP = Meta(min_length=GROUPS, max_length=GROUPS)
_ByGroup = Annotated[list[int], _ONE_A_GROUP]
_Distributions = dict[str, list[tuple[int, int]]]


class _Counts(Struct):
    breakdowns: dict[str, list[tuple[Level, _ByGroup, _ByGroup]]]
    distributions: _Distributions

    @classmethod
    def of(cls, counts: Counts) -> "_Counts":
        breakdowns = {
            by: [(level, rows[0].tolist(), rows[1].tolist()) for level, rows in sorted(levels.items())]
            for by, levels in counts.breakdowns.items()
        }
        return cls(breakdowns, {of: sorted(found.items()) for of, found in counts.distributions.items()})

    def levels(self, by: str) -> LevelTotals:
        return {level: np.array(rows, object) for level, *rows in self.breakdowns[by]}


class _Format1Counts(Struct):
    breakdowns: dict[str, Annotated[list[list[tuple[int, int, int]]], _ONE_A_GROUP]]
    distributions: _Distributions

    def levels(self, by: str) -> LevelTotals:
        return from_results(np.array(self.breakdowns[by], np.int64))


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
        counts = list(map(_Counts.of, totals.counts))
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
        products = {(a, b): total for a, b, total in self.products}
        moments = Moments(len(range(*self.matches)), self.sums, products)
        return Totals(moments, tuple(map(_counts, self.counts or self.censuses)))


def _counts(stored: _Counts | _Format1Counts) -> Counts:
    distributions = {of: dict(counts) for of, counts in stored.distributions.items()}
    return Counts({by: stored.levels(by) for by in stored.breakdowns}, distributions)


def _pieces(stream: gzip.GzipFile) -> Iterator[bytes]:
    while stream.tell() < _LARGEST and (piece := stream.read(1 << 20)):
        yield piece
