"""What a fast bot is shown."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simdom.bots.fast.decisions import MOVER, NEXT, PARTNER, PREVIOUS, Decisions, MoveList
from simdom.compiled import pick, tile_kernel
from simdom.engine.lanes import Words
from simdom.game.moves import has, has_suit, high_suit, lay, pip_of
from simdom.rules.model import Rules
from simdom.tiles import SUITS, TILE_SETS, TILES

NOTHING_COVERED = -1  # by a lead

_SUITS = np.array(SUITS, np.int64)


class _Array:
    """An attribute of `MoveArrays` that is worked out when it is first read: read-only, and int64 or bool."""

    def __init__(self, work_out: Callable[["MoveArrays"], Any]) -> None:
        self._work_out = work_out

    def __set_name__(self, _owner: type, name: str) -> None:
        self._name = name

    def __get__(self, moves: "MoveArrays | None", _owner: type) -> Any:
        if moves is None:
            return self
        values = self._work_out(moves)
        values = values if values.dtype == bool else values.astype(np.int64, copy=False)
        values.flags.writeable = False
        vars(moves)[self._name] = values
        return values


def _of_tile(attribute: str) -> _Array:
    by_number = np.array([getattr(tile, attribute) for tile in TILES])
    return _Array(lambda moves: by_number.take(moves._list.numbers))


def _held(end: str) -> _Array:
    return _Array(lambda moves: np.bitwise_count((moves.hand ^ moves.tile) & moves._suit(end)))


def _unseen(end: str) -> _Array:
    return _Array(lambda moves: np.bitwise_count(moves.unseen & moves._suit(end)))


def _tiles(player: int) -> _Array:
    return _Array(
        lambda moves: moves._spread(moves.rules.hand_size - np.bitwise_count(moves._decisions.played[player]))
    )


def _passed(player: int, end: str) -> _Array:
    return _Array(lambda moves: has_suit(moves._spread(moves._decisions.lacks[player]), moves._suit(end)))


def _showed(player: int, end: str) -> _Array:
    return _Array(lambda moves: has_suit(moves._spread(moves._decisions.shown[player]), moves._suit(end)))


class MoveArrays:
    """Arrays with an entry for each legal move in many deals. They hold what its mover may know, no more."""

    def __init__(self, decisions: Decisions, moves: MoveList, rules: Rules) -> None:
        self._decisions, self._list, self.rules = decisions, moves, rules

    low, high = _of_tile("low"), _of_tile("high")
    pips, is_double = _of_tile("pips"), _of_tile("is_double")
    tile = _Array(lambda moves: 1 << moves._list.numbers)
    is_lead = _Array(lambda moves: moves._spread(moves._decisions.ends[0] == 0))

    made = _Array(lambda moves: moves._ends[0])
    kept = _Array(lambda moves: moves._ends[1])
    covered = _Array(lambda moves: moves._ends[2])

    hand = _Array(lambda moves: moves._spread(moves._decisions.hand))
    unseen = _Array(lambda moves: moves._spread(moves._decisions.unseen(TILE_SETS[moves.rules.tile_set])))
    held_made, held_kept = _held("made"), _held("kept")
    unseen_made, unseen_kept = _unseen("made"), _unseen("kept")

    @_Array
    def closes(self) -> Any:
        others, ends = self.hand ^ self.tile | self.unseen, self._suit("made") | self._suit("kept")
        return np.logical_not(has(others, ends))

    own_tiles, partner_tiles = _tiles(MOVER), _tiles(PARTNER)
    next_tiles, previous_tiles = _tiles(NEXT), _tiles(PREVIOUS)

    partner_passed_made, partner_passed_kept = _passed(PARTNER, "made"), _passed(PARTNER, "kept")
    next_passed_made, next_passed_kept = _passed(NEXT, "made"), _passed(NEXT, "kept")
    previous_passed_made, previous_passed_kept = _passed(PREVIOUS, "made"), _passed(PREVIOUS, "kept")

    partner_showed_made, partner_showed_kept = _showed(PARTNER, "made"), _showed(PARTNER, "kept")
    next_showed_made, next_showed_kept = _showed(NEXT, "made"), _showed(NEXT, "kept")
    previous_showed_made, previous_showed_kept = _showed(PREVIOUS, "made"), _showed(PREVIOUS, "kept")

    seat = _Array(lambda moves: moves._spread(moves._decisions.seat))
    score = _Array(lambda moves: moves._score_of(MOVER))
    their_score = _Array(lambda moves: moves._score_of(NEXT))

    def __len__(self) -> int:
        return len(self._list.columns)

    def __repr__(self) -> str:
        return f"<{len(self):,} moves, with the arrays {', '.join(ARRAYS)}>"

    def _spread(self, by_decision: NDArray[Any]) -> Any:
        """Each decision's value, repeated for each of its moves."""
        return by_decision.take(self._list.columns)

    def _suit(self, end: str) -> Any:
        return _SUITS.take(getattr(self, end))

    def _score_of(self, player: int) -> Any:
        (team0, team1), team = self._decisions.scores, (self._decisions.seat + player) & 1
        return self._spread(team0 + team * (team1 - team0))

    @cached_property
    def _ends(self) -> NDArray[np.int64]:
        lefts, rights = map(self._spread, self._decisions.ends)
        return _ends_of(lefts, rights, self.tile, self._list.on_right)


ARRAYS = tuple(name for name, value in vars(MoveArrays).items() if isinstance(value, _Array))


@tile_kernel
def _ends_of(
    lefts: Words, rights: Words, tiles: NDArray[np.int64], on_right: NDArray[np.bool_]
) -> NDArray[np.int64]:
    """Three rows of pip values: the end that each move makes, the one it keeps, and the one it covers."""
    ends = np.empty((3, len(tiles)), np.int64)
    for k in range(len(tiles)):
        is_lead, high = lefts[k] == 0, high_suit(tiles[k])
        left, right = pick(is_lead, high, lefts[k]), pick(is_lead, high, rights[k])
        made, kept = lay(tiles[k], on_right[k], left, right)
        ends[0, k], ends[1, k] = pip_of(made), pip_of(kept)
        ends[2, k] = pick(is_lead, NOTHING_COVERED, pip_of(pick(on_right[k], right, left)))
    return ends
