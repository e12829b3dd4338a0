"""What a finished deal scores. The engine, the solver and written deals all put it together here."""

from typing import NamedTuple

from simdom.compiled import inlined, pick, word
from simdom.game.bonuses import is_capicua, out_bonus
from simdom.game.codes import Codes, codes_of
from simdom.game.ending import NOBODY, judge
from simdom.game.moves import Hands, exposed, has
from simdom.tiles import Mask

SCORING, BLOCK_POINTS, ROUNDING, TIE_CARRY = map(
    codes_of, ("scoring", "block_points", "rounding", "tie_carry")
)


class Standing(NamedTuple):
    """The match before a deal."""

    score0: int
    score1: int
    deal: int  # from 1
    unwon: int  # deals running that nobody won
    carried: int  # the pips left in them


class Finish(NamedTuple):
    """How a deal stood after its last tile."""

    hands: Hands  # starting with the opener's
    opener: int
    last: int  # the position that laid the last tile
    tile: Mask
    made: Mask  # the end that it left open
    kept: Mask
    earned0: int  # pass bonuses, by team
    earned1: int


class Score(NamedTuple):
    """By team and seat. Points include bonuses."""

    winner: int  # or NOBODY
    player: int  # the winning player
    blocked: bool
    tied: bool
    points0: int
    points1: int
    bonus0: int
    bonus1: int
    pips: int  # left in all four hands


@inlined
def _tens(points: int) -> int:
    """`points // 10` without a division, which has no vector instruction. Exact below 16,389."""
    return word(points * 6554) >> 16


@inlined
def rounded(rules: Codes, pips: int) -> int:
    tens = _tens(pips + pick(rules.rounding == ROUNDING.nearest_ten, 5, 0))
    tenth = pick((tens == 0) & (pips != 0), 1, tens)
    points = pick(rules.rounding == ROUNDING.tenth, tenth, tens * 10)
    return pick(rules.rounding == ROUNDING.none, pips, points)


@inlined
def base_points(rules: Codes, won: bool, blocked: bool, own_pips: int, other_pips: int) -> int:
    by_block = blocked & (rules.block_points != BLOCK_POINTS.winner)
    all_count = (by_block & (rules.block_points == BLOCK_POINTS.all)) | (
        (not by_block) & (rules.scoring == SCORING.all)
    )
    from_pips = rounded(rules, other_pips + pick(all_count, own_pips, 0))
    points = pick((rules.scoring == SCORING.wins) & (not by_block), 1, from_pips)
    return pick(won | (blocked & (rules.block_points == BLOCK_POINTS.both)), points, 0)


@inlined
def _with_carry(rules: Codes, before: Standing, points: int) -> int:
    """What the winners get after deals that nobody won."""
    twice = pick((rules.tie_carry == TIE_CARRY.double) & (before.unwon != 0), 1, 0)
    times_more = pick(rules.tie_carry == TIE_CARRY.multiply, before.unwon, twice)
    plus = pick(rules.tie_carry == TIE_CARRY.pips, before.carried, 0)
    return points + times_more * points + pick(rules.tie_carry == TIE_CARRY.plus_one, before.unwon, plus)


@inlined
def team_points(rules: Codes, before: Standing, team: int, won: bool, for_deal: int, for_passes: int) -> int:
    """The carry comes before the bonuses for passes, and `min_entry` after them."""
    points = word(pick(won, _with_carry(rules, before, for_deal), for_deal) + for_passes)
    is_out = pick(team == 0, before.score0, before.score1) == 0
    return pick(is_out & (points < rules.min_entry), 0, points)


@inlined
def score(rules: Codes, finish: Finish, before: Standing, deal_bonus: int) -> Score:
    verdict = judge(rules, finish.hands, finish.last)
    seat, blocked = word((finish.opener + finish.last + verdict.player) & 3), verdict.blocked
    winner = pick(verdict.is_won, seat & 1, NOBODY)
    team1_closed = has(finish.opener + finish.last, 1)
    pips0 = pick(team1_closed, verdict.others_pips, verdict.own_pips)
    pips1 = pick(team1_closed, verdict.own_pips, verdict.others_pips)

    capicua = (not blocked) & is_capicua(rules, finish.tile, exposed(finish.tile, finish.made), finish.kept)
    factor = pick(capicua, rules.capicua_factor, pick(verdict.blocker_lost, rules.lost_block_factor, 1))
    for_block = rules.block_bonus + pick(verdict.blocker_lost, rules.lost_block_bonus, 0)
    prize = pick(blocked, for_block, deal_bonus + out_bonus(rules, finish.tile, finish.made, finish.kept))
    prize0, prize1 = pick(winner == 0, prize, 0), pick(winner == 1, prize, 0)
    for_deal0 = base_points(rules, winner == 0, blocked, pips0, pips1) * pick(winner == 0, factor, 1) + prize0
    for_deal1 = base_points(rules, winner == 1, blocked, pips1, pips0) * pick(winner == 1, factor, 1) + prize1

    points0 = team_points(rules, before, 0, winner == 0, for_deal0, finish.earned0)
    points1 = team_points(rules, before, 1, winner == 1, for_deal1, finish.earned1)
    bonus0, bonus1 = (
        pick(points0 == 0, 0, prize0 + finish.earned0),
        pick(points1 == 0, 0, prize1 + finish.earned1),
    )
    return Score(winner, seat, blocked, verdict.tied, points0, points1, bonus0, bonus1, word(pips0 + pips1))
