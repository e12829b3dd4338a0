"""Code that is compiled differently for AVX-512 gives NumPy's answers both ways, on any processor."""

import numba
import numpy as np
import pytest

from simdom.compiled import matrix, pipelines

both_ways = pytest.mark.parametrize("avx512", [True, False], ids=["AVX-512", "AVX2"])


@both_ways
def test_a_matrix_product_is_exact(avx512, monkeypatch):
    monkeypatch.setattr(matrix, "has_feature", lambda *_: avx512)
    random = np.random.default_rng(1)
    weights = random.integers(-3000, 3000, (8, 14), np.int16)
    rows, sums = random.integers(-3000, 3000, (14, 96), np.int32), np.zeros((8, 32), np.int32)
    multiply = matrix.multiply
    numba.njit(lambda weights, rows, sums: multiply(weights, rows, 32, sums))(weights, rows, sums)
    assert sums.tolist() == (weights.astype(int) @ rows[:, 32:64]).tolist()


@both_ways
def test_a_store_is_kept_plain_only_without_avx512_and_means_the_same(avx512, monkeypatch):
    monkeypatch.setattr(pipelines, "has_feature", lambda *_: avx512)
    kept, keep = [], pipelines.keep_stores_plain
    monkeypatch.setattr(pipelines, "keep_stores_plain", lambda code: (keep(code), kept.append(str(code))))

    @numba.njit(pipeline_class=pipelines.Disjoint)
    def raise_to(row, floors):
        for lane in range(len(row)):
            row[lane] = floors[lane] if floors[lane] > row[lane] else row[lane]

    row, floors = np.random.default_rng(1).integers(-9, 9, (2, 100), np.int32)
    expected = np.maximum(row, floors)
    raise_to(row, floors)
    assert row.tolist() == expected.tolist()
    assert any("freeze i32" in code for code in kept) != avx512


@both_ways
def test_only_inner_loops_are_interleaved_and_only_with_avx512(avx512, monkeypatch):
    monkeypatch.setattr(pipelines, "has_feature", lambda *_: avx512)
    hinted, hint = [], pipelines.interleave
    monkeypatch.setattr(pipelines, "interleave", lambda jump: (hint(jump), hinted.append(jump)))

    @numba.njit(pipeline_class=pipelines.Disjoint)
    def add_up(sums, rows):
        for row in range(len(rows)):
            for lane in range(len(sums)):
                sums[lane] += rows[row, lane]

    rows, sums = np.random.default_rng(1).integers(-9, 9, (3, 211), np.int32), np.zeros(211, np.int32)
    add_up(sums, rows)
    assert sums.tolist() == rows.sum(axis=0).tolist()
    assert len(hinted) == (1 if avx512 else 0)
