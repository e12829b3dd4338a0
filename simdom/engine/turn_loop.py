"""The turn loop: from any position after the lead to the end of the deal, in every lane at once."""

from typing import Any

import numpy as np

from simdom.compiled import Record, tile_kernel
from simdom.compiled.addresses import address_of, call_at
from simdom.compiled.blocks import from_lane
from simdom.engine.history import update_clues, update_record
from simdom.engine.lanes import Words, flagged
from simdom.engine.policy import Follower, Turn
from simdom.engine.seating import Seating
from simdom.engine.table import Needs, Table
from simdom.engine.turns import pay_for_passes, step, take_turn
from simdom.game.codes import Codes
from simdom.game.moves import has

# Once only one lane in this many is still playing, those few are moved together to finish.
_STRAGGLER_RATIO, _STRAGGLER_RATIO_IN_BLOCKS = 6, 16
_TOO_FEW_TO_MOVE = 1024
_NEVER = 1 << 20
_RECORD, _CLUES = int(Needs.RECORD), int(Needs.CLUES)


def play_out(table: Table, seating: Seating, turn: int) -> int:
    """Play from `turn`, whose candidates are on the board, and return the turn after the longest deal."""
    may_move = table.size > _TOO_FEW_TO_MOVE
    if table.needs < Needs.HISTORY and (follower := seating.follower(table)):
        ratio = _STRAGGLER_RATIO_IN_BLOCKS if may_move else _NEVER
        turn, playing = _follow_in_blocks(table, follower, turn, ratio)
    else:
        playing, few = table.size, table.size // _STRAGGLER_RATIO if may_move else 0
        while playing > few:
            seating.narrow(Turn(table, turn))
            turn, playing = turn + 1, take_turn(table, turn)
    if not playing:
        return turn
    _flag_playing(table.board, table.asleep, table.flags, table.size)
    lanes = flagged(table.flags, table.size)
    table.spare.copy_all(table, lanes, turn)
    end = play_out(table.spare, seating, turn)
    table.spare.copy_ending(table, lanes, slice(turn, end))
    return end


def _follow_in_blocks(table: Table, follower: Follower, turn: int, ratio: int) -> tuple[int, int]:
    kernel, tools, block = follower
    setting, address = table.setting, address_of(kernel, table.board, table.asleep, 0, 0, 0, tools)
    state, upkeep = (table.board, table.hidden, table.choices), (setting.pays_for_passes, int(table.needs))
    return _play_blocks(setting.codes, *state, address, tools, *upkeep, turn, table.size, block, ratio)


@tile_kernel
def _play_blocks(
    rules: Codes, all_board: Record, all_hidden: Words, all_choices: Words, follower: int, tools: Any,
    pays_for_passes: bool, needs: int, first_turn: int, lanes: int, block: int, ratio: int,
) -> tuple[int, int]:  # fmt: skip
    """Play many turns in one block of lanes, while that is in the cache, and then in the next.

    All stop at the turn where the first block has stragglers. It returns that, and how many lanes play on.
    """
    stop, end, left_playing, hand_size = _NEVER, first_turn, 0, np.int64(rules.hand_size)
    for start in range(0, lanes, block):
        board, hidden = from_lane(all_board, start), from_lane(all_hidden, start)
        choices, n = from_lane(all_choices, start), min(lanes - start, block)
        turn, playing = first_turn, n
        while playing and turn < stop:
            call_at(follower, (board, hidden[turn & 3], turn & 3, hand_size, n, tools))
            playing = step(board, hidden, choices, turn, n)
            if pays_for_passes:
                pay_for_passes(rules, board, hidden, turn, n)
            if needs >= _RECORD:
                update_record(board, turn, n)
            if needs >= _CLUES:
                update_clues(board, turn, n)
            turn += 1
            if start == 0 and 0 < playing * ratio < n:
                stop = turn
        end, left_playing = max(end, turn), left_playing + playing
    return end, left_playing


@tile_kernel
def _flag_playing(board: Record, asleep: Words, flags: Words, n: int) -> None:
    for i in range(n):
        flags[i] = has(board.unplayed[i] & ~asleep[i], board.left[i] | board.right[i])
