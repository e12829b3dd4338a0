"""Who wins a finished deal, and its base points."""

from typing import NamedTuple

from simdom.compiled import count, inlined, pick, word
from simdom.game.codes import BLOCK_POINTS, BLOCK_WINNER, ROUNDING, SCORING, TIE, Codes
from simdom.game.moves import Hands, has, seen_from, weigh
from simdom.tiles import DOUBLE_BLANK, Mask

# As a winning side or team.
NOBODY = 2
# While a deal is judged, sides are counted from whoever laid the last tile.
_BLOCKERS, _OTHERS = 0, 1


class Verdict(NamedTuple):
    """By side and position from `judge`; by team and seat from `settle`."""

    winner: int  # or NOBODY
    player: int  # the winning player
    blocked: bool
    tied: bool
    base0: int
    base1: int


@inlined
def pips_left(rules: Codes, hand: Mask) -> int:
    return weigh(hand) + pick(has(hand, DOUBLE_BLANK), rules.double_blank, 0)


@inlined
def compared(rules: Codes, own: int, partners: int) -> int:
    """The pips that stand for a team in a block. `own` are the blocker's, or the next seat's."""
    one_hand = pick((rules.block_winner == BLOCK_WINNER.individual) & (partners < own), partners, own)
    return pick(rules.block_winner == BLOCK_WINNER.team, own + partners, one_hand)


@inlined
def _tie_winner(rules: Codes, hands: Hands, blocker: int) -> int:
    ours, theirs = count(hands[0] | hands[2]), count(hands[1] | hands[3])
    more_tiles = pick(ours > theirs, _BLOCKERS, pick(theirs > ours, _OTHERS, NOBODY))
    side = pick(rules.tie == TIE.opener, blocker & 1, NOBODY)
    side = pick(rules.tie == TIE.more_tiles, more_tiles, side)
    side = pick(rules.tie == TIE.blocker, _BLOCKERS, side)
    return pick(rules.tie == TIE.against_blocker, _OTHERS, side)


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
    both_score = blocked & (rules.block_points == BLOCK_POINTS.both)
    all_count = (rules.scoring == SCORING.all) & (not both_score)
    from_pips = rounded(rules, other_pips + pick(all_count, own_pips, 0))
    for_winning = pick(rules.scoring == SCORING.wins, 1, from_pips)
    return pick(both_score, from_pips, pick(won, for_winning, 0))


@inlined
def judge(rules: Codes, hands: Hands, last: int) -> Verdict:
    """Settle a deal whose last tile was laid from position `last`."""
    hands = seen_from(hands, last)
    own, following = pips_left(rules, hands[0]), pips_left(rules, hands[1])
    partners, previous = pips_left(rules, hands[2]), pips_left(rules, hands[3])
    ours, theirs = compared(rules, own, partners), compared(rules, following, previous)

    blocked, counted = hands[0] != 0, rules.block_winner != BLOCK_WINNER.none
    tied = blocked & counted & (ours == theirs)
    lighter = pick(tied, _tie_winner(rules, hands, last), pick(ours < theirs, _BLOCKERS, _OTHERS))
    side = pick(blocked, pick(counted, lighter, NOBODY), _BLOCKERS)

    named = (not blocked) | (rules.block_winner == BLOCK_WINNER.duel) | (tied & (rules.tie == TIE.blocker))
    partner_is_lighter = pick(side == _BLOCKERS, own - partners, following - previous) > 0
    player = (last + side + pick(partner_is_lighter & (not named), 2, 0)) & 3

    winner = pick(side == NOBODY, NOBODY, player & 1)
    pips0 = pick(has(last, 1), following + previous, own + partners)
    pips1 = pick(has(last, 1), own + partners, following + previous)
    base0 = base_points(rules, winner == 0, blocked, pips0, pips1)
    base1 = base_points(rules, winner == 1, blocked, pips1, pips0)
    return Verdict(winner, player, blocked, tied, base0, base1)


@inlined
def settle(rules: Codes, hands: Hands, opener: int, last: int) -> Verdict:
    """`judge`, in the table's terms. The hands start with that of the seat `opener`."""
    verdict = judge(rules, hands, last)
    seat, swapped = word((opener + verdict.player) & 3), has(opener, 1)
    base0, base1 = pick(swapped, verdict.base1, verdict.base0), pick(swapped, verdict.base0, verdict.base1)
    winner = pick(verdict.winner == NOBODY, NOBODY, seat & 1)
    return Verdict(winner, seat, verdict.blocked, verdict.tied, base0, base1)
