"""The rows of the `matches`, `deals` and `moves` tables, as plain arrays with -1 for what is missing."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from simdom.compiled import Record, kernel, tile_kernel
from simdom.engine.history import LOGGED_MOVES
from simdom.engine.lanes import Words
from simdom.engine.table import Table
from simdom.game.codes import Codes
from simdom.game.ending import NOBODY, pips_left
from simdom.game.match import UNDECIDED
from simdom.game.moves import seen_from
from simdom.tiles import SEATS

Columns: TypeAlias = dict[str, NDArray[Any]]
MISSING = -1

# By the byte of a logged turn.
_LOGGED = [LOGGED_MOVES.get(byte) for byte in range(256)]
_TILE_OF = np.array([move.tile.number if move else MISSING for move in _LOGGED], np.int8)
_END_OF = np.array([move.end if move and move.end is not None else MISSING for move in _LOGGED], np.int16)


def _numbered(name: str, how_many: int) -> list[str]:
    return [f"{name}{index}" for index in range(how_many)]


# Counts are 16 bits or more, so that adding up a few columns cannot overflow.
_DEAL_TYPES = {
    "match": np.int64,
    "deal": np.int16,
    "redeals": np.int16,
    **dict.fromkeys(_numbered("hand", SEATS), np.int64),
    **dict.fromkeys([*_numbered("doubles", SEATS), "due", "opener"], np.int16),
    "lead": np.int8,
    "ending": np.int8,
    "last_player": np.int16,
    "tied": np.bool_,
    **dict.fromkeys(["winner", *_numbered("pips", SEATS)], np.int16),
    **dict.fromkeys([*_numbered("points", 2), *_numbered("bonus", 2), *_numbered("score", 2)], np.int32),
    "turns": np.int16,
}
COLUMNS = {
    "matches": ("match", "first_opener", "deals", "score0", "score1", "winner", "finished"),
    "deals": tuple(_DEAL_TYPES),
    "moves": ("match", "deal", "turn", "seat", "tile", "end"),
}


def match_rows(tally: Mapping[str, Words], first_match: int) -> Columns:
    state = tally["state"]
    return {
        "match": np.arange(first_match, first_match + len(state)),
        "first_opener": tally["first_opener"].astype(np.int16),
        **{name: tally[name].copy() for name in ("deals", "score0", "score1")},
        "winner": np.where(state < NOBODY, state, MISSING).astype(np.int16),
        "finished": state != UNDECIDED,
    }


class DealLog:
    """An observer of the engine. Deals arrive as lanes finish them, and are put in order at the end."""

    def __init__(self, with_moves: bool) -> None:
        self._with_moves = with_moves
        self._deals: list[Columns] = []
        self._logs: list[NDArray[np.uint8]] = []

    def __call__(self, table: Table, sheet: Record) -> None:
        rows = _deal_rows(table, sheet)
        self._deals.append(rows)
        if self._with_moves:
            self._logs.append(table.history[: rows["turns"].max(), : table.size].copy())

    def tables(self, tally: Mapping[str, Words], first_match: int) -> dict[str, Columns]:
        starts = np.cumsum(tally["deals"]) - tally["deals"]
        places = [starts[rows["match"]] + rows["deal"] - 1 for rows in self._deals]
        deals: Columns = {name: np.empty(tally["deals"].sum(), kind) for name, kind in _DEAL_TYPES.items()}
        for rows, place in zip(self._deals, places, strict=True):
            for name, row in rows.items():
                deals[name][place] = row
        deals["match"] += first_match
        return {"deals": deals} | ({"moves": self._moves(deals, places)} if self._with_moves else {})

    def _moves(self, deals: Columns, places: list[NDArray[np.int64]]) -> Columns:
        turns = deals["turns"]
        starts, log = np.cumsum(turns) - turns, np.empty(turns.sum(), np.uint8)
        for logged, place in zip(self._logs, places, strict=True):
            _file_turns(logged, starts[place], turns[place], log)
        turn = (np.arange(len(log)) - np.repeat(starts, turns)).astype(np.int16)
        return {
            "match": np.repeat(deals["match"], turns),
            "deal": np.repeat(deals["deal"], turns),
            "turn": turn,
            "seat": (np.repeat(deals["opener"], turns) + turn) % SEATS,
            "tile": _TILE_OF[log],
            "end": _END_OF[log],
        }


def _deal_rows(table: Table, sheet: Record) -> Columns:
    """The deal just played in each lane, with its slot for `match`."""
    board, n = table.board, table.size
    opener, winner, last_turn = board.opener[:n], sheet.winner[:n], board.last_turn[:n]
    blocks = {
        "hand": sheet.hands,
        "doubles": np.bitwise_count(sheet.hands[:, :n] & table.setting.tile_set.doubles),
        "pips": _pips_by_seat(table.setting.codes, board, table.hands, n),
        "points": sheet.points,
        "bonus": sheet.bonus,
        "score": sheet.scores,
    }
    rows = {f"{name}{index}": row for name, block in blocks.items() for index, row in enumerate(block)} | {
        "match": board.slot,
        "deal": board.deal,
        "redeals": sheet.redeals,
        "due": sheet.due,
        "opener": opener,
        "lead": np.bitwise_count(board.lead[:n] - 1),
        "ending": sheet.blocked,
        "last_player": (opener + last_turn) & 3,
        "tied": sheet.tied,
        "winner": np.where(winner == NOBODY, MISSING, winner),
        "turns": last_turn + 1,
    }
    return {name: rows[name][:n].astype(kind) for name, kind in _DEAL_TYPES.items()}


@tile_kernel
def _pips_by_seat(rules: Codes, board: Record, hands: Words, n: int) -> Words:
    pips = np.empty((SEATS, n), np.int32)
    for i in range(n):
        a, b, c, d = seen_from((hands[0, i], hands[1, i], hands[2, i], hands[3, i]), -board.opener[i])
        pips[0, i], pips[1, i] = pips_left(rules, a), pips_left(rules, b)
        pips[2, i], pips[3, i] = pips_left(rules, c), pips_left(rules, d)
    return pips


@kernel
def _file_turns(
    logged: NDArray[np.uint8], starts: NDArray[np.int64], turns: NDArray[np.int16], log: NDArray[np.uint8]
) -> None:
    for lane in range(len(starts)):
        for turn in range(turns[lane]):
            log[starts[lane] + turn] = logged[turn, lane]
