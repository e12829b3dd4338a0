"""The turn loop: from any position to the end of the deal, in every lane at once."""

from typing import Any

import numpy as np

from simdom.compiled import Record, unallocating_kernel
from simdom.compiled.arguments import kind_of
from simdom.compiled.blocks import from_lane
from simdom.compiled.internals import address_of, call_at
from simdom.engine.lanes import Words, gather
from simdom.engine.policy import Follower, Turn
from simdom.engine.seating import Seating
from simdom.engine.stragglers import Aside, room_aside, set_aside
from simdom.engine.table import Needs, Table
from simdom.engine.turns import chores_at, play_turn, take_turn
from simdom.game.codes import Codes

# Once only one lane in this many is still playing, those few are set aside to finish.
_STRAGGLER_RATIO, _TOO_FEW_TO_MOVE = 8, 4096
_NEVER = 1 << 20

_ADDRESSES: dict[object, tuple[int, ...]] = {}


def play_out(table: Table, seating: Seating, turn: int) -> int:
    """Play from `turn`, whose candidates are on the board, and return the turn after the longest deal."""
    ratio, spare = (_STRAGGLER_RATIO, table.spare) if table.size > _TOO_FEW_TO_MOVE else (_NEVER, table)
    aside = room_aside(table, spare)
    if table.needs < Needs.HISTORY and (follower := seating.follower(table)):
        turn, playing = _follow_in_blocks(table, follower, aside, turn, ratio)
    else:
        playing = table.size
        while playing * ratio > table.size:
            seating.narrow(Turn(table, turn))
            turn, playing = turn + 1, take_turn(table, turn)
        if playing:
            set_aside(table.board, aside, 0, table.size, 0)
    if not playing:
        return turn
    spare.size, lanes = playing, aside[0][:playing]
    if table.needs == Needs.HISTORY:
        gather(table.history[:turn], lanes, spare.history)
    end = play_out(spare, seating, turn)
    spare.copy_ending(table, lanes, slice(turn, end))
    return end


def _follow_in_blocks(
    table: Table, follower: Follower, aside: Aside, turn: int, ratio: int
) -> tuple[int, int]:
    board, rules, tools = table.board, table.setting.codes, follower.tools
    key = follower.leads, follower.follows, kind_of(board), kind_of(tools)  # these fix every other type
    kernels = _ADDRESSES[key] = _ADDRESSES.get(key) or (
        address_of(follower.leads, board, table.asleep, 0, 0, 0, tools),
        address_of(follower.follows, board, table.asleep, 0, 0, 0, tools),
        address_of(play_turn, board, table.hidden, table.choices, rules, 0, 0, 0),
        address_of(set_aside, board, aside, 0, 0, 0),
    )
    state, chores = (board, table.hidden, table.choices), chores_at(table, follower.decides)
    return _play_blocks(rules, *state, kernels, tools, aside, chores, turn, table.size, follower.block, ratio)


@unallocating_kernel
def _play_blocks(
    rules: Codes, all_board: Record, all_hidden: Words, all_choices: Words, kernels: tuple[int, ...],
    tools: Any, aside: Aside, chores: int, first_turn: int, lanes: int, block: int, ratio: int,
) -> tuple[int, int]:  # fmt: skip
    """Play many turns in one block of lanes, while that is in the cache, and then in the next.

    All stop at the turn where the first block has stragglers. It returns that, and how many are set aside.
    """
    leads, follows, plays, sets_aside = kernels
    stop, end, stragglers, hand_size = _NEVER, first_turn, np.int64(0), np.int64(rules.hand_size)
    for start in range(0, lanes, block):
        board, hidden = from_lane(all_board, start), from_lane(all_hidden, start)
        choices, n = from_lane(all_choices, start), min(lanes - start, block)
        turn, playing = first_turn, n
        while playing and turn < stop:
            call_at(follows if turn else leads, (board, hidden[turn & 3], turn & 3, hand_size, n, tools))
            playing = call_at(plays, (board, hidden, choices, rules, chores, turn, n))
            turn += 1
            if start == 0 and 0 < playing * ratio < n:
                stop = turn
        if playing:
            stragglers = call_at(sets_aside, (all_board, aside, start, start + n, stragglers))
        end = max(end, turn)
    return end, stragglers  # type: ignore[return-value]
