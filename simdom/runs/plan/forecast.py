"""Rough sizes, known before anything is played: for default samples, first tasks and memory."""

import math

from simdom.errors import SimdomError
from simdom.game.match import MOST_DEALS
from simdom.rules.model import Rules
from simdom.runs.plan.job import Job, Variant
from simdom.runs.plan.memory import free_bytes
from simdom.runs.tables.rows import COLUMNS

USUAL_SAMPLE = 1_000_000
_PATIENCE_SECONDS = 60
_SMALLEST_SAMPLE = 20
_TURNS_PER_TILE_IN_A_HAND = 4
# How often the chain draws each deal. Between equal teams a batch's own luck cancels, so that the noise of
# drawing would be most of the error.
_DRAWS_IF_EQUAL, _DRAWS_IF_UNEQUAL = 96, 16
_SECONDS_PER_DRAW = 1e-8
# At the peak, while chunks are joined into one table.
_BYTES_PER_ROW = {"matches": 80, "deals": 260, "moves": 50}


def _base_points(rules: Rules) -> float:
    heavier = 2.3 if rules.tile_set == "double_nine" else 1
    pips = {"losers": 18 * heavier, "all": 26 * heavier, "wins": 1}[rules.scoring]
    return pips / 10 if rules.rounding == "tenth" and rules.scoring != "wins" else pips


def deals_per_match(rules: Rules, most: int = MOST_DEALS) -> float:
    bonuses = 2 * rules.pass_bonus + (rules.capicua_bonus + rules.milo_bonus + rules.double_bonus) / 10
    for_blocks = rules.block_bonus / 4 + rules.lost_block_bonus / 10
    wins = math.ceil(rules.target / (_base_points(rules) + bonuses + for_blocks))
    deals = 2 ** min(wins, 20) if rules.streak else max(1.6 * wins - 0.6, 1)
    return min(deals, most, rules.max_deals + 1 if rules.max_deals else most)


def longest_match(rules: Rules) -> float:
    """A length that hardly any match exceeds. A streak, or an entry, can fail any number of times."""
    length = deals_per_match(rules)
    is_cut_short = 0 < rules.max_deals < length
    to_enter = math.expm1(min(1.4 * rules.min_entry / _base_points(rules), 20))
    return (12 * length if rules.streak and not is_cut_short else 2.5 * length + 10) + 8 * to_enter


def matches_drawn(variant: Variant, batch: int) -> float:
    """How many matches the chain draws from each batch. A change to this changes what a seed gives."""
    return batch * _draws(variant) / max(deals_per_match(variant.rules), 4)


def _draws(variant: Variant) -> int:
    return _DRAWS_IF_EQUAL if variant.mix.period == 1 else _DRAWS_IF_UNEQUAL


def seconds_per_match(job: Job) -> float:
    """On one core, for all the variants together. With the chain it is for a batch."""
    drawing = sum(job.batch * _draws(variant) * _SECONDS_PER_DRAW for variant in job.variants)
    return drawing + sum(
        (job.batch or deals_per_match(variant.rules, job.most_deals))
        * bot.seconds_under(variant.rules)
        / len(variant.lineup)
        for variant in job.variants
        for bot in variant.lineup
    )


def default_sample(job: Job) -> int:
    """A million, or a round number that takes about a minute on one core."""
    in_time = job.size(_PATIENCE_SECONDS) / seconds_per_match(job)
    affordable = min(max(in_time, _SMALLEST_SAMPLE), USUAL_SAMPLE)
    power = 10 ** int(math.log10(affordable))
    return max(step * power for step in (1, 2, 5) if step * power <= affordable)


def table_bytes(job: Job, matches: int) -> float:
    return sum(
        _bytes_of(table, variant.rules, matches, matches * deals_per_match(variant.rules, job.most_deals))
        for variant in job.variants
        for table in job.tables
    )


def _bytes_of(table: str, rules: Rules, matches: int, deals: float) -> float:
    rows = {"matches": matches, "deals": deals, "moves": deals * _TURNS_PER_TILE_IN_A_HAND * rules.hand_size}
    return rows[table] * _BYTES_PER_ROW[table]


def check_memory(job: Job, matches: int) -> None:
    needed, free = table_bytes(job, matches), free_bytes()
    if needed > free:
        raise SimdomError(
            f"keep={job.keep} for {matches:,} {job.unit} needs about {needed / 1e9:,.1f} GB of memory, and "
            f"{free / 1e9:,.1f} GB is free.\n"
            f"Keep less, play fewer {job.unit}, or store the tables with --out DIR."
        )


def check_table_fits(rules: Rules, table: str, columns: int, matches: int, deals: int) -> None:
    needed, free = _bytes_of(table, rules, matches, deals) * columns / len(COLUMNS[table]), free_bytes()
    if needed > 2 * free:  # the estimate counts a copy that a run in memory already holds
        raise SimdomError(
            f"The {table} table needs about {needed / 1e9:,.1f} GB, and {free / 1e9:,.1f} GB is free.\n"
            f'Read some columns with .read("{table}", [...]), or in pieces with .parts("{table}").'
        )
