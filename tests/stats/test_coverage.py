"""95% intervals hold the truth 95% of the time, on seeded runs of the real engine."""

import math
from functools import cache

import numpy as np
import pytest
from scipy import stats

import simdom
from simdom.runs.totals.sums import dot
from simdom.stats.differences import Difference, holm, units_to_detect
from simdom.stats.intervals import estimate_mean, estimate_share
from simdom.stats.moments import Moments, Ratio, pair

SAMPLES, SIZE = 1500, 200
VARIANTS = simdom.Rules(target=60), simdom.Rules(target=60, next_opener="winner", block_winner="duel")
AT_LEAST_SIX_DOUBLES = 74 / 148005


@cache
def by_match(rules):
    deals = simdom.simulate(rules, "random", matches=SAMPLES * SIZE, seed=1, keep="deals", jobs=1).deals
    columns = {
        "deals": np.ones(len(deals)),
        "won": (deals.winner == deals.opener % 2).fillna(False),
        "first_won": ((deals.winner == deals.opener % 2) & (deals.deal == 1)).fillna(False),
        "matches": deals.deal == 1,
        "points": deals.points0 + deals.points1,
    }
    return {
        name: np.bincount(deals.match, values.astype(float)).astype(np.int32)
        for name, values in columns.items()
    }


def samples(ratios):
    """The moments of all the matches, which stand for the truth, and then those of each small sample."""
    columns = {
        f"{i}{name}": values for i, rules in enumerate(VARIANTS) for name, values in by_match(rules).items()
    }
    for span in (slice(None), *(slice(start, start + SIZE) for start in range(0, SAMPLES * SIZE, SIZE))):
        own = {name: values[span] for name, values in columns.items()}
        names = {name for ratio in ratios for name in (*ratio.numerator, *ratio.denominator)}
        products = {pair(a, b): dot(own[a], own[b]) for a in names for b in names}
        yield Moments(len(own["0deals"]), {name: int(own[name].sum()) for name in own}, products)


@pytest.mark.parametrize(
    ("top", "bottom", "estimate"),
    [
        ("first_won", "matches", estimate_share),
        ("won", "deals", estimate_share),
        ("points", "deals", estimate_mean),
    ],
)
def test_proportions_ratios_and_their_paired_differences(top, bottom, estimate):
    first, second = (Ratio({f"{i}{top}": 1}, {f"{i}{bottom}": 1}) for i in (0, 1))
    everything, *small = samples([first, second])

    def difference(moments):
        mean = None if estimate is estimate_share else estimate(moments, first).estimate
        return Difference.of(moments, [(1, second), (-1, first)], moments.sums[f"0{bottom}"], mean)

    truth, true_difference = estimate(everything, first).estimate, difference(everything).value
    found = [estimate(moments, first) for moments in small]
    assert 0.93 <= np.mean([one.low <= truth <= one.high for one in found]) <= 0.97
    intervals = [difference(moments).interval() for moments in small]
    assert 0.93 <= np.mean([low <= true_difference <= high for low, high in intervals]) <= 0.97


def test_after_stopping_for_precision():
    runs = [
        simdom.simulate(bots="random", deals=10**6, precision="2%", seed=seed, jobs=1) for seed in range(700)
    ]
    found = [run._estimates.estimate("opener_deal_win") for run in runs]
    assert 0.93 <= np.mean([one.low <= 0.5782 <= one.high for one in found]) <= 0.97
    assert all(run._estimates.headline_half_width() <= 0.02 for run in runs)
    assert max(one.n for one in found) < 3500


def test_a_rare_event_and_its_difference():
    rare, covered = simdom.Rules(redeal_doubles=6), []
    for seed in range(300):
        result = simdom.compare(["standard", rare], "random", deals=300, metrics="redealt", seed=seed, jobs=1)
        row = result.to_dict()["table"][1]
        covered.append(
            [row[f"{kind}low"] <= AT_LEAST_SIX_DOUBLES <= row[f"{kind}high"] for kind in ("", "diff_")]
        )
        assert row["diff_high"] > row["diff_low"]
    assert (np.mean(covered, axis=0) >= 0.95).all()


def test_the_same_game_is_called_different_one_time_in_twenty():
    same, seeds = [simdom.Rules(first_opener=way, target=1) for way in ("draw", "rotate")], 400
    asked = {"metrics": "first_opener_match_share", "matters": 0, "matches": 200, "jobs": 1}
    verdicts = [
        simdom.compare(same, "random", seed=seed, **asked).to_dict()["table"][1]["verdict"]
        for seed in range(seeds)
    ]
    assert "negligible" not in verdicts
    assert 0 < verdicts.count("different") <= 0.05 * seeds


def test_a_breakdown_treats_the_match_as_the_unit():
    """By symmetry, when seats rotate, the seat of the opener tells nothing."""
    rules = simdom.Rules(first_opener="draw", next_opener="winner", target=60)
    truth = (
        simdom.simulate(rules, "random", matches=400_000, seed=10**6).summary().estimate["opener_deal_share"]
    )
    runs = (simdom.simulate(rules, "random", matches=500, seed=seed, jobs=1) for seed in range(250))
    shares = [share for run in runs for share in run._estimates.breakdown("seat").values()]
    assert 0.93 <= np.mean([share.low <= truth <= share.high for share in shares]) <= 0.97


def test_a_proportion_of_independent_trials_is_close_to_clopper_and_pearsons():
    moments = Moments(5000, {"x": 40, "n": 5000}, {("x", "x"): 40, ("n", "x"): 40, ("n", "n"): 5000})
    found = estimate_share(moments, Ratio({"x": 1}, {"n": 1}))
    assert (found.low, found.high) == pytest.approx(
        tuple(stats.binomtest(40, 5000).proportion_ci()), rel=1e-3
    )


def test_the_matches_needed_give_an_exact_sign_test_its_power():
    needed = round(units_to_detect(0.05, math.sqrt(0.55 * 0.45)))
    assert stats.binom.sf(stats.binom.ppf(0.975, needed, 0.5), needed, 0.55) == pytest.approx(0.8, abs=0.015)
    assert units_to_detect(0.5, 0) > 3


def test_holm():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert holm([0.6, math.nan, 0.7]) == pytest.approx([1, math.nan, 1], nan_ok=True)


@pytest.mark.parametrize(
    ("value", "comparisons", "verdict"),
    [(0.0071, 1, "different"), (-0.0071, 1, "different"), (0.0071, 5, "unclear"), (0.003, 1, "negligible"),
     (0.003, 5, "unclear"), (0.005, 1, "unclear")],
)  # fmt: skip
def test_a_verdict_is_against_the_size_that_matters(value, comparisons, verdict):
    assert Difference(value, 0.001, 0.001, 10**6).verdict(0.005, comparisons) == verdict
