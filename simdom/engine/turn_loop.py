"""The turn loop: from any position after the lead to the end of the deal, in every lane at once."""

from collections.abc import Callable
from functools import cache
from typing import Any

from simdom.compiled import Record, tile_kernel
from simdom.compiled.blocks import from_lane
from simdom.engine.history import update_record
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


def play_out(table: Table, seating: Seating, turn: int, in_blocks: bool = False) -> int:
    """Play from `turn`, whose candidates are on the board, and return the turn after the longest deal.

    `in_blocks` plays the same tiles faster where the bots allow, but has a kernel of its own to compile.
    """
    may_move = table.size > _TOO_FEW_TO_MOVE
    if in_blocks and table.needs <= Needs.RECORD and (follower := seating.follower(table)):
        turn, playing = _in_blocks(table, follower, turn, _STRAGGLER_RATIO_IN_BLOCKS if may_move else _NEVER)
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
    end = play_out(table.spare, seating, turn, in_blocks)
    table.spare.copy_ending(table, lanes, slice(turn, end))
    return end


def _in_blocks(table: Table, follower: Follower, turn: int, ratio: int) -> tuple[int, int]:
    setting, play = table.setting, _block_player(follower.kernel)
    state = table.board, table.hidden, table.choices
    upkeep = setting.pays_for_passes, table.needs == Needs.RECORD
    return play(setting.codes, *state, follower.tools, *upkeep, turn, table.size, follower.block, ratio)


@cache
def _block_player(follow: Callable[..., None]) -> Callable[..., tuple[int, int]]:
    """A kernel that plays many turns in one block of lanes, while that is in the cache, and then the next.

    All stop at the turn where the first block has stragglers. It returns that, and how many lanes play on.
    """

    def play(
        rules: Codes, all_board: Record, all_hidden: Words, all_choices: Words, tools: Any,
        pays_for_passes: bool, keeps_record: bool, first_turn: int, lanes: int, block: int, ratio: int,
    ) -> tuple[int, int]:  # fmt: skip
        stop, end, left_playing = _NEVER, first_turn, 0
        for start in range(0, lanes, block):
            board, hidden = from_lane(all_board, start), from_lane(all_hidden, start)
            choices, n = from_lane(all_choices, start), min(lanes - start, block)
            turn, playing = first_turn, n
            while playing and turn < stop:
                follow(board, hidden[turn & 3], turn & 3, rules.hand_size, n, tools)
                playing = step(board, hidden, choices, turn, n)
                if pays_for_passes:
                    pay_for_passes(rules, board, hidden, turn, n)
                if keeps_record:
                    update_record(board, turn, n)
                turn += 1
                if start == 0 and 0 < playing * ratio < n:
                    stop = turn
            end, left_playing = max(end, turn), left_playing + playing
        return end, left_playing

    play.__qualname__ = f"play_{follow.__qualname__}"  # the cache knows a kernel by its name
    return tile_kernel(play)


@tile_kernel
def _flag_playing(board: Record, asleep: Words, flags: Words, n: int) -> None:
    for i in range(n):
        flags[i] = has(board.unplayed[i] & ~asleep[i], board.left[i] | board.right[i])
