"""What an analyst asks of results, beyond their tables."""

import math

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.text import Text

import simdom
from simdom.rules import PRESETS, Rules
from simdom.stats.quantiles import estimate_quantile

QUICK = {"seed": 1, "jobs": 1}
BETTER = "better_pair_match_share"


@pytest.fixture(scope="module")
def targets():
    return simdom.sweep("standard", {"target": [50, 100, 200]}, "heavy", matches=500, **QUICK)


def test_presets_are_rules_by_name_that_compare_takes():
    assert simdom.presets() == {name: Rules.preset(name) for name in PRESETS}
    table = simdom.compare(simdom.presets(), "heavy", metrics=[BETTER], matches=20, **QUICK).table()
    assert table.variant.tolist() == [*PRESETS]


def test_the_better_pairs_share_is_from_both_seats_and_can_be_stored_and_extended(tmp_path):
    for matches in (300, 1000):
        simdom.sweep(
            "standard",
            {"target": [50, 100]},
            "heavy",
            metrics=[BETTER],
            matches=matches,
            out=tmp_path,
            **QUICK,
        )
    for row, target in zip(simdom.load(tmp_path).table().itertuples(), (50, 100), strict=True):
        there, back = (
            simdom.simulate(Rules(target=target), bots, matches=1000, keep="matches", **QUICK).matches.winner
            for bots in ("heavy,heavy:mistakes=0.1", "heavy:mistakes=0.1,heavy")
        )
        assert row.estimate == pytest.approx(((there == 0).mean() + (back == 1).mean()) / 2)


def test_a_played_quantile_is_the_least_value_that_covers():
    run = simdom.simulate("standard", "heavy", matches=2000, keep="matches", **QUICK)
    for share in (0.1, 0.5, 0.9):
        found = run.quantile("deals_per_match", share)
        assert found.low <= found.estimate <= found.high
        assert found.estimate == np.quantile(run.matches.deals, share, method="inverted_cdf")


@pytest.mark.parametrize("size", [40, 400])
def test_a_quantiles_interval_covers(size):
    chance, true = np.random.default_rng(1), math.ceil(math.log(0.1) / math.log(0.999))
    samples = (
        np.column_stack(np.unique(chance.geometric(0.001, size), return_counts=True)) for _ in range(600)
    )
    found = [estimate_quantile(own.tolist(), 0.9, size) for own in samples]
    assert 0.94 <= np.mean([own.low <= true <= own.high for own in found]) <= 0.995


@pytest.mark.parametrize(
    ("target", "deals", "is_edge"), [(100, {5}, False), (175, {8, 9}, True), (200, {9, 10}, True)]
)
def test_a_chained_quantile_says_when_it_is_on_the_edge(target, deals, is_edge):
    rules = Rules.preset("dominican").replace(target=target)
    found = simdom.simulate(rules, "adept", method="chain", deals=60_000, **QUICK).quantile(
        "deals_per_match", 0.9
    )
    assert found.estimate in deals
    assert found.on_the_edge == is_edge


def test_a_sample_too_small_puts_no_upper_end_on_a_quantile():
    assert math.isnan(simdom.simulate(matches=10, **QUICK).quantile("deals_per_match", 0.9).high)


def test_a_card_takes_minutes_from_the_deals_that_nine_matches_in_ten_need():
    both = [Rules.preset("dominican").replace(target=own) for own in (100, 150)]
    card = simdom.card(both, pace=2.5, deals=40_000, **QUICK)
    assert card.table().query("metric == 'minutes'").estimate.tolist() == [5 * 2.5, 7 * 2.5]
    assert all(said in card.text() for said in ("12.5", "17.5", "2.5 minutes"))


def test_several_variants_distributions_share_a_chart_with_any_title(targets):
    figure = targets.plot("distribution", title="Ours: $5 or $6")
    texts = " ".join(own.get_text() for own in figure.findobj(Text))
    assert figure.get_suptitle() == "Ours: $5 or $6"
    assert all(str(target) in texts for target in (50, 100, 200))


@pytest.mark.parametrize("kind", ["estimates", "distribution"])
def test_a_plot_in_the_users_dark_axes_has_light_text(targets, kind):
    with mpl.style.context("dark_background"):
        figure = targets.plot(kind, ax=Figure().add_subplot())
    shown = [own for own in figure.findobj(Text) if own.get_text() and own.get_visible()]
    assert min(sum(to_rgb(own.get_color())) for own in shown) > 1.2
    assert to_rgb(figure.axes[0].get_facecolor()) == (0, 0, 0)
