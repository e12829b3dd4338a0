"""Bonuses for going out, and for making others pass."""

from simdom.compiled import inlined, pick, word
from simdom.game.codes import Codes, codes_of
from simdom.game.moves import Hands, exposed, has
from simdom.rules.model import Rules
from simdom.tiles import DOUBLE_BLANK, DOUBLES, Mask

CAPICUA_ENDS, CHUCHAZO_ENDS, OPENING_PASS = map(codes_of, ("capicua_ends", "chuchazo_ends", "opening_pass"))


def deal_bonus(rules: Rules, deal: int) -> int:
    """What going out in deal number `deal` (from 1) pays."""
    return rules.deal_bonuses[deal - 1] if deal <= len(rules.deal_bonuses) else 0


@inlined
def is_capicua(rules: Codes, tile: Mask, covered: Mask, kept: Mask) -> bool:
    """A non-double that fitted either end."""
    ends_count = (rules.capicua_ends == CAPICUA_ENDS.any) | (covered != kept)
    return (not has(tile, DOUBLES)) & has(tile, kept) & ends_count


@inlined
def is_chuchazo(rules: Codes, tile: Mask, covered: Mask, kept: Mask) -> bool:
    """Going out on [0-0]."""
    return (tile == DOUBLE_BLANK) & ((rules.chuchazo_ends == CHUCHAZO_ENDS.any) | (covered != kept))


@inlined
def out_bonus(rules: Codes, tile: Mask, made: Mask, kept: Mask) -> int:
    """What going out on `tile` pays, given the ends after it. The deal's own bonus comes on top."""
    covered = exposed(tile, made)
    for_double = pick(covered == kept, rules.dominao_bonus, rules.double_bonus)
    return (
        pick(is_capicua(rules, tile, covered, kept), rules.capicua_bonus, 0)
        + pick(is_chuchazo(rules, tile, covered, kept), rules.chuchazo_bonus, 0)
        + pick(has(tile, DOUBLES), for_double, 0)
        + pick(made == kept, rules.milo_bonus, 0)
    )


@inlined
def _for_the_opening_pass(rules: Codes, lead: Mask, partner_can_play: bool) -> int:
    twice = (rules.opening_pass == OPENING_PASS.by_lead) & (not has(lead, DOUBLES))
    never = (rules.opening_pass == OPENING_PASS.partner_plays) & (not partner_can_play)
    return pick(never, 0, rules.opening_pass_bonus + pick(twice, rules.opening_pass_bonus, 0))


@inlined
def pass_bonus(
    rules: Codes, hands: Hands, tile: Mask, ends: Mask, is_lead: bool, first_paid: int, score: int
) -> tuple[int, int]:
    """What the passes that follow `tile` pay, and whether the match's first pass is paid after them.

    Passes are forced, so they are known as soon as the tile is down. `hands` start with its player's,
    whose team has `score`, with what passes have paid it in this deal.
    """
    next_passes = (hands[0] != 0) & (not has(hands[1], ends))
    all_pass = next_passes & (not has(hands[2] | hands[3], ends))
    is_first = (first_paid == 0) & (rules.first_pass_bonus != 0)
    points = (
        pick(next_passes, pick(is_first, rules.first_pass_bonus, rules.pass_bonus), 0)
        + pick(all_pass, rules.pass_bonus, 0)
        + pick(all_pass & has(hands[0], ends), rules.round_pass_bonus, 0)
        + pick(next_passes & is_lead, _for_the_opening_pass(rules, tile, has(hands[2], ends)), 0)
    )
    too_much = word(rules.target + rules.pass_bonus_may_reach)
    is_unpaid = (rules.pass_bonus_limit != 0) & (word(score + points) >= too_much)
    return pick(is_unpaid, 0, points), pick(next_passes, 1, first_paid)
