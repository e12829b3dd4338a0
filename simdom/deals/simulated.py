"""One simulated match as written deals, played again from its seed or looked up in its tables."""

from typing import NamedTuple

import numpy as np

from simdom.deals.referee.board import Board
from simdom.deals.referee.deal import Deal
from simdom.runs.execute.chunk import play_chunk
from simdom.runs.execute.outcome import Tables
from simdom.runs.plan.job import Job, Variant
from simdom.runs.tables.rows import COLUMNS, MISSING, Columns
from simdom.tiles import SEATS, TILES, Move


class PlayedMatch(NamedTuple):
    deals: list[Deal]
    scores: list[list[int]]  # after each deal
    winner: int | None
    finished: bool


def play_again(variant: Variant, seed: int, match: int, single_deal: bool = False) -> PlayedMatch:
    job = Job((variant,), seed, single_deal, keep="moves")
    return _from_rows(play_chunk(job, range(match, match + 1)).tables[0])


def look_up(tables: Tables, variant: int, match: int) -> PlayedMatch:
    """From a run that kept its moves, which takes no bot."""
    parts = {name: next(tables.parts(variant, name, columns, match)) for name, columns in COLUMNS.items()}
    return _from_rows(
        {
            name: {key: values[part["match"] == match] for key, values in part.items()}
            for name, part in parts.items()
        }
    )


def _from_rows(tables: dict[str, Columns]) -> PlayedMatch:
    rows, turns, outcome = tables["deals"], tables["moves"], tables["matches"]
    moves = [
        None if tile == MISSING else Move(TILES[tile], None if end == MISSING else end)
        for tile, end in zip(turns["tile"].tolist(), turns["end"].tolist(), strict=True)
    ]
    deals, anyone_passed = [], False
    for index, stop in enumerate(np.cumsum(rows["turns"]).tolist()):
        a, b, c, d = (int(rows[f"hand{seat}"][index]) for seat in range(SEATS))
        board = Board((a, b, c, d), int(rows["opener"][index]))
        for move in moves[stop - int(rows["turns"][index]) : stop]:
            board.play(move)
        deals.append(Deal((a, b, c, d), board.position(), index + 1, anyone_passed))
        anyone_passed |= None in board.history or all(board.hands)
    winner = int(outcome["winner"][0])
    scores = np.column_stack([rows["score0"], rows["score1"]]).tolist()
    return PlayedMatch(deals, scores, None if winner == MISSING else winner, bool(outcome["finished"][0]))
