import random

import dominoes
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import simdom
from simdom.bots.search.equity import match_chances
from simdom.solver.aims import match_aim
from simdom.solver.solver import Solver
from simdom.tiles import mask_of
from tests import peer, referee
from tests.deals.played import dealt
from tests.marks import slow
from tests.mixtures import mixtures


def started(rules, seed, tiles_laid, number=1):
    """A random deal, part played, as the referee's and as simdom's."""
    chance = random.Random(seed)
    hands = dealt(rules, chance)
    deal = referee.Deal(rules, hands, chance.randrange(4), number, first_pass_paid=number > 1)
    for _ in range(tiles_laid):
        if not deal.ending:
            deal.lay(chance.choice(deal.legal()))
    moves = [{"tile": move[0], "end": move[1]} for _, move in deal.log if move]
    return deal, simdom.Deal.from_dict(
        {"hands": hands, "opener": deal.opener, "moves": moves, "deal": number}
    )


def brute_force(deal):
    if deal.ending:
        return deal.result().points[0] - deal.result().points[1]
    return (min if deal.seat % 2 else max)(brute_force(deal.after(move)) for move in deal.legal())


@settings(
    max_examples=150, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
@given(mixtures(), st.integers(0, 2**32), st.integers(10, 17), st.integers(1, 3))
def test_it_agrees_with_brute_force_under_any_rules(rules, seed, tiles_left, number):
    deal, written = started(rules, seed, 4 * rules.hand_size - tiles_left, number)
    solution = simdom.solve(written, rules)
    assert solution.values == {move: brute_force(deal.after(move)) for move in deal.legal()}
    assert solution.value == brute_force(deal)
    for move in filter(None, solution.line):
        deal.lay(move)
    assert deal.ending
    assert brute_force(deal) == solution.value


@pytest.mark.parametrize("seed", [seed if 3 <= seed < 9 else slow(seed) for seed in range(12)])
def test_it_agrees_with_the_peers_alphabeta(seed):
    _, written = started(simdom.Rules(), seed, 6)
    game = peer.new_game(map(mask_of, written.hands), written.opener)
    for move in filter(None, written.moves):
        peer.play(game, move)
    assert simdom.solve(written, "fid").value == dominoes.search.alphabeta(game)[1]


def test_an_unwritten_lead_is_free_and_earns_its_bonus():
    rules = simdom.Rules(opening_pass_bonus=1000)
    for seed in range(40):
        deal, written = started(rules, seed, 0)
        forcing = [move for move in deal.legal() if deal.after(move).awards]
        if forcing:
            solution = simdom.solve(written, rules)
            assert len(solution.values) == 7
            assert set(solution.best_moves) <= set(forcing)
            assert abs(solution.value) > 800
            return
    pytest.fail("no lead forced a pass")


def test_two_omniscient_teams_reach_the_solvers_value():
    rules = simdom.Rules.preset("doscientos-chips").replace(first_opener="draw", capicua_bonus=30)
    run = simdom.simulate(rules, "omniscient:aim=points", deals=12, seed=1, keep="moves", jobs=1)
    for row in run.deals.itertuples():
        dealt = {**run.replay(row.match).deals[0].to_dict(), "moves": []}
        assert simdom.solve(dealt, rules).value == row.points0 - row.points1


@pytest.mark.parametrize("scores", [(0, 0), (92, 40), (70, 95)])
def test_aiming_at_the_match_takes_the_best_chance_from_that_score(scores):
    rules = simdom.Rules.preset("mexico").replace(pass_bonus=3)
    chances = match_chances(rules)

    def chance(deal):
        if not deal.ending:
            return (min if deal.seat % 2 else max)(chance(deal.after(move)) for move in deal.legal())
        result = deal.result()
        ours, theirs = (score + points for score, points in zip(scores, result.points, strict=True))
        if max(ours, theirs) >= 100 and ours != theirs:
            return float(ours > theirs)
        return chances[0, 0, result.winning_player % 2, min(ours, 100), min(theirs, 100)]

    for seed in range(15):
        deal, written = started(rules, seed, 12, number=2)
        position = written._position(rules)._replace(scores=scores)
        while not (position.legal or deal.ending):
            position = position.play(None)
        if not deal.ending:
            move, _ = Solver(match_aim(chances)).best_move(position)
            assert chance(deal.after(move)) == pytest.approx(chance(deal), abs=1e-5)
