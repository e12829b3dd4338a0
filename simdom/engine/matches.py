"""Whole matches: deal after deal in every lane, and a new match for each lane that finishes one."""

from collections.abc import Callable, Sequence

import numpy as np

from simdom.compiled import Record, kernel, pick, stage, unallocating_kernel, word
from simdom.compiled.blocks import SPAN_LANES, from_lane, lane_at
from simdom.compiled.masks import MASK_LANES, list_within
from simdom.engine.dealing import Dealer
from simdom.engine.lanes import LANES, Layout, Words, scatter
from simdom.engine.scoring import SHEET, score_deal
from simdom.engine.seating import Seating
from simdom.engine.shuffle import shuffle
from simdom.engine.table import Needs, Setting, Table
from simdom.engine.tally import TALLIES, start_match, tally_deal
from simdom.engine.turn_loop import play_out
from simdom.game.match import MOST_DEALS, UNDECIDED
from simdom.rules.fields import has_redeals

# Called with the table and its score sheet each time that every lane has finished a deal.
Observer = Callable[[Table, Record], None]

_TALLY, _TALLY_ROWS = Layout(**dict.fromkeys(TALLIES, 1), is_over=1), len(TALLIES)


def play_matches(
    setting: Setting,
    seating: Seating,
    matches: int,
    *,
    most_deals: int = MOST_DEALS,
    observers: Sequence[Observer] = (),
    needs: Needs = Needs.NOTHING,
    in_order: bool = True,
) -> dict[str, Words]:
    """Play `matches` matches from the setting's first, and return each tally with a value for each match.

    Unless `in_order`, the matches stand in the order that they ended, which is quicker.
    """
    table = Table(setting, max(needs, seating.needs))
    dealer = Dealer(table, seating)
    sheet, tally = SHEET.new(setting.word), _TALLY.new()
    # The last row holds each match's slot. As with lanes, rows are not a power of 2 apart.
    finished = np.empty((_TALLY_ROWS + 1, matches | 16), np.int32)

    started = table.size = min(matches, LANES)
    table.board.slot[:started], table.board.deal[:started] = np.arange(started), 1
    while table.size:
        play_deal(dealer, sheet)
        for observe in observers:
            observe(table, sheet)
        records = table.board, sheet, tally, tally.rows, finished, table.flags
        started, gaps = _tally_blocks(*records, most_deals, matches, started, table.size)
        for rows in (tally.rows, table.rows) if gaps else ():
            _close_gaps(rows, table.flags[:gaps], table.size)
        table.size -= gaps
    if in_order and most_deals > 1:  # single deals end in order
        for row in np.split(finished[:-1], _TALLY_ROWS):
            scatter(row.copy(), finished[-1, :matches], row)
    return dict(zip(TALLIES, finished[:-1, :matches], strict=True))


def play_deal(dealer: Dealer, sheet: Record) -> None:
    table, n = dealer.table, dealer.table.size
    shuffle(table)
    if has_redeals(table.setting.rules):
        sheet.first_hands[:, :n] = table.hands[:, :n]
        dealer.redeal(sheet.redeals)
    play_dealt(dealer, sheet)


def play_dealt(dealer: Dealer, sheet: Record) -> None:
    """Play and score the deal, once any redeals are over."""
    table = dealer.table
    dealer.seat_opener(sheet)
    play_out(table, dealer.seating, 0)
    score_deal(table, sheet)


@unallocating_kernel
def _tally_blocks(
    board: Record, sheet: Record, tally: Record, tallies: Words, finished: Words, gaps: Words,
    most_deals: int, matches: int, started: int, lanes: int,
) -> tuple[int, int]:  # fmt: skip
    """File the matches that ended, and start others. Returns how many have started, and lanes in `gaps`."""
    emptied = 0
    for start in range(0, lanes, SPAN_LANES):
        own_tally, n = from_lane(tally, start), min(lanes - start, SPAN_LANES)
        _add_deal(from_lane(board, start), from_lane(sheet, start), own_tally, most_deals, n)
        listed = emptied
        for first in range(start, start + n, MASK_LANES):
            listed = list_within(tally.is_over, first, lanes, 0, -1, gaps, listed)
        ended, filed = gaps[emptied:listed], started - (lanes - emptied)
        _file_matches(tallies, ended, board.slot, from_lane(finished, filed))
        for lane in ended:
            if started < matches:
                board.slot[lane], board.deal[lane], board.first_pass_paid[lane] = started, 1, 0
                start_match(board, lane)
                started += 1
            else:
                gaps[emptied] = lane
                emptied += 1
    return started, emptied


@stage
def _add_deal(board: Record, sheet: Record, tally: Record, most_deals: int, n: int) -> None:
    """Tally the deal, flag the matches that it ended, and move the board on to the next deal."""
    for i in range(n):
        points, bonus = sheet.points[0, i] + sheet.points[1, i], sheet.bonus[0, i] + sheet.bonus[1, i]
        tally_deal(
            tally, i, board.deal[i] == 1, True, board.opener[i], sheet.winner[i],
            sheet.blocked[i], sheet.tied[i], pick(sheet.redeals[i] != 0, 1, 0), points, bonus,
        )  # fmt: skip
    for i in range(n):
        deal, state = board.deal[i], sheet.match_state[i]
        tally.deals[i], tally.state[i] = deal, state
        tally.score0[i] = board.scores[0, i] = sheet.scores[0, i]
        tally.score1[i] = board.scores[1, i] = sheet.scores[1, i]
        board.carry[0, i], board.carry[1, i] = sheet.carry[0, i], sheet.carry[1, i]
        board.deal[i], board.due[i] = deal + 1, sheet.next_due[i]
        tally.is_over[i] = (state != UNDECIDED) | (deal == word(most_deals))


@stage
def _file_matches(tallies: Words, lanes: Words, slots: Words, finished: Words) -> None:
    """Copy ended matches side by side: writing each to its own slot would miss the cache in every row."""
    for row in range(_TALLY_ROWS):
        for k in range(len(lanes)):
            finished[row, k] = tallies[row, lane_at(lanes, k)]
    for k in range(len(lanes)):
        finished[_TALLY_ROWS, k] = slots[lane_at(lanes, k)]


@kernel
def _close_gaps(rows: Words, gaps: Words, n: int) -> None:
    """With no match left to start, the last lanes move into the emptied ones."""
    for row in range(len(rows)):
        for k in range(len(gaps)):
            rows[row, gaps[-1 - k]] = rows[row, n - 1 - k]
