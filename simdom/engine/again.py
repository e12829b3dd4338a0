"""The deals on a table, scored under other rules that would have laid the same tiles."""

from copy import copy
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simdom.compiled import Record
from simdom.engine.history import PASS, offer_logged
from simdom.engine.scoring import score_deal
from simdom.engine.table import Needs, Table
from simdom.engine.turns import take_turn
from simdom.rules.model import Rules
from simdom.tiles import SEATS


def score_again(table: Table, sheet: Record, rules: Rules) -> Table:
    """Rescore onto `sheet`, keeping what passes earned. Returns the same table, under these rules."""
    table = copy(table)
    table.setting, sheet.deal_bonus[: table.size] = replace(table.setting, rules=rules), 0
    score_deal(table, sheet)
    return table


def lay_again(table: Table, sheet: Record, rules: Rules, first_pass_paid: NDArray[Any]) -> Table:
    """Another table, on which the logged tiles were laid, with passes paid by these rules."""
    again, n = table.kept(lay_again, lambda: Table(table.setting, Needs.NOTHING)), table.size
    again.setting, again.size, again.history = replace(table.setting, rules=rules), n, table.history
    again.rows[:, :n], again.asleep[:n] = table.rows[: len(again.rows), :n], table.asleep[:n]
    board, last_turns = again.board, table.board.last_turn[:n]
    seats = (board.opener[:n] + np.arange(SEATS)[:, None]) % SEATS
    again.hands[:, :n] = np.take_along_axis(sheet.hands[:, :n], seats, 0)
    board.left[:n] = board.right[:n] = board.earned[:, :n] = 0
    board.unplayed[:n], board.first_pass_paid[:n] = table.setting.tile_set.all_tiles, first_pass_paid
    for turn in range(last_turns.max() + 1):
        offer_logged(board, np.where(turn <= last_turns, table.history[turn, :n], np.uint8(PASS)), n)
        take_turn(again, turn)
    return again
