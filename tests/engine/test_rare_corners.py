"""What mixtures of rules hardly ever reach. Each test also shows that its corner occurred."""

from itertools import pairwise

import pytest

from simdom.rules import CHOICES, Rules
from tests import referee
from tests.engine.runs import (
    CHOOSY,
    HANDS,
    LINEUPS,
    NINE_BY_TEN,
    answers,
    check,
    likes_to_redeal,
    play,
    quick,
    some,
)

SIX_BY_FIVE = Rules(hand_size=5)
NINE_BY_SEVEN = Rules(tile_set="double_nine")
SPARSE = [pytest.param(SIX_BY_FIVE, id="double-six"), pytest.param(NINE_BY_SEVEN, id="double-nine")]

# Seeds whose first few hundred deals hold a corner. If the shuffle changes, search keep="deals" for others.
NO_DOUBLE_DEALT = {"double_six": 224, "double_nine": 2}
HOLDER_BLOCKS_AT_ONCE = {"double_six": 2, "double_nine": 8}


def lead_of(deal):
    return deal.log[0][1][0]


def running(played):
    """Each deal with the one after it in the same match."""
    return [(deal, following) for deal, following in pairwise(played) if following.number > 1]


def without_doubles(deals):
    return deals[["doubles0", "doubles1", "doubles2", "doubles3"]].sum(axis=1) == 0


@pytest.mark.parametrize("opening_double", CHOICES["opening_double"])
@pytest.mark.parametrize("tiles", SPARSE)
def test_the_opening_tile_is_the_first_double_awake(tiles, opening_double):
    rules = tiles.replace(opening_double=opening_double)
    firsts = play(rules, deals=20_000, keep="deals").deals.groupby("lead", observed=True).head(3)
    for row in referee.rows_of(firsts):
        hands = referee.hands_of(row)
        low, high = referee.opening_tile(rules, hands)
        assert row["lead"] == f"[{low}-{high}]"
        assert (low, high) in hands[row["opener"]]
    assert firsts["lead"].nunique() >= 6


@pytest.mark.parametrize("lead", CHOICES["lead"])
@pytest.mark.parametrize("opening_double", CHOICES["opening_double"])
@pytest.mark.parametrize("tiles", SPARSE)
def test_every_double_asleep(tiles, opening_double, lead):
    rules = tiles.replace(opening_double=opening_double, lead=lead, target=1)
    run = play(rules, seed=NO_DOUBLE_DEALT[rules.tile_set], matches=500)
    first = check(rules, run, only=some(run.deals, without_doubles(run.deals), 1))[0]
    assert not referee.doubles([lead_of(first)])


@pytest.mark.parametrize("tiles", SPARSE)
def test_every_double_asleep_when_the_lead_is_free(tiles):
    rules = tiles.replace(first_opener="rotate", lead="double", target=1)
    run = play(rules, seed=NO_DOUBLE_DEALT[rules.tile_set], matches=500)
    first = check(rules, run, only=some(run.deals, without_doubles(run.deals), 1))[0]
    assert not referee.doubles([lead_of(first)])


@pytest.mark.parametrize(("opening_pass", "paid"), [("by_lead", 100), ("flat", 100), ("partner_plays", 0)])
@pytest.mark.parametrize("tiles", SPARSE)
def test_a_lead_that_blocks_at_once(tiles, opening_pass, paid):
    rules = tiles.replace(opening_pass=opening_pass, opening_pass_bonus=100, target=1)
    rules = rules.replace(first_pass_bonus=10, pass_bonus=1, round_pass_bonus=1000)
    run = play(rules, seed=HOLDER_BLOCKS_AT_ONCE[rules.tile_set], matches=500)
    last_moves = run.moves.drop_duplicates(["match", "deal"], keep="last")
    first = check(rules, run, only=some(last_moves, last_moves["turn"] == 0, 1))[0]
    assert (first.ending, len(first.log)) == ("block", 1)
    assert first.result().bonus[first.opener % 2] == paid + 10 + 1


@pytest.mark.parametrize("opening_pass", CHOICES["opening_pass"])
def test_passes_on_each_kind_of_lead(opening_pass):
    rules = NINE_BY_SEVEN.replace(
        first_opener="draw", opening_pass=opening_pass, opening_pass_bonus=7, target=1
    )
    run = play(rules, matches=1500)
    passed = (run.moves["turn"] == 1) & run.moves["tile"].isna()
    played = check(rules, run, only=some(run.moves, passed, 120))
    double_and_partner_plays = {
        (len(set(lead_of(deal))) == 1, deal.log[2][1] is not None)
        for deal in played
        if len(deal.log) > 2 and deal.log[1][1] is None
    }
    assert len(double_and_partner_plays) == 4


