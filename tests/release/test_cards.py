"""A card that picks its own sample plays more for a rare occasion, which must not move its other figures."""

import pytest

import simdom


def test_a_rare_occasion_leaves_the_released_figures():
    mexico = simdom.Rules.preset("mexico")
    card = simdom.card([mexico, mexico.replace(redeal_doubles=5)], "heavy", seed=5, jobs=1)
    found, proposed = card.to_dict(), card.table().groupby("metric")["estimate"].last()
    # As 578765f gives them.
    assert (found["count"], found["better_pair_count"]) == (56_400, 121_000)
    assert proposed[["deals_per_match", "blocked", "better_pair_match_share"]].tolist() == pytest.approx(
        [12.253202878743105, 0.27646202247913615, 0.5221364927685951]
    )
    assert found["occasions"][0]["how_often"]["n"] > found["count"]
