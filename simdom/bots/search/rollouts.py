"""Plays each candidate move out to the end of the deal, in each imagined world."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simdom.bots.search.hidden_hands import Imagination, ImaginationWithClues, Worlds, blocks
from simdom.compiled import Record, each, lowest, tile_kernel
from simdom.engine.lanes import Words
from simdom.engine.policy import Policy, Turn
from simdom.engine.randomness import Purpose
from simdom.engine.scoring import SHEET, score_deal, standing_before
from simdom.engine.seating import Seating
from simdom.engine.table import Needs, Setting, Table
from simdom.engine.turn_loop import play_out
from simdom.engine.turns import take_turn
from simdom.game.codes import Codes
from simdom.game.points import Score
from simdom.solver.aims import Aim, worth
from simdom.tiles import MOST_MOVES, SEATS


class Trials(NamedTuple):
    """One for each world and candidate move."""

    worlds: Worlds
    options: NDArray[np.intp]  # the move's place in its lane's row of `candidate_moves`
    worth: Words  # a row for each aim, for team 0


def candidate_moves(table: Table) -> Words:
    """A row for each lane, ending in zeros. A tile for the right end is negated."""
    return _list_candidates(table.board, table.size)


def offer(table: Table, lanes: Words | slice, moves: Words | int) -> None:
    table.board.on_left[lanes], table.board.on_right[lanes] = np.maximum(moves, 0), np.maximum(-moves, 0)


def try_moves(turn: Turn, worlds: Worlds, moves: Words, player: Policy, aims: Sequence[Aim]) -> Trials:
    rows, options = np.nonzero(moves[worlds.lanes])
    tried = Trials(worlds.only(rows), options, np.empty((len(aims), len(rows)), np.int32))
    imagination = turn.table.workspace(ImaginationWithClues if player.needs == Needs.CLUES else Imagination)
    sheet = turn.table.workspace(_sheet)
    seating = Seating((player,) * SEATS)
    for block in blocks(len(rows)):
        part = tried.worlds.only(block)
        table = imagination.load(turn, part)
        table.draw(Purpose.IMAGINED_CHOICE, turn.number, table.choices)
        offer(table, slice(table.size), moves[part.lanes, options[block]])
        take_turn(table, turn.number)
        play_out(table, seating, turn.number + 1)
        score_deal(table, sheet)
        for aim, row in zip(aims, tried.worth, strict=True):
            _appraise(table.setting.codes, aim, table.board, sheet, row[block])
    return tried


def _sheet(setting: Setting) -> Record:
    return SHEET.new(setting.word)


@tile_kernel
def _list_candidates(board: Record, n: int) -> Words:
    moves = np.zeros((n, MOST_MOVES), board.on_left.dtype)
    for i in range(n):
        on_left, on_right = board.on_left[i], board.on_right[i]
        for k in range(MOST_MOVES):
            if on_left:
                moves[i, k], on_left = lowest(on_left), on_left ^ lowest(on_left)
            else:
                moves[i, k], on_right = -lowest(on_right), on_right ^ lowest(on_right)
    return moves


@tile_kernel
def _appraise(rules: Codes, aim: Aim, board: Record, sheet: Record, out: Words) -> None:
    for i in each(len(out)):
        points, bonus = (sheet.points[0, i], sheet.points[1, i]), (sheet.bonus[0, i], sheet.bonus[1, i])
        ending = sheet.winner[i], sheet.winning_seat[i], sheet.blocked[i] != 0, sheet.tied[i] != 0
        scored = Score(*ending, *points, *bonus, sheet.pips[i])
        out[i] = worth(rules, aim, standing_before(board, i), board.due[i], scored)
