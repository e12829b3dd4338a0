"""Play a range of matches under every variant of a job."""

import shlex
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from simdom.bots.base import BotError
from simdom.bots.lineup import lineup_label
from simdom.engine.lanes import Words
from simdom.engine.matches import Observer, play_matches
from simdom.engine.seating import Seating
from simdom.engine.table import Needs, Setting
from simdom.rules.words import changes_from_standard
from simdom.runs.census import Census, CensusTaker
from simdom.runs.flips import KINDS, LEVELS, WinnerLog, Winners, flip_column, flip_columns, single_winners
from simdom.runs.job import Job, Variant
from simdom.runs.metrics import column, match_columns, metrics_for
from simdom.runs.rows import Columns, DealLog, match_rows
from simdom.runs.sums import products_within, sum_columns, sum_products
from simdom.stats.moments import Moments, pair


@dataclass(frozen=True)
class Totals:
    """All that is kept of some matches when no table is. Totals add up exactly, in any order."""

    moments: Moments
    censuses: tuple[Census, ...]  # by variant

    def __add__(self, other: "Totals") -> "Totals":
        censuses = tuple(a + b for a, b in zip(self.censuses, other.censuses, strict=True))
        return Totals(self.moments + other.moments, censuses)

    @property
    def deals(self) -> int:
        return sum(self.moments.sums[column(variant, "deals")] for variant in range(len(self.censuses)))


class Chunk(NamedTuple):
    matches: range
    totals: Totals
    tables: tuple[dict[str, Columns], ...] = ()  # by variant
    files: Mapping[str, bytes] = {}  # by table, in place of `tables`
    seconds: float = 0


def play_chunk(job: Job, matches: range) -> Chunk:
    sums, censuses, tables = _Sums(job), [], []
    for index, variant in enumerate(job.variants):
        census_taker, deal_log, winner_log = CensusTaker(), DealLog("moves" in job.tables), WinnerLog()
        keeps_deals, counts_flips = "deals" in job.tables, any(index in flip for flip in job.flips)
        observers: list[Observer] = [census_taker]
        observers += [deal_log] if keeps_deals else []
        observers += [winner_log] if counts_flips and not job.single_deals else []
        tally = _play(job, variant, matches, observers)
        winners = single_winners if job.single_deals else winner_log.winners
        sums.add(index, match_columns(tally, job.single_deals), winners(tally) if counts_flips else None)
        censuses.append(census_taker.census(tally))
        kept = {"matches": match_rows(tally, matches.start)} if job.tables else {}
        tables.append(kept | (deal_log.tables(tally, matches.start) if keeps_deals else {}))
    totals = Totals(Moments(len(matches), sums.sums, sums.products), tuple(censuses))
    return Chunk(matches, totals, tuple(tables))


def _play(job: Job, variant: Variant, matches: range, observers: list[Observer]) -> dict[str, Words]:
    setting, seating = Setting(variant.rules, job.seed, matches.start), Seating(variant.lineup)
    needs = Needs.HISTORY if "moves" in job.tables else Needs.NOTHING
    try:
        return play_matches(
            setting, seating, len(matches), most_deals=job.most_deals, observers=observers, needs=needs
        )
    except BotError as error:
        message = f"{error}\nTo replay it: {_replay_command(variant, job.seed, error.match)}"
        raise BotError(message, error.match) from error.__cause__


def _replay_command(variant: Variant, seed: int, match: int) -> str:
    words = ["simdom", "replay", "--seed", str(seed), "--match", str(match)]
    for setting in changes_from_standard(variant.rules).split():
        words += ["--set", setting]
    return shlex.join([*words, "--bots", lineup_label(variant.lineup)])


class _Sums:
    """Sums each variant's columns as it is played, and holds them only while a later one pairs with it."""

    def __init__(self, job: Job) -> None:
        self.sums: dict[str, int] = {}
        self.products: dict[tuple[str, str], int] = {}
        self._job = job
        self._columns: dict[int, dict[str, Words]] = {}
        self._winners: dict[int, Winners] = {}

    def add(self, index: int, columns: dict[str, Words], winners: Winners | None) -> None:
        own = self._columns[index] = {column(index, name): values for name, values in columns.items()}
        self.sums |= sum_columns(own)
        metrics = metrics_for(self._job.single_deals).values()
        for other in [index, *(min(paired) for paired in self._job.pairs if max(paired) == index)]:
            wanted = set().union(*(products_within([m.ratio(other), m.ratio(index)]) for m in metrics))
            self.products |= sum_products(own | self._columns[other], wanted - self.products.keys())
        if winners:
            self._winners[index] = winners
        for baseline, other in self._job.flips:
            if max(baseline, other) == index:
                self._add_flips(baseline, other)
        waiting = {min(paired) for paired in (*self._job.pairs, *self._job.flips) if max(paired) > index}
        self._columns = {variant: held for variant, held in self._columns.items() if variant in waiting}
        self._winners = {variant: held for variant, held in self._winners.items() if variant in waiting}

    def _add_flips(self, baseline: int, other: int) -> None:
        columns = flip_columns(baseline, other, self._winners)
        self.sums |= sum_columns(columns)
        for level in LEVELS[: 1 if self._job.single_deals else 2]:
            names = [flip_column(baseline, other, level, kind) for kind in KINDS]
            self.products |= sum_products(columns, {pair(a, b) for a in names for b in names})
