"""Matches end out of order. Whatever is set beside a match's tallies must belong to the same match."""

import numpy as np
import pytest

import simdom
from simdom.bots.base import Bot
from simdom.engine.lanes import LANES
from simdom.engine.matches import play_matches
from simdom.engine.seating import Seating
from simdom.engine.table import Setting
from simdom.runs.execute import schedule

MATCHES = 2 * LANES + 77  # so that lanes take new matches, and then run out of them


@pytest.fixture(autouse=True)
def one_chunk(monkeypatch):
    monkeypatch.setattr(schedule.Pace, "size", MATCHES)


@pytest.mark.parametrize("most_deals", [1, 2, 10_000])
def test_each_tally_stands_at_its_own_match(most_deals):
    deals, points = np.zeros((2, MATCHES), int)

    def observe(table, sheet):
        slots = table.board.slot[: table.size]
        deals[slots] += 1
        points[slots] += sheet.points[:, : table.size].sum(axis=0)

    game = Setting(simdom.Rules(), 5), Seating((Bot(),) * 4), MATCHES
    ordered = play_matches(*game, most_deals=most_deals, observers=[observe])
    assert np.array_equal(ordered["deals"], deals)
    assert np.array_equal(ordered["points"], points)
    as_ended = play_matches(*game, most_deals=most_deals, in_order=False)
    assert sorted(zip(*as_ended.values(), strict=True)) == sorted(zip(*ordered.values(), strict=True))


def without_and_with_the_matches(play, rules, **more):
    return (
        play(rules, "random", matches=MATCHES, seed=5, jobs=1, keep=keep, **more)
        for keep in ("summary", "matches")
    )


def test_a_comparison_pairs_the_same_matches_whether_or_not_it_keeps_them():
    plain, kept = without_and_with_the_matches(simdom.compare, ["standard", simdom.Rules(target=120)])
    assert plain.table().equals(kept.table())


@pytest.mark.parametrize("text", ["match_margin by match_blocks", "points by ending", "points where blocked"])
def test_a_measure_is_the_same_whether_or_not_the_matches_are_kept(text):
    plain, kept = without_and_with_the_matches(simdom.simulate, "standard", measures={"mine": text})
    assert plain.to_dict() == kept.to_dict()
