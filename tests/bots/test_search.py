from collections import Counter
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from scipy import stats

import simdom
from simdom.bots.ladder import adept, revision
from simdom.bots.search.equity import match_chances
from simdom.bots.search.hidden_hands import imagine
from simdom.bots.search.searcher import Searcher
from simdom.deals.analyse.sampled_values import ONE_LANE, at_the_table
from simdom.game.position import Position
from simdom.tiles import SUITS, mask_of, tiles_of
from tests.marks import slow


def late_positions(unseen):
    """Real positions, after at least two passes by the others, with every layout that fits them."""
    run = simdom.simulate("fid", "random", matches=3, seed=4, keep="moves")
    for deal in (deal for match in range(3) for deal in run.replay(match).deals):
        positions = list(deal._positions(simdom.Rules()))
        for turn, position in enumerate(positions[:-1]):
            others = [(position.seat + step) % 4 for step in (1, 2, 3)]
            passes = [
                p
                for p, move in zip(positions[:turn], deal.moves, strict=False)
                if not move and p.seat in others
            ]
            if sum(position.hands[seat].bit_count() for seat in others) == unseen and len(passes) >= 2:
                yield positions[0], position, set(layouts(position, others, passes))


def layouts(position, others, passes):
    pool = set(tiles_of(sum(position.hands[seat] for seat in others)))
    for first in combinations(pool, position.hands[others[0]].bit_count()):
        for second in combinations(pool - set(first), position.hands[others[1]].bit_count()):
            hands = dict(zip(others, map(mask_of, (first, second, pool - {*first, *second})), strict=True))
            if not any(hands[p.seat] & (SUITS[p.ends[0]] | SUITS[p.ends[1]]) for p in passes):
                yield tuple(hands.values())


def imagined(start: Position, position, samples, seed):
    turn = at_the_table(start, position.history, seed)
    hands = imagine(turn, ONE_LANE, samples).hidden
    return list(zip(*(hands[(turn.position + step) % 4].tolist() for step in (1, 2, 3)), strict=True))


def test_every_layout_that_fits_is_numbered_once():
    cases = list(late_positions(9))
    assert len(cases) >= 10
    for start, position, fitting in cases:
        assert sorted(imagined(start, position, 10_000, 1)) == sorted(fitting)


def test_sampled_layouts_are_uniform():
    start, position, fitting = next(case for case in late_positions(9) if 150 < len(case[2]) < 600)
    drawn = Counter(hands for seed in range(100) for hands in imagined(start, position, 150, seed))
    assert set(drawn) == fitting
    assert stats.chisquare(list(drawn.values())).pvalue > 0.01


@pytest.mark.parametrize("rules", [simdom.Rules(hand_size=6), simdom.Rules.preset("cuba")], ids=str)
def test_each_unseen_tile_is_imagined_asleep_as_often_as_it_should_be(rules):
    """Before the lead nothing is known, so a tile's chance of each place goes by that place's size."""
    deal = simdom.simulate(rules, "random", matches=1, seed=1, keep="moves").replay(0).deals[0]
    hidden = imagine(at_the_table(next(deal._positions(rules)), (), 1), ONE_LANE, 20_000).hidden[1:]
    unseen, sizes = int(hidden[:, 0].sum()), np.bitwise_count(hidden[:, 0]).astype(float)
    assert list(sizes) == [rules.hand_size] * 3 + [4 if rules.hand_size == 6 else 15]
    counts = np.array([(hidden >> tile.number & 1).sum(axis=1) for tile in tiles_of(unseen)])
    assert (counts.sum(axis=1) == 20_000).all()
    assert stats.chisquare(counts, 20_000 * sizes / sizes.sum(), axis=1).pvalue.min() > 1e-4


def test_the_chances_of_a_race_to_three_wins_are_binomial():
    """With [6-6] opening every deal and every tie broken, each deal is a fair coin."""
    chances = match_chances(simdom.Rules(scoring="wins", target=3, tie="blocker", next_opener="double_six"))
    right = [[stats.binom.sf(2 - ours, 5 - ours - theirs, 0.5) for theirs in range(3)] for ours in range(3)]
    assert chances[0, 0, 2, :3, :3] == pytest.approx(np.array(right), abs=1e-6)


@pytest.mark.parametrize(
    "rules",
    [
        *("mexico", "jamaica", "latin-match", "penalty", "dominican", "cuba", "pernambuco", "six-love"),
        slow(simdom.Rules.preset("quinientos").replace(target=250)),
        simdom.Rules(max_deals=3, min_entry=15),
    ],
    ids=str,
)
def test_the_table_forecasts_matches_played_in_full(rules):
    check = simdom.equity(rules, "heavy", matches=60_000, seed=1).check().query("n > 300")
    assert len(check) >= 3
    # The table's own sample of deals adds a little to the error.
    assert ((check.forecast - check.estimate).abs() < 3.5 * check.se + 0.003).all()


# What rollout plays for each aim is pinned, so it cannot change unnoticed.
@pytest.mark.parametrize("bot", ["omniscient", slow("rollout:samples=100")])
def test_aiming_at_the_match_gives_up_the_deal_if_need_be(bot):
    """Passes decide these one-deal matches, whoever wins the deal."""
    rules, pair = simdom.Rules(scoring="wins", target=1, pass_bonus=10), [bot, f"{bot}:aim=deal"]
    found = (
        simdom.tournament(pair, rules, matches=150 if bot == "omniscient" else 1000, seed=1, jobs=1)
        .table()
        .iloc[0]
    )
    assert found.low > 0.5 > found.deal_share


def test_the_equity_command(simdom_command):
    document = simdom_command("equity", "mexico", "--bots", "heavy", "--matches", 2000, "--json").json
    we, they = np.array(document["chances"]["we"]), np.array(document["chances"]["they"])
    assert we + they.T == pytest.approx(1, abs=2e-4)
    assert (np.diff(we, axis=0) > 0).all()
    assert "limit of 1,000" in simdom_command("equity", "--set", "target=5000").err
    assert "too slow" in simdom_command("equity", "--bots", "expert").err


def test_a_search_bot_is_revised_with_its_player(monkeypatch):
    def revisions():
        bots = (Searcher(8, "match", player) for player in ("tuned", "adept"))
        return [revision("rollout", bot.leans_on) for bot in bots]

    with_tuned, with_adept = revisions()
    monkeypatch.setattr(adept, "RECIPE", replace(adept.RECIPE, revision=adept.RECIPE.revision + 1))
    assert revisions() == [with_tuned, with_adept + 1]
