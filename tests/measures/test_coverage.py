"""A measure's 95% intervals hold the truth 95% of the time. All the samples together stand for the truth."""

from functools import reduce
from operator import add

import numpy as np
import pytest

import simdom
from simdom.questions.compare.plan.contrasts import Contrasts
from simdom.questions.compare.plan.design import design_comparison, read_lineups
from simdom.questions.compare.plan.focus import Focus
from simdom.questions.compare.plan.level_contrasts import level_contrasts
from simdom.runs.execute.chunk import play_chunk

# A share's interval is cautious with few trials, and only about one deal in ten meets the condition.
SAMPLES, SIZE = 700, 1200
MEASURES = {
    "a share with a condition": "opener_share where lead_suit_held >= 4",
    "a mean that can be negative": "opener_net by lead_is_double",
    "a truth of the match": "match_margin < 10",
}


@pytest.fixture(scope="module")
def samples():
    variants = [simdom.Rules(target=60), simdom.Rules(target=60, next_opener="winner", block_winner="duel")]
    design = design_comparison(
        variants, read_lineups("random", None), False, Focus.read(False, MEASURES, "tied")
    )
    job = design.job(1)
    totals = [play_chunk(job, range(start, start + SIZE)).totals for start in range(0, SAMPLES * SIZE, SIZE)]
    return [Contrasts(design, job, own) for own in (reduce(add, totals), *totals)]


def assert_covered(whole, *rows):
    assert 0.93 <= np.mean([row.low <= whole.estimate <= row.high for row in rows]) <= 0.97
    assert 0.93 <= np.mean([row.diff_low <= whole.diff <= row.diff_high for row in rows]) <= 0.97


def test_measures_and_their_differences(samples):
    for rows in zip(*(sample.rows()[-len(MEASURES) :] for sample in samples), strict=True):
        assert rows[0].metric in MEASURES
        assert_covered(*rows)


def test_a_level_and_its_difference(samples):
    assert_covered(*([*level_contrasts(sample, "a mean that can be negative")][-1] for sample in samples))
