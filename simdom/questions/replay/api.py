"""One simulated match, move by move."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np
from msgspec import structs

from simdom.bots.lineup import BotsLike, lineup_label, playable, resolve_lineup
from simdom.deals.referee.account import match_account_of
from simdom.deals.referee.board import Board
from simdom.deals.referee.deal import Deal
from simdom.deals.results.replay import MatchAccount
from simdom.errors import SimdomError
from simdom.numbers import whole_number
from simdom.options import Number
from simdom.questions.result import Result
from simdom.rules import NamedRules
from simdom.runs.execute.chunk import play_chunk
from simdom.runs.execute.outcome import Outcome
from simdom.runs.plan.job import Job, Variant
from simdom.runs.plan.request import LARGEST_SAMPLE, read_seed
from simdom.runs.tables.rows import COLUMNS, MISSING, Columns
from simdom.tiles import SEATS, TILES, Move
from simdom.version import ENGINE_VERSION


class Replay(Result):
    """`deals` holds the match's deals as `Deal` values, and `scores` the score after each."""

    def __init__(self, name: str, variant: Variant, seed: int, number: int, rows: dict[str, Columns]) -> None:
        self.deals = list(_deals_in(rows["deals"], rows["moves"]))
        self.scores = np.column_stack([rows["deals"]["score0"], rows["deals"]["score1"]]).tolist()
        winner, finished = (rows["matches"][column].item() for column in ("winner", "finished"))
        account = match_account_of(dict(enumerate(self.deals, 1)), NamedRules(name, variant.rules))
        whole = MatchAccount(
            number=number,
            seed=seed,
            bots=lineup_label(variant.lineup),
            scores=[list(score) for score in self.scores],
            winner=None if winner == MISSING else winner,
            finished=finished,
        )
        super().__init__(structs.replace(account, match=whole))

    def to_text(self) -> str:
        """The deals as `read_deals` reads them."""
        return "\n".join(deal.to_text() for deal in self.deals)


def replay_match(name: str, outcome: Outcome, index: int, match: object, bots: BotsLike | None) -> Replay:
    job, variant = outcome.job, outcome.job.variants[index]
    if job.batch:
        raise SimdomError("This run used the chain, which plays no whole matches, so it has none to replay.")
    number = whole_number(match, "match", 0, outcome.totals.moments.units - 1)
    if "moves" in job.tables:
        return Replay(name, variant, job.seed, number, _look_up(outcome, index, number))
    if job.engine_version != ENGINE_VERSION:
        raise SimdomError(
            f"This run was played by engine version {job.engine_version} and kept no moves, so version "
            f"{ENGINE_VERSION} cannot replay it. Use simdom {job.version}."
        )
    variant = replace(variant, lineup=playable(variant.lineup, bots))
    return Replay(name, variant, job.seed, number, _play_again(variant, job.seed, number, job.single_deals))


def replay_from_seed(named: NamedRules, bots: BotsLike | None, seed: Number, match: object) -> Replay:
    """A match of a run that was not stored."""
    variant = Variant(named.rules, resolve_lineup(bots))
    number, seed = whole_number(match, "match", 0, LARGEST_SAMPLE), read_seed(seed)
    return Replay(named.name, variant, seed, number, _play_again(variant, seed, number))


def _play_again(variant: Variant, seed: int, match: int, single_deal: bool = False) -> dict[str, Columns]:
    return play_chunk(Job((variant,), seed, single_deal, keep="moves"), range(match, match + 1)).tables[0]


def _look_up(outcome: Outcome, variant: int, match: int) -> dict[str, Columns]:
    """One match's rows, from a run that kept its moves."""
    rows = {}
    for table, columns in COLUMNS.items():
        part = next(outcome.tables.parts(variant, table, columns, match))
        rows[table] = {column: values[part["match"] == match] for column, values in part.items()}
    return rows


def _deals_in(deals: Columns, moves: Columns) -> Iterator[Deal]:
    turns, anyone_passed = zip(moves["tile"].tolist(), moves["end"].tolist(), strict=True), False
    for index, length in enumerate(deals["turns"].tolist()):
        a, b, c, d = (int(deals[f"hand{seat}"][index]) for seat in range(SEATS))
        board = Board((a, b, c, d), int(deals["opener"][index]))
        for tile, end in islice(turns, length):
            board.play(None if tile == MISSING else Move(TILES[tile], None if end == MISSING else end))
        yield Deal((a, b, c, d), board.position(), index + 1, anyone_passed)
        anyone_passed |= None in board.history or all(board.hands)
