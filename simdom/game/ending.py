"""Who wins a finished deal."""

from typing import NamedTuple

from simdom.compiled import count, inlined, pick, word
from simdom.game.codes import Codes, codes_of
from simdom.game.moves import Hands, has, seen_from, weigh
from simdom.tiles import DOUBLE_BLANK, Mask

BLOCK_WINNER, TIE = map(codes_of, ("block_winner", "tie"))

# As a winning side or team.
NOBODY = 2
# While a deal is judged, sides are counted from whoever laid the last tile.
_BLOCKERS, _OTHERS = 0, 1


class Verdict(NamedTuple):
    """As whoever laid the last tile sees it."""

    is_won: bool
    player: int  # how many seats on the winning player sits
    blocked: bool
    tied: bool
    blocker_lost: bool
    own_pips: int  # left to each team
    others_pips: int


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
def judge(rules: Codes, hands: Hands, last: int) -> Verdict:
    """`hands` start with the opener's, and the last tile was laid from position `last`."""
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
    player = word(side + pick(partner_is_lighter & (not named), 2, 0))
    own_pips, others_pips = word(own + partners), word(following + previous)
    return Verdict(side != NOBODY, player, blocked, tied, side == _OTHERS, own_pips, others_pips)