@pytest.mark.parametrize("block_points", CHOICES["block_points"])
@pytest.mark.parametrize("tiles", SPARSE)
def test_a_block_with_two_different_ends(tiles, block_points):
    rules = tiles.replace(scoring="wins", block_points=block_points, block_bonus=3, double_blank=9, target=1)
    run = play(rules, matches=1000)
    played = check(rules, run, only=set(range(60)) | some(run.deals, run.deals["tied"], 3))
    assert {deal.ends[0] == deal.ends[1] for deal in played if deal.ending == "block"} == {True, False}
    assert any(deal.result().tied for deal in played)


@pytest.mark.parametrize("capicua_ends", CHOICES["capicua_ends"])
def test_a_capicua_is_multiplied(capicua_ends):
    rules = NINE_BY_TEN.replace(capicua_factor=3, capicua_ends=capicua_ends, milo_bonus=1, rounding="tenth")
    run = play(rules, deals=600)
    deals = run.deals[run.deals["ending"] == "out"]
    played = referee.check_tables(rules, None, deals, run.moves[run.moves["match"].isin(deals["match"])])
    assert sum(deal.capicua for deal in played) >= 5


@pytest.mark.parametrize(
    "rules",
    [
        Rules(redeal_suit=5, redeal_doubles=4),
        NINE_BY_TEN.replace(redeal_doubles=4),
        NINE_BY_TEN.replace(redeal_suit=5),
    ],
    ids=["either of seven", "doubles of ten", "suit of ten"],
)
def test_either_of_two_hands_may_call_a_redeal(rules):
    """A seed's first shuffle is the same with and without redeals, so what was thrown in can be seen."""
    standing = play(rules.replace(redeal_doubles=0, redeal_suit=0), deals=1200, keep="deals")
    first_shuffles = map(referee.hands_of, referee.rows_of(standing.deals[HANDS]))
    rules, wants = rules.replace(redeal="on_request"), answers(LINEUPS[3], likes_to_redeal)
    run = play(rules, quick(CHOOSY), deals=1200, keep="deals")
    asks = [
        tuple(wants(seat, hand) for seat, hand in enumerate(hands) if referee.may_redeal(rules, hand))
        for hands in first_shuffles
    ]
    assert list(run.deals["redeals"] > 0) == [any(asked) for asked in asks]
    assert {(False, False), (False, True), (True, False)} <= set(asks)


@pytest.mark.parametrize("block_points", ["winner", "both"])
@pytest.mark.parametrize("tie_carry", ["plus_one", "double", "multiply", "pips"])
def test_a_carry_over_several_deals(tie_carry, block_points):
    rules = NINE_BY_TEN.replace(
        block_winner="none", tie_carry=tie_carry, block_points=block_points, target=400
    )
    rules = rules.replace(
        rounding="nearest_ten", double_blank=13, capicua_factor=2, milo_bonus=7, pass_bonus=1
    )
    won = [deal for deal in check(rules, play(rules, matches=10)) if deal.ending == "out"]
    assert {0, 1, 2, 3} <= {deal.carry.deals for deal in won}


@pytest.mark.parametrize("tie_carry", ["plus_one", "double", "multiply", "pips"])
def test_a_carry_won_by_a_block(tie_carry):
    rules = SIX_BY_FIVE.replace(block_winner="individual", tie_carry=tie_carry, block_bonus=5, target=60)
    run = play(rules, matches=500)
    played = check(rules, run, only=some(run.deals, run.deals["tied"], 25))
    assert any(deal.carry.deals and "block_bonus" in deal.result().paid for deal in played)


def fell_short(deal):
    """The winners got nothing."""
    result = deal.result()
    return result.winner is not None and result.earned[result.winner] > result.points[result.winner]


def test_a_win_short_of_the_entry_uses_up_the_carry():
    rules = SIX_BY_FIVE.replace(
        block_winner="none", tie_carry="double", min_entry=30, pass_bonus=2, target=40
    )
    pairs = running(check(rules, play(rules, matches=40)))
    assert any(deal.carry.deals and fell_short(deal) and max(after.result().points) for deal, after in pairs)
    assert any(
        deal.result().earned[team] == 30 and not deal.scores[team] for deal, _ in pairs for team in (0, 1)
    )


