"""The score sheet of a finished deal, in every lane. Unlike the board, it goes by seat and by team."""

from simdom.compiled import Record, kernel, pick
from simdom.engine.lanes import Words, layout
from simdom.engine.table import Table
from simdom.game.bonuses import out_bonus
from simdom.game.codes import Codes
from simdom.game.ending import NOBODY, settle
from simdom.game.match import is_wiped, match_state, next_score
from simdom.game.moves import has
from simdom.game.opening import next_due
from simdom.tiles import SEATS

SHEET = layout(
    hands=SEATS,  # as dealt
    first_hands=SEATS,  # before any redeal
    redeals=1,
    due=1,
    ceded=1,
    lead=1,
    winner=1,
    winning_seat=1,
    blocked=1,
    tied=1,
    points=2,  # bonuses included
    bonus=2,
    scores=2,  # after the deal
    next_due=1,
    match_state=1,
)


def score_deal(table: Table, sheet: Record) -> None:
    setting, board, n = table.setting, table.board, table.size
    _judge(setting.codes, board, table.hands, sheet, n)
    _add_bonuses(setting.codes, setting.deal_bonuses, board, sheet, table.flags, n)
    _add_to_match(setting.codes, board, sheet, n)


@kernel
def _judge(rules: Codes, board: Record, hands: Words, sheet: Record, n: int) -> None:
    for i in range(n):
        held = hands[0, i], hands[1, i], hands[2, i], hands[3, i]
        verdict = settle(rules, held, board.opener[i], board.last_turn[i] & 3)
        sheet.winner[i], sheet.winning_seat[i] = verdict.winner, verdict.player
        sheet.blocked[i], sheet.tied[i] = verdict.blocked, verdict.tied
        sheet.points[0, i], sheet.points[1, i] = verdict.base0, verdict.base1


@kernel
def _add_bonuses(rules: Codes, by_deal: Words, board: Record, sheet: Record, premium: Words, n: int) -> None:
    premium[:n] = 0
    if len(by_deal) > 1:  # a look-up in each lane is slow, and few rules need it
        for i in range(n):
            premium[i] = by_deal[min(board.deal[i], len(by_deal)) - 1]
    for i in range(n):
        for_out = premium[i] + out_bonus(rules, board.last_tile[i], board.left[i], board.right[i])
        for_out = pick(sheet.blocked[i] != 0, 0, for_out)
        for team in range(2):
            for_passes = pick(has(board.opener[i] ^ team, 1), board.earned[1, i], board.earned[0, i])
            sheet.bonus[team, i] = for_passes + pick(sheet.winner[i] == team, for_out, 0)
            sheet.points[team, i] += sheet.bonus[team, i]


@kernel
def _add_to_match(rules: Codes, board: Record, sheet: Record, n: int) -> None:
    for i in range(n):
        winner, before0, before1 = sheet.winner[i], board.scores[0, i], board.scores[1, i]
        wiped = is_wiped(rules, winner, before0, before1)
        score0 = next_score(before0, sheet.points[0, i], wiped)
        score1 = next_score(before1, sheet.points[1, i], wiped)
        sheet.scores[0, i], sheet.scores[1, i] = score0, score1
        sheet.match_state[i] = match_state(rules, score0, score1)
        sheet.next_due[i] = next_due(rules, board.due[i], winner != NOBODY, sheet.winning_seat[i], wiped)
