"""The facts of a deal."""

from collections.abc import Callable
from functools import partial
from typing import Any

from simdom.compiled import Record
from simdom.engine.table import Needs, Table
from simdom.measures.facts import (
    COUNT,
    LEAD_IN_POINTS,
    POINTS,
    SHARE,
    TRUTH,
    Domain,
    Fact,
    Values,
    labelled,
)
from simdom.measures.scored_deals import ScoredDeals, tiles_in
from simdom.rules.model import Rules
from simdom.tiles import DOUBLE_BLANK, SEATS, TILES

POSITIONS = ("opener", "next", "partner", "previous")
ENDINGS = ("out", "block", "tied")


class DealFacts(ScoredDeals):
    def __init__(self, table: Table, sheet: Record) -> None:
        super().__init__(DEAL_FACTS, table, sheet)


def _fact(
    scale: Domain, meaning: str, work_out: Callable[[DealFacts], Any], needs: Needs = Needs.NOTHING
) -> Fact:
    return Fact("deals", scale, meaning, work_out, needs)


def _of_hand(position: int, work_out: Callable[[DealFacts, Values], Values], deal: DealFacts) -> Values:
    return work_out(deal, deal.dealt[position])


# Each of these is a fact for each position, as in `opener_pips` and `partner_pips`.
OF_EACH_HAND: dict[str, tuple[str, Callable[[DealFacts, Values], Values]]] = {
    "hand": ("the hand as dealt, as a mask with a bit for each tile's number", lambda deal, hands: hands),
    "pips": ("the pips painted on that hand", DealFacts.pips),
    "doubles": ("its doubles", DealFacts.doubles),
    "longest_suit": (
        "its tiles of the suit that it has most of",
        lambda deal, hands: deal.lengths(hands).max(axis=0),
    ),
    "suits": ("how many suits it has a tile of", lambda deal, hands: (deal.lengths(hands) > 0).sum(axis=0)),
}

