"""The referee itself, on positions whose answers follow from the rules by hand."""

import pytest

from simdom.rules import Rules
from tests.referee import HOLDER, Carry, Foul, Match, calls_redeal, opening, opening_tile, play_deal, rounded


def blocked(hands, carry=(0, 0), scores=(0, 0), **fields):
    """Seat 0 leads [6-6], and nobody holds a six."""
    hands = [[(6, 6), *hands[0]], *hands[1:]]
    return play_deal(Rules(**fields), hands, 0, [((6, 6), None)], scores=scores, carry=Carry(*carry)).result()


def test_a_block_by_team_by_hand_and_by_duel():
    hands = [[(1, 2)], [(5, 5)], [(4, 5), (4, 4), (0, 3)], [(3, 4), (0, 5)]]
    team = blocked(hands)
    assert (team.pips, team.winner, team.winning_player, team.points) == ([3, 10, 20, 12], 1, 1, [0, 23])
    assert blocked(hands, block_winner="individual").points == [22, 0]
    assert blocked(hands, block_winner="duel", scoring="all").points == [45, 0]
    assert blocked(hands, block_winner="none", block_points="both").points == [22, 23]
    assert blocked(hands, pass_bonus=10, first_pass_bonus=20).bonus == [30, 0]


def test_partners_do_not_tie_with_each_other():
    five, other_five, nine, heavy = [(2, 3)], [(1, 4)], [(4, 5)], [(5, 5), (4, 4), (1, 2)]
    assert blocked([five, other_five, nine, heavy], block_winner="individual")[2:4] == (True, None)
    assert blocked([five, nine, other_five, heavy], block_winner="individual")[2:5] == (False, 0, 0)


def test_three_passes_are_not_a_block_and_a_lone_blank_is_not_out():
    rules = Rules(pass_bonus=1, round_pass_bonus=10, opening_pass_bonus=100, capicua_bonus=1000)
    deal = play_deal(rules, [[(0, 0)], [(1, 2)], [(3, 3)], [(6, 6), (5, 6)]], 3, [((6, 6), None)])
    assert deal.legal() == [((5, 6), 6)]
    result = deal.after(((5, 6), 6)).result()
    assert (result.ending, result.winner, result.points) == ("out", 1, [0, 6 + 2 + 10 + 100 + 1000])
    with pytest.raises(Foul, match="can still play"):
        deal.result()
    with pytest.raises(Foul, match="cannot lay"):
        deal.after(((5, 6), 5))


def test_rounding():
    assert [rounded(Rules(rounding="tenth"), pips) for pips in (3, 39, 0, 19)] == [1, 3, 0, 1]
    assert [rounded(Rules(rounding="down_to_ten"), pips) for pips in (39, 9)] == [30, 0]
    assert [rounded(Rules(rounding="nearest_ten"), pips) for pips in (34, 35)] == [30, 40]


def tiles(text):
    return [(int(word[0]), int(word[1])) for word in text.split()]


def hands_in(text):
    return [tiles(hand) for hand in text.split("/")]


def moves_in(text):
    """`46:6` is [4-6] laid against a six."""
    return [(*tiles(word), int(word[3]) if ":" in word else None) for word in text.split()]


def written(rules, hands, moves, opener=0, **state):
    return play_deal(rules, hands_in(hands), opener, moves_in(moves), **state)


def test_a_deal_with_four_asleep():
    result = written(
        Rules.preset("pernambuco"),
        "23 02 16 06 66 00 / 36 45 01 46 55 11 / 03 15 04 22 33 26 / 25 35 13 24 12 34",
        "66 46:6 04:4 02:0 36:6 33:3 35:3 23:2 45:5 03:3 24:4 06:0 26:6 12:2 16:1 22:2 25:2 55:5 15:5",
    ).result()
    assert (result.ending, result.last_player, result.points) == ("out", 2, [1, 0])


def test_a_cruzada():
    result = written(
        Rules.preset("brazil").replace(dominao_bonus=3),
        "33 04 14 34 44 25 35 / 22 23 06 36 46 56 66 / 00 11 12 13 24 05 16 / 01 02 03 15 45 55 26",
        "35 36:3 16:6 01:1 04:0 56:5 24:4 26:2 06:6 00:0 02:0 25:2 46:6 05:5 03:0 34:3 45:4 44:4 15:5 "
        "14:4 12:1 23:2 13:3 11:1",
    ).result()
    assert result.points == [4, 0]


