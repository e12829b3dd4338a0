import numpy as np
import pandas as pd
import pytest

import simdom
from simdom.engine import turn_loop
from simdom.runs.execute import schedule
from simdom.runs.totals.sums import MOST_MATCHES, dot

RULES = simdom.Rules.preset("dominican").replace(redeal_doubles=4, first_opener="rotate", first_pass_bonus=5)


def simulate(**arguments):
    usual = {
        "rules": RULES,
        "bots": ("heavy", "random"),
        "matches": 9000,
        "seed": 7,
        "keep": "moves",
        "jobs": 1,
    }
    return simdom.simulate(**usual | arguments)


def assert_same(run, other):
    for table in ("matches", "deals", "moves"):
        assert getattr(run, table).equals(getattr(other, table)), table
    assert run.to_dict() == other.to_dict()


@pytest.fixture(scope="module")
def run():
    return simulate()


@pytest.mark.parametrize(("jobs", "size"), [(1, 97), (1, 9000), (2, 1000), (3, 4001)])
def test_tables_are_the_same_for_any_jobs_and_chunk_size(run, monkeypatch, jobs, size):
    monkeypatch.setattr(schedule.Pace, "size", size)
    assert_same(run, simulate(jobs=jobs))


@pytest.mark.parametrize("keep", ["summary", "matches", "deals"])
def test_the_summary_is_the_same_for_any_keep(run, keep):
    assert simulate(keep=keep).to_dict() == run.to_dict()


def test_a_match_is_the_same_in_a_short_run_and_a_long_one(run):
    pd.testing.assert_frame_equal(simulate(matches=3).moves, run.moves[run.moves.match < 3])


def test_single_deals_are_the_first_deals_of_matches(run):
    singles = simulate(matches=None, deals=9000)
    pd.testing.assert_frame_equal(singles.deals, run.deals[run.deals.deal == 1].reset_index(drop=True))
    assert "first_opener_match_share" not in singles.summary().index


def test_other_rules_and_bots_meet_the_same_shuffles(run):
    other = simulate(rules="fid", bots="heavy", keep="deals").deals
    both = run.deals[run.deals.redeals == 0].merge(other, on=["match", "deal"])
    assert len(both) > 30_000
    for seat in range(4):
        assert (both[f"hand{seat}_x"] == both[f"hand{seat}_y"]).all()


def test_a_lambda_plays_the_same_in_worker_processes():
    bots = (lambda view, rng: view.legal[rng.integers(len(view.legal))], "heavy")
    assert_same(simulate(bots=bots, matches=300), simulate(bots=bots, matches=300, jobs=2))


def test_a_drawn_seed_is_kept():
    first = simulate(seed=None, matches=50)
    assert_same(first, simulate(seed=first.seed, matches=50))
    assert simulate(seed=None, matches=1).seed != first.seed


@pytest.mark.parametrize("value", [2**21 - 1, 1 - 2**21, 2**22, -(2**22), 2**31 - 1, -(2**31)])
def test_sums_of_squares_do_not_overflow(value):
    huge = np.full(MOST_MATCHES, value, np.int32)
    assert dot(huge, huge) == MOST_MATCHES * value**2


@pytest.mark.parametrize("bots", ["random", "partner", "tuned", "adept"])
def test_blocks_of_lanes_play_as_the_turn_by_turn_loop_does(bots):
    """Keeping the moves takes the second. The size makes ragged blocks, and stragglers."""
    blocks, turns = (
        simdom.simulate("dominican", bots, deals=4999, seed=3, jobs=1, keep=keep)
        for keep in ("deals", "moves")
    )
    assert blocks.deals.equals(turns.deals)


@pytest.mark.parametrize("bots", ["random", "adept"])
def test_setting_stragglers_aside_changes_no_move(bots, monkeypatch):
    def moves(too_few):
        monkeypatch.setattr(turn_loop, "_TOO_FEW_TO_MOVE", too_few)
        return simdom.simulate("dominican", bots, deals=1500, seed=3, jobs=1, keep="moves").moves

    assert moves(20).equals(moves(1500))
