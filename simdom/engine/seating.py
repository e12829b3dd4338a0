"""Puts each decision to the policy in that seat."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from simdom.compiled import Record, count, each, inlined, pick, tile_kernel, word
from simdom.engine.lanes import Words, flagged, gather, scatter
from simdom.engine.policy import Follower, OpeningQuestion, Policy, Turn
from simdom.engine.table import Table
from simdom.game.moves import has

Asker = Callable[[Policy, OpeningQuestion], NDArray[np.bool_]]


class Seating:
    def __init__(self, policies: Sequence[Policy]) -> None:
        self.needs = max(policy.needs for policy in policies)
        # Each distinct policy once, with a bit for each of its seats.
        self._players = [
            (policy, sum(1 << seat for seat, other in enumerate(policies) if other is policy))
            for policy in {id(policy): policy for policy in policies}.values()
        ]
        self._choosers = [player for player in self._players if type(player[0]).narrow is not Policy.narrow]

    def follower(self, table: Table) -> Follower | None:
        if not self._choosers:
            return _CHANCE
        return self._players[0][0].follower(table) if len(self._players) == 1 else None

    def narrow(self, turn: Turn) -> None:
        for policy, seats in self._choosers:
            if policy.gathered:
                _narrow_gathered(policy, seats, turn)
            elif len(self._players) == 1:
                policy.narrow(turn)
            else:
                table, offered = turn.table, turn.table.spare.candidates
                _hide_other_seats(table.board, offered, seats, turn.position, table.size)
                policy.narrow(turn)
                _restore_other_seats(table.board, offered, seats, turn.position, table.size)

    def ask(self, asker: Asker, table: Table, lanes: Words, seats: Words) -> NDArray[np.bool_]:
        """The answers from one seat in each of `lanes`, while the hands are still by seat."""
        answers, board = np.empty(len(lanes), bool), table.board
        for policy, its_seats in self._players:
            mine = (its_seats >> seats & 1).astype(bool)
            if mine.any():
                at, seat = lanes[mine].astype(np.intp), seats[mine]  # NumPy would widen it at each use
                facts = board.slot[at], board.deal[at], board.scores.take(at, axis=1), board.due[at]
                question = OpeningQuestion(table.setting, table.hands[seat, at], seat, *facts)
                answers[mine] = asker(policy, question)
        return answers


def _narrow_gathered(policy: Policy, seats: int, turn: Turn) -> None:
    table, copy = turn.table, turn.table.spare
    _flag_choices(table.board, seats, turn.position, table.flags, table.size)
    lanes = flagged(table.flags, table.size)
    if len(lanes):
        copy.copy_public(table, lanes, turn.number)
        copy.hidden[:, : copy.size] = 0
        visible = slice(None) if policy.sees_all_hands else slice(turn.position, turn.position + 1)
        gather(table.hidden[visible], lanes, copy.hidden[visible])
        policy.narrow(Turn(copy, turn.number))
        scatter(copy.candidates, lanes, table.candidates)


@tile_kernel
def _leave_to_chance(
    board: Record, hand: Words, position: int, hand_size: int, n: int, tools: object
) -> None:
    pass


_CHANCE = Follower(_leave_to_chance, _leave_to_chance, decides=False)


@tile_kernel
def _flag_choices(board: Record, seats: int, position: int, flags: Words, n: int) -> None:
    for i in each(n):
        moves = word(count(board.on_left[i]) + count(board.on_right[i]))
        flags[i] = pick((moves > 1) & _is_to_move(board, seats, position, i), 1, 0)


@inlined
def _is_to_move(board: Record, seats: int, position: int, i: int) -> bool:
    return has(seats >> ((board.opener[i] + position) & 3), 1)


@tile_kernel
def _hide_other_seats(board: Record, offered: Words, seats: int, position: int, n: int) -> None:
    """Clear the candidates where another policy is to move, so that this one spends no time on them."""
    for i in each(n):
        mine = _is_to_move(board, seats, position, i)
        offered[0, i], offered[1, i] = board.on_left[i], board.on_right[i]
        board.on_left[i], board.on_right[i] = pick(mine, offered[0, i], 0), pick(mine, offered[1, i], 0)


@tile_kernel
def _restore_other_seats(board: Record, offered: Words, seats: int, position: int, n: int) -> None:
    for i in each(n):
        mine = _is_to_move(board, seats, position, i)
        board.on_left[i] = pick(mine, board.on_left[i], offered[0, i])
        board.on_right[i] = pick(mine, board.on_right[i], offered[1, i])
