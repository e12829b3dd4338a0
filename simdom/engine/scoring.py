"""The score sheet of a finished deal, in every lane. Unlike the board, it goes by seat and by team."""

from simdom.compiled import Record, each, inlined, pick, stage, unallocating_kernel, word
from simdom.compiled.blocks import SPAN_LANES, from_lane
from simdom.engine.lanes import Layout, Words
from simdom.engine.table import Table
from simdom.game.codes import Codes
from simdom.game.ending import NOBODY
from simdom.game.match import after_deal, match_state
from simdom.game.moves import has
from simdom.game.opening import next_due
from simdom.game.points import Finish, Standing, score
from simdom.tiles import SEATS

SHEET = Layout(
    hands=SEATS,  # as dealt
    first_hands=SEATS,  # before any redeal
    redeals=1,
    opening_tile=1,
    due=1,
    ceded=1,
    deal_bonus=1,
    winner=1,
    winning_seat=1,
    blocked=1,
    tied=1,
    points=2,  # bonuses included
    bonus=2,
    pips=1,  # left in all four hands
    scores=2,  # after the deal
    carry=2,
    next_due=1,
    match_state=1,
)


def score_deal(table: Table, sheet: Record) -> None:
    setting = table.setting
    _score_blocks(setting.codes, table.board, setting.deal_bonuses, table.hands, sheet, table.size)


@unallocating_kernel
def _score_blocks(
    rules: Codes, board: Record, by_deal: Words, hands: Words, sheet: Record, lanes: int
) -> None:
    for start in range(0, lanes, SPAN_LANES):
        own_board, own_sheet = from_lane(board, start), from_lane(sheet, start)
        n = min(lanes - start, SPAN_LANES)
        _score(rules, own_board, by_deal, from_lane(hands, start), own_sheet, n)
        _add_to_match(rules, own_board, own_sheet, n)


@inlined
def standing_before(board: Record, i: int) -> Standing:
    return Standing(
        board.scores[0, i], board.scores[1, i], board.deal[i], board.carry[0, i], board.carry[1, i]
    )


@stage
def _score(rules: Codes, board: Record, by_deal: Words, hands: Words, sheet: Record, n: int) -> None:
    if len(by_deal) > 1:  # a look-up in each lane is slow, and few rules need it
        for i in range(n):
            sheet.deal_bonus[i] = by_deal[min(board.deal[i], len(by_deal)) - 1]
    for i in each(n):
        held, opener = (hands[0, i], hands[1, i], hands[2, i], hands[3, i]), board.opener[i]
        earned0 = pick(has(opener, 1), board.earned[1, i], board.earned[0, i])
        earned1 = pick(has(opener, 1), board.earned[0, i], board.earned[1, i])
        last, tile = word(board.last_turn[i] & 3), board.last_tile[i]
        finish = Finish(held, opener, last, tile, board.left[i], board.right[i], earned0, earned1)
        scored = score(rules, finish, standing_before(board, i), sheet.deal_bonus[i])
        sheet.winner[i], sheet.winning_seat[i] = scored.winner, scored.player
        sheet.blocked[i], sheet.tied[i] = scored.blocked, scored.tied
        sheet.points[0, i], sheet.points[1, i] = scored.points0, scored.points1
        sheet.bonus[0, i], sheet.bonus[1, i] = scored.bonus0, scored.bonus1
        sheet.pips[i] = scored.pips


@stage
def _add_to_match(rules: Codes, board: Record, sheet: Record, n: int) -> None:
    for i in each(n):
        winner, points0, points1 = sheet.winner[i], sheet.points[0, i], sheet.points[1, i]
        after, wiped = after_deal(rules, standing_before(board, i), winner, points0, points1, sheet.pips[i])
        sheet.scores[0, i], sheet.scores[1, i] = after.score0, after.score1
        sheet.carry[0, i], sheet.carry[1, i] = after.unwon, after.carried
        sheet.match_state[i] = match_state(rules, after)
        sheet.next_due[i] = next_due(rules, board.due[i], winner != NOBODY, sheet.winning_seat[i], wiped)