def test_a_win_short_of_the_entry_wipes_a_streak():
    rules = Rules(streak=True, min_entry=20, target=60)
    pairs = running(check(rules, play(rules, matches=15)))
    assert any(fell_short(deal) and max(deal.scores) > max(after.scores) for deal, after in pairs)


@pytest.mark.parametrize("tie_carry", CHOICES["tie_carry"])
def test_one_all_play_two(tie_carry):
    rules = Rules.preset("six-love").replace(tie_carry=tie_carry, block_winner="none", target=4)
    pairs = running(check(rules, play(rules, matches=30)))
    wipes = [(max(deal.scores), after) for deal, after in pairs if max(deal.scores) > max(after.scores)]
    assert {(min(had, 2), after.ending) for had, after in wipes} == {
        (had, ending) for had in (1, 2) for ending in ("out", "block")
    }


def test_one_all_goes_by_the_score_before_the_deal():
    rules = Rules.preset("six-love").replace(opening_pass_bonus=1, opening_pass="flat", target=4)
    results = [(deal.scores, deal.result()) for deal in check(rules, play(rules, matches=40))]
    assert any(
        r.winner is not None and scores[1 - r.winner] == r.points[1 - r.winner] == 1 for scores, r in results
    )


@pytest.mark.parametrize("tiles", [Rules(), NINE_BY_TEN], ids=["double-six", "double-nine"])
def test_passes_stop_short_of_the_target(tiles):
    rules = tiles.replace(scoring="wins", target=9, pass_bonus_limit=True, first_opener="draw")
    rules = rules.replace(pass_bonus=1, first_pass_bonus=3, round_pass_bonus=4, opening_pass_bonus=2)
    played = check(rules, play(rules, matches=50))
    withheld = {field for deal in played for _, field, _ in deal.withheld}
    assert withheld >= {"pass_bonus", "round_pass_bonus", "opening_pass_bonus"}


def test_passes_may_reach_the_target_and_go_no_further():
    rules = Rules(scoring="wins", target=4, pass_bonus=2, pass_bonus_limit=True, pass_bonus_may_reach=True)
    played = check(rules, play(rules, matches=20))
    assert any(deal.withheld for deal in played)
    assert any(deal.scores[0] + deal.result().bonus[0] == rules.target for deal in played)


@pytest.mark.parametrize("tie", ["none", "against_blocker"])
def test_a_lost_block_multiplies_only_the_winners_points(tie):
    rules = Rules(block_points="both", tie=tie, lost_block_factor=3, lost_block_bonus=500, target=1)
    run = play(rules, matches=1000)
    played = check(rules, run, only=set(range(60)) | some(run.deals, run.deals["tied"], 3))
    lost = [deal.result() for deal in played if "lost_block_bonus" in deal.result().paid]
    assert {result.winner for result in lost} == {0, 1}
    assert any(result.tied for result in lost) == (tie == "against_blocker")


def test_a_first_pass_left_unpaid_is_used_up():
    rules = Rules(scoring="wins", target=9, pass_bonus_limit=True, first_pass_bonus=9, pass_bonus=1)
    played = check(rules, play(rules, matches=10))
    assert any(
        "first_pass_bonus" in [field for _, field, _ in deal.withheld] and "pass_bonus" in deal.result().paid
        for deal in played
    )


@pytest.mark.parametrize("streak", [False, True])
def test_the_clock_waits_for_the_scores_to_differ(streak):
    rules = Rules(scoring="wins", target=10, max_deals=4, streak=streak, draw_if_losers_reach=2)
    run = play(rules, matches=30)
    played = check(rules, run)
    assert any(deal.number > 4 and deal.scores[0] == deal.scores[1] for deal in played)
    assert run.matches["deals"].min() == 4
    assert run.matches["winner"].isna().any() != streak


def test_a_match_that_takes_over_a_used_lane_carries_nothing():
    """Under `both`, a deal that nobody won can end a match."""
    rules = SIX_BY_FIVE.replace(block_winner="none", block_points="both", tie_carry="pips", target=30)
    played = check(rules, play(rules, matches=20_000), only=range(0, 20_000, 199))
    assert sum(deal.ending == "block" for deal, following in pairwise(played) if following.number == 1) > 20
