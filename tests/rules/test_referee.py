"""The referee itself, on positions whose answers follow from the rules by hand."""

import pytest

from simdom.rules import Rules
from tests.referee import Foul, play_deal, rounded


def blocked(hands, **fields):
    """Seat 0 leads [6-6], and nobody holds a six."""
    hands = [[(6, 6), *hands[0]], *hands[1:]]
    return play_deal(Rules(**fields), hands, 0, [((6, 6), None)]).result()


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
