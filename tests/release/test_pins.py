"""The comparison on which the other tests rest lets additions through, and nothing else."""

import pytest

from tests.release.pins import assert_holds, shape

ROW = {"metric": "blocked", "estimate": 0.25, "note": "fixed by the rules"}
SAVED = {"table": [ROW], "fixed": ["tied", "redealt"], "pips": [1, 2], "seed": 1}


@pytest.mark.parametrize(
    "change",
    [
        {"new": 1},
        {"table": [{"metric": "new"}, ROW | {"new": 1}]},
        {"table": [ROW | {"note": "reworded"}]},
        {"fixed": ["tied", "new", "redealt"]},
    ],
    ids=str,
)
def test_an_addition_or_a_rewording_passes(change):
    assert_holds(SAVED | change, SAVED)


@pytest.mark.parametrize(
    "change",
    [
        {"table": []},
        {"table": [ROW, ROW]},
        {"table": [ROW | {"estimate": 0.2501}]},
        {"table": [ROW | {"note": None}]},
        {"table": [{"metric": "blocked", "estimate": 0.25}]},
        {"fixed": ["tied"]},
        {"pips": [2, 1]},
        {"pips": [1, 2, 3]},
        {"seed": 1.0},
    ],
    ids=str,
)
def test_any_other_change_fails(change):
    with pytest.raises(AssertionError):
        assert_holds(SAVED | change, SAVED)


@pytest.mark.parametrize(
    ("key", "free", "bound"),
    [
        ("deals_played", {"kind": "card"}, {"kind": "sweep"}),
        ("same_play", {"bots": "adept"}, {"bots": "tuned"}),
    ],
)
def test_two_figures_are_free_in_one_place_only(key, free, bound):
    assert_holds(free | {key: 1}, free | {key: 0})
    with pytest.raises(AssertionError):
        assert_holds(bound | {key: 1}, bound | {key: 0})


def test_a_shape_keeps_keys_and_types():
    row = {"metric": "str", "estimate": "number", "note": "str"}
    assert shape(SAVED) == {"table": [row], "fixed": ["str"], "pips": ["number"], "seed": "number"}