@pytest.mark.parametrize(("opening_pass", "paid"), [("flat", 30), ("by_lead", 60), ("partner_plays", 30)])
def test_an_opening_pass_after_a_mixed_lead(opening_pass, paid):
    result = written(
        Rules.preset("dominican").replace(opening_pass_bonus=30, opening_pass=opening_pass),
        "01 02 14 05 15 16 26 / 33 34 44 45 55 46 66 / 00 11 13 24 25 35 06 / 12 22 03 23 04 36 56",
        "02 24:2 03:0 14:4 33:3 35:3 12:1 26:2 46:6 25:5 22:2 34:4 13:3 23:2 16:1 66:6 06:6 04:0 45:4 "
        "36:3 15:5 11:1 56:6",
    ).result()
    assert result.points == [paid, 24]


def test_a_block_that_pays_the_losers_pips_only():
    result = written(
        Rules(scoring="all", block_points="losers"),
        "01 13 23 24 25 06 46 / 02 33 15 45 55 36 66 / 12 22 03 04 34 35 26 / 00 11 14 44 05 16 56",
        "46 36:6 34:3 44:4 24:4 45:4 26:2 16:6 13:1 15:5 12:1 23:3 02:2 03:0 25:2 33:3 35:5",
    ).result()
    assert (result.ending, result.points) == ("block", [45, 0])


WON = hands_in("12 / 55 / 04 / 35")  # team 0 wins a block, with 7 pips against 18
LOST = hands_in("55 / 12 / 35 / 04")
TIED = hands_in("12 / 03 / 55 45 / 44 34 04")  # 22 each


def test_what_a_block_pays():
    assert blocked(WON, scoring="wins", block_points="losers").points == [18, 0]
    assert blocked(WON, scoring="wins", block_points="all", rounding="nearest_ten").points == [30, 0]
    assert blocked(WON, block_points="both", block_bonus=100).points == [118, 7]
    assert blocked(TIED, block_points="all", block_bonus=100).points == [0, 0]
    assert blocked(TIED, tie="against_blocker", block_bonus=100).points == [0, 122]


def test_what_a_lost_block_pays():
    """The blocker is in team 0."""
    fields = {"lost_block_factor": 3, "lost_block_bonus": 100}
    assert blocked(WON, **fields).points == [18, 0]
    assert blocked(LOST, block_bonus=1000, **fields).points == [0, 1154]
    assert blocked(LOST, block_points="both", **fields).points == [7, 154]
    assert blocked(LOST, rounding="down_to_ten", tie_carry="double", carry=(1, 0), **fields).points == [
        0,
        260,
    ]
    assert blocked(TIED, tie="against_blocker", **fields).points == [0, 166]
    assert blocked(TIED, block_points="both", **fields).points == [22, 22]


@pytest.mark.parametrize(
    ("tie_carry", "carried"), [("none", 20), ("plus_one", 23), ("double", 40), ("multiply", 80), ("pips", 90)]
)
def test_a_carry_acts_on_the_block_bonus_and_not_on_passes(tie_carry, carried):
    fields = {"tie_carry": tie_carry, "block_bonus": 2, "pass_bonus": 500}
    result = blocked(WON, carry=(3, 70), **fields)
    assert (result.points, result.bonus) == ([carried + 1000, 0], [1002, 0])
    assert blocked(LOST, carry=(3, 70), **fields).points == [1000, carried]
    assert blocked(WON, **fields).points == [1020, 0]


def test_a_capicua_multiplies_rounded_base_points_and_no_bonus():
    rules = Rules(capicua_factor=3, rounding="down_to_ten", capicua_bonus=1)
    deal = "66 56 / 12 / 33 / 44", "66 56:6"
    assert written(rules, *deal).result().points == [3 * 10 + 1, 0]
    assert written(rules.replace(capicua_ends="different"), *deal).result().points == [10, 0]


def test_the_entry_counts_bonuses_and_binds_only_a_team_on_nothing():
    assert blocked(WON, min_entry=20, pass_bonus=1).points == [20, 0]
    short = blocked(WON, min_entry=21, pass_bonus=1)
    assert (short.winner, short.points, short.bonus) == (0, [0, 0], [0, 0])
    assert blocked(WON, min_entry=21, scores=(1, 0)).points == [18, 0]
    assert blocked(LOST, min_entry=10, pass_bonus=1).points == [0, 18]


