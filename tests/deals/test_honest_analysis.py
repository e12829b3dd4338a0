import numpy as np
import pytest

import simdom
from simdom.deals.pages.values import clearly_behind, contenders
from simdom.deals.results.analysis import MoveWorth

HAND = "6-6 6-2 5-5 4-1 3-3 2-0 1-0"


def worth(move, points, loss, margin):
    ends = {f"{name}_{end}": 0 for name in ("points", "share") for end in ("low", "high")}
    return MoveWorth(
        move=move, points=points, share=0, loss=loss, loss_low=loss - margin, loss_high=loss + margin, **ends
    )


def test_of_seven_equal_moves_one_is_seldom_called_worse():
    """Each has an error of 1. By its own 95% interval alone, a move would be blamed one time in ten."""
    blamed = plainly = 0
    for points in np.random.default_rng(1).normal(size=(3000, 7)):
        moves = [worth(str(k), own, points.max() - own, 1.96 * 2**0.5) for k, own in enumerate(points)]
        blamed, plainly = blamed + clearly_behind(moves[0], moves), plainly + (moves[0].loss_low > 0)
    assert blamed / 3000 < 0.03 < 0.08 < plainly / 3000


def test_a_gap_too_small_to_print_is_no_gap():
    moves = [worth("a", 1, 0, 0), worth("b", 0.99, 0.01, 0), worth("c", 0.5, 0.5, 0)]
    assert contenders(moves) == ["a", "b"]


def test_advice_names_every_move_that_it_cannot_tell_from_the_best():
    few, many = (str(simdom.analyse_hand(HAND, samples=n, seed=1)) for n in (100, 20_000))
    assert "cannot tell them apart" in " ".join(few.split())
    assert few.split("Lead ")[1].split(":")[0].count("[") > many.split("Lead ")[1].split(":")[0].count("[")


def test_it_says_whose_play_it_assumes(simdom_command):
    usual, adept = (
        simdom_command(
            "analyse", "--hand", HAND, "--rules", "dominican", "--samples", 300, "--seed", 1, *more
        )
        for more in ([], ["--player", "adept"])
    )
    assert "the bot expert, which ignores how deals are scored" in " ".join(usual.out.split())
    assert "the bot adept, which plays to these rules" in " ".join(adept.out.split())
    tables = [
        simdom.analyse_hand(HAND, samples=300, seed=1, player=own).table() for own in ("expert", "adept")
    ]
    assert not tables[0].equals(tables[1])
    with pytest.raises(simdom.SimdomError, match="adept"):
        simdom.analyse_hand(HAND, player="heavy")