# fmt: off
DEAL_FACTS = {
    "deal": _fact(COUNT, "its number in the match, from 1", lambda deal: deal.board("deal")),
    "unwon_before": _fact(
        COUNT, "the deals running that nobody won, just before it; 1 after a wipe at one all",
        lambda deal: deal.board("carry")[0]
    ),
    "redeals": _fact(COUNT, "how often it was shuffled again", lambda deal: deal.sheet("redeals")),
    "opener_seat": _fact(COUNT, "the seat that laid the lead", lambda deal: deal.board("opener")),
    "partner_opened": _fact(
        TRUTH, "the due player's partner laid it instead",
        lambda deal: deal.board("opener") != deal.sheet("due"),
    ),
    "opener_ahead": _fact(
        LEAD_IN_POINTS, "the opening team's score less the others', before the deal",
        lambda deal: deal.lead_of(deal["opener_seat"], deal.board("scores")),
    ),
    "team0_ahead": _fact(
        LEAD_IN_POINTS, "the same for team 0", lambda deal: deal.lead_of(0, deal.board("scores"))
    ),
    "last_player_ahead": _fact(
        LEAD_IN_POINTS, "the same for the team that laid the last tile",
        lambda deal: deal.lead_of(deal["last_player"], deal.board("scores")),
    ),

    **{
        f"{whose}_{name}": _fact(COUNT, meaning, partial(_of_hand, position, work_out))
        for name, (meaning, work_out) in OF_EACH_HAND.items()
        for position, whose in enumerate(POSITIONS)
    },
    "opening_tile_holder": _fact(
        labelled(*POSITIONS),
        "who held the opening tile, usually [6-6]: 0 for the opener, 1 for the next",
        lambda deal: (deal.dealt & deal.sheet("opening_tile") != 0).argmax(axis=0),
    ),
    "most_doubles": _fact(
        COUNT, "the most doubles in one hand", lambda deal: deal.doubles(deal.dealt).max(axis=0)
    ),
    "most_doubles_dealt": _fact(
        COUNT, "the same before any redeal", lambda deal: deal.doubles(deal.first_dealt).max(axis=0)
    ),

    "longest_suit_dealt": _fact(
        COUNT, "the most tiles of one suit in one hand, before any redeal",
        lambda deal: deal.lengths(deal.first_dealt).max(axis=(0, 1)),
    ),
    "lead": _fact(
        labelled(*map(str, TILES)), "the number of the tile led",
        lambda deal: tiles_in(deal.board("lead") - 1),
    ),
    "lead_is_double": _fact(
        TRUTH, "a double was led", lambda deal: deal.board("lead") & deal.tile_set.doubles
    ),
    "lead_pips": _fact(COUNT, "the pips on the lead", lambda deal: deal.pips(deal.board("lead"))),
    "lead_suit_held": _fact(
        COUNT, "the opener's tiles of the better-held of the lead's suits, the lead included",
        DealFacts.lead_suit_held,
    ),

    "turns": _fact(COUNT, "turns up to the last tile", lambda deal: deal.board("last_turn") + 1),
    "passes": _fact(
        COUNT, "those of them that were passes",
        lambda deal: deal["turns"] - SEATS * deal.hand_size + tiles_in(deal.left).sum(axis=0),
    ),
    "opening_pass": _fact(
        TRUTH, "the next player could not play on the lead",
        lambda deal: ~(deal.lengths(deal.board("lead")) * deal.lengths(deal.dealt[1])).any(axis=0),
    ),
    "round_passes": _fact(
        COUNT, "how often three players passed and the fourth played again",
        lambda deal: deal.paid_for_passes(Rules(round_pass_bonus=1)).sum(axis=0), Needs.HISTORY,
    ),
    "passes_reach_target": _fact(
        TRUTH, "its bonuses for passes, with no limit, would take a team to the target",
        DealFacts.passes_reach_target, Needs.HISTORY,
    ),
    "last_player": _fact(
        COUNT, "the seat that laid the last tile",
        lambda deal: (deal.board("opener") + deal.board("last_turn")) % SEATS,
    ),
    "ending": _fact(
        labelled(*ENDINGS), "0 for going out, 1 for an untied block, 2 for a tied one",
        lambda deal: deal.sheet("blocked") + deal.sheet("tied"),
    ),
    "blocked": _fact(TRUTH, "it ended in a block", lambda deal: deal.sheet("blocked")),
    "tied": _fact(TRUTH, "the block's count was equal, however settled", lambda deal: deal.sheet("tied")),
    "capicua": _fact(
        TRUTH, "it ended in a capicúa, as capicua_ends defines it, paid or not",
        lambda deal: deal.last_tile_is[0] & ~deal["blocked"],
    ),
    "chuchazo": _fact(
        TRUTH, "likewise, in a chuchazo", lambda deal: deal.last_tile_is[1] & ~deal["blocked"]
    ),

    "any_capicua": _fact(
        TRUTH, "a capicúa, whatever the ends were", lambda deal: deal.last_tile_is[2] & ~deal["blocked"]
    ),
    "any_chuchazo": _fact(TRUTH, "likewise, on [0-0]", lambda deal: deal.last_tile_is[3] & ~deal["blocked"]),
    "out_on_a_double": _fact(
        TRUTH, "somebody went out with a double",
        lambda deal: (deal.doubles(deal.board("last_tile")) > 0) & ~deal["blocked"],
    ),
    "equal_ends": _fact(TRUTH, "the ends were equal before the last tile", lambda deal: deal.last_tile_is[4]),
    "milo": _fact(
        TRUTH, "somebody went out and left them equal",
        lambda deal: (deal.board("left") == deal.board("right")) & ~deal["blocked"],
    ),
    "double_blank_left": _fact(
        TRUTH, "[0-0] was still in a hand at the end", lambda deal: (deal.left & DOUBLE_BLANK).any(axis=0)
    ),
    "opener_share": _fact(
        SHARE, "1 if the opening team won, ½ if nobody did, 0 if it lost",
        lambda deal: deal.share(deal.board("opener")),
    ),
    "team0_share": _fact(SHARE, "the same for team 0", lambda deal: deal.share(0)),
    "last_player_share": _fact(
        SHARE, "the same for the team that laid the last tile", lambda deal: deal.share(deal["last_player"])
    ),
    "most_doubles_share": _fact(
        SHARE, "the same for the team of the hand with most doubles; ½ if both teams have one",
        lambda deal: deal.share_with_most(deal.doubles(deal.sheet("hands"))),
    ),
    "most_doubles_dealt_share": _fact(
        SHARE, "the same, going by the hands before any redeal",
        lambda deal: deal.share_with_most(deal.doubles(deal.first_dealt)),
    ),
    "longest_suit_dealt_share": _fact(
        SHARE, "the same for the hand with the longest suit",
        lambda deal: deal.share_with_most(deal.lengths(deal.first_dealt).max(axis=0)),
    ),
    "double_blank_share": _fact(
        SHARE, "the same for the team that was dealt [0-0]; ½ if it is asleep",
        lambda deal: deal.share_with_most(deal.sheet("hands") & DOUBLE_BLANK),
    ),
    "points": _fact(POINTS, "both teams' points together", lambda deal: deal.sheet("points").sum(axis=0)),
    "bonus": _fact(POINTS, "the bonuses among them", lambda deal: deal.sheet("bonus").sum(axis=0)),
    "entry_points": _fact(
        POINTS, "the least that a team on 0 earned, before min_entry; 0 if none did", DealFacts.entry_points
    ),
    "opener_net": _fact(
        LEAD_IN_POINTS, "the opening team's points less the others'",
        lambda deal: deal.lead_of(deal["opener_seat"], deal.sheet("points")),
    ),
    "team0_net": _fact(
        LEAD_IN_POINTS, "the same for team 0", lambda deal: deal.lead_of(0, deal.sheet("points"))
    ),
}
# fmt: on
