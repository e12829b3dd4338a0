"""Rules with different tiles, side by side and on disk."""

from math import comb

import pytest

import simdom
from simdom.rules.exact_values import chance_of_doubles

PRESETS = ["standard", "pernambuco", "cuba"]


def test_a_comparison_across_sets_gives_each_its_own_figures_and_extends(tmp_path):
    asked = {"bots": "heavy", "seed": 1, "jobs": 1, "keep": "deals"}
    simdom.compare(PRESETS, matches=100, out=tmp_path, **asked)
    table = simdom.compare(PRESETS, matches=300, out=tmp_path, **asked).table()
    assert simdom.load(tmp_path).table().equals(table)
    for name in PRESETS:
        alone = simdom.simulate(name, matches=300, **asked)
        row = table.query("variant == @name and metric == 'blocked'")
        assert row.estimate.item() == pytest.approx((alone.deals.ending == "block").mean())


def test_double_nine_hands_are_stored_whole(tmp_path):
    played = simdom.simulate("cuba", "heavy", matches=50, seed=1, jobs=1, keep="moves", out=tmp_path)
    stored = simdom.load(tmp_path)
    assert stored.moves.equals(played.moves)
    assert {len(simdom.spell_hand(hand).split()) for hand in stored.deals.hand0} == {10}
    assert "[9-9]" in set(stored.breakdown("lead").index)


def test_the_chance_of_six_doubles_in_a_cuban_hand_is_counted_exactly():
    """Of ten doubles only one hand can have six, so the four hands' chances add."""
    one_hand = sum(comb(10, own) * comb(45, 10 - own) for own in range(6, 11)) / comb(55, 10)
    assert chance_of_doubles(simdom.Rules.preset("cuba"), 6) == pytest.approx(4 * one_hand, rel=1e-12)
