"""Code that is compiled differently for AVX-512 gives NumPy's answers both ways, on any processor."""

import numba
import numpy as np
import pytest

from simdom.compiled import matrix
from simdom.compiled.speed import pipelines

both_ways = pytest.mark.parametrize("avx512", [True, False], ids=["AVX-512", "AVX2"])


def weighed(*arguments):
    weigh_rows = matrix.weigh_rows
    numba.njit(lambda a, b, c, rows, scores, n: weigh_rows(a, b, c, rows, scores, n))(*arguments)


@both_ways
def test_a_networks_scores_are_exact_and_stop_at_the_last_lane(avx512, monkeypatch):
    monkeypatch.setattr(matrix, "has_feature", lambda *_: avx512)
    random = np.random.default_rng(1)
    weights = random.integers(-3000, 3000, (24, 14), np.int16)
    rows = random.integers(-3000, 3000, (14, 96), np.int32)
    biases, outputs = random.integers(-9000, 9000, 24, np.int32), random.choice(np.int32([-7, -2, 3, 5]), 24)
    scores = np.full(96, 7, np.int32)
    weighed(weights, biases, outputs, rows, scores, 64)
    expected = outputs @ np.maximum(weights.astype(int) @ rows[:, :64] + biases[:, None], 0)
    assert scores.tolist() == expected.tolist() + [7] * 32


def test_biases_of_the_wrong_width_are_refused_rather_than_misread():
    weights, rows = np.zeros((8, 2), np.int16), np.zeros((2, 32), np.int32)
    with pytest.raises(numba.TypingError):
        weighed(weights, np.zeros(8, np.int16), np.zeros(8, np.int32), rows, np.zeros(32, np.int32), 32)


@both_ways
def test_a_store_is_kept_plain_only_without_avx512_and_means_the_same(avx512, monkeypatch):
    monkeypatch.setattr(pipelines, "has_feature", lambda *_: avx512)
    kept, keep = [], pipelines.keep_stores_plain
    monkeypatch.setattr(pipelines, "keep_stores_plain", lambda code: (keep(code), kept.append(str(code))))

    @numba.njit(pipeline_class=pipelines.DisjointCompiler)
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

    @numba.njit(pipeline_class=pipelines.DisjointCompiler)
    def add_up(sums, rows):
        for row in range(len(rows)):
            for lane in range(len(sums)):
                sums[lane] += rows[row, lane]

    rows, sums = np.random.default_rng(1).integers(-9, 9, (3, 211), np.int32), np.zeros(211, np.int32)
    add_up(sums, rows)
    assert sums.tolist() == rows.sum(axis=0).tolist()
    assert len(hinted) == (1 if avx512 else 0)