@pytest.mark.parametrize(("opening_pass", "paid"), [("by_lead", 2), ("flat", 1), ("partner_plays", 0)])
def test_a_mixed_lead_that_blocks_at_once(opening_pass, paid):
    rules = Rules(opening_pass_bonus=1, opening_pass=opening_pass, round_pass_bonus=10)
    result = written(rules, "56 12 / 44 / 03 / 34", "56").result()
    assert (result.ending, result.bonus) == ("block", [paid, 0])


@pytest.mark.parametrize(("score", "paid"), [(67, 32), (68, 30), (70, 2), (98, 0)])
def test_the_limit_on_passes_takes_each_tile_whole(score, paid):
    """The lead earns 9 + 1 + 20, and the next tile, which blocks, 1 + 1."""
    rules = Rules(first_pass_bonus=9, pass_bonus=1, round_pass_bonus=20, pass_bonus_limit=True)
    deal = written(rules, "66 56 00 / 12 / 33 / 44", "66 56:6", scores=(score, 0))
    assert deal.result().bonus == [paid, 0]


@pytest.mark.parametrize(
    ("hands", "highest_one_blank"),
    [
        ("00 11 / 22 / 88 / 89", "88 11 00"),
        ("00 / 33 / 55 / 56", "55 33 00"),
        ("00 / 12 / 34 / 56", "00 00 00"),
        ("78 / 09 / 12 / 34", "09 09 09"),
    ],
)
def test_the_opening_tile(hands, highest_one_blank):
    found = [opening_tile(Rules(opening_double=way), hands_in(hands)) for way in ("highest", "one", "blank")]
    assert found == tiles(highest_one_blank)


def test_only_a_free_lead_is_ceded():
    rules, hands = Rules(cede="free_leads"), hands_in("55 12 / 01 / 34 36 / 02")

    def wants_open(seat, hand):
        return seat == 2

    assert opening(rules, hands, 2, 0, True, wants_open) == (0, [(5, 5)])
    assert opening(rules, hands, 1, 0, False, wants_open) == (2, hands[2])


def test_a_double_is_one_tile_of_its_suit():
    assert not calls_redeal(Rules(redeal_suit=5), hands_in("33 03 13 36 45"))
    assert calls_redeal(Rules(redeal_suit=5), hands_in("33 03 13 36 35"))


def after(blocks, **fields):
    """The match after these deals, in each of which seat 0 blocks with its lead."""
    match = Match(Rules(**fields))
    for hands in blocks:
        assert not match.finished
        deal = match.next_deal([[(6, 6), *hands[0]], *hands[1:]], 0)
        deal.lay(((6, 6), None))
        match.count(deal, due=0)
    return match


def test_carried_pips_are_rounded_deal_by_deal_and_paid_once():
    assert after([TIED, TIED, WON], tie_carry="pips", rounding="nearest_ten").scores == [20 + 40 + 40, 0]
    assert after([TIED, WON, LOST], tie_carry="pips").scores == [18 + 44, 18]


def test_a_win_short_of_the_entry_uses_the_carry_and_wipes():
    short = after([TIED, WON], tie_carry="plus_one", min_entry=20)
    assert (short.scores, short.carry) == ([0, 0], (0, 0))
    wiped = after([TIED, WON, LOST], tie_carry="double", min_entry=20, streak=True)
    assert (wiped.scores, wiped.due) == ([0, 0], HOLDER)


def test_one_all_play_two():
    fields = {"scoring": "wins", "streak": True, "one_all": True, "tie_carry": "multiply"}
    assert after([WON, LOST, LOST], **fields).scores == [0, 2]
    assert after([WON, LOST, TIED, LOST], **fields).scores == [0, 3]
    assert after([WON, WON, LOST, LOST], **fields).scores == [0, 1]


def test_the_clock_waits_for_the_scores_to_differ():
    assert not after([WON, LOST, TIED], max_deals=2).finished
    assert after([WON, LOST, TIED, LOST], max_deals=2).winner == 1
    drawn = after([WON], max_deals=1, draw_if_losers_below=1)
    assert (drawn.finished, drawn.winner) == (True, None)
