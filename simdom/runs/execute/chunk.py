"""Play a range of matches under every variant of a job."""

from collections.abc import Mapping
from typing import NamedTuple

from simdom.bots.base import BotError
from simdom.bots.lineup import can_be_typed, shortest
from simdom.engine.lanes import Words
from simdom.engine.matches import Observer, play_matches
from simdom.engine.seating import Seating
from simdom.engine.table import Setting
from simdom.measures.taking import MeasureTaker
from simdom.options import as_flags
from simdom.rules.words import changes_from_standard
from simdom.runs.plan.job import Job, Variant
from simdom.runs.tables.rows import Columns, DealLog, match_rows
from simdom.runs.totals.breakdown_counts import BreakdownCounter, match_distributions
from simdom.runs.totals.columns import columns_of, fused_columns
from simdom.runs.totals.flips import WinnerLog, single_winners
from simdom.runs.totals.merging import Counts, Totals
from simdom.runs.totals.sums import Summer
from simdom.shell import command_line


class Chunk(NamedTuple):
    matches: range
    totals: Totals
    tables: tuple[dict[str, Columns], ...] = ()  # by variant
    files: Mapping[str, bytes] = {}  # by table, in place of `tables`
    seconds: float = 0


def play_chunk(job: Job, matches: range) -> Chunk:
    summer, counts, tables = Summer(job), [], []
    flipping, keeps_deals = {index for flip in job.flips for index in flip}, "deals" in job.tables
    from_facts = job.facts_metrics
    for index, variant in enumerate(job.variants):
        counter, taker = BreakdownCounter(variant.tile_set), MeasureTaker(from_facts, matches)
        deal_log, winner_log = DealLog("moves" in job.tables), WinnerLog()
        observers: list[Observer] = [counter, taker] if from_facts else [counter]
        observers += [deal_log] if keeps_deals else []
        observers += [winner_log] if index in flipping and not job.single_deals else []
        tally = _play(job, variant, matches, observers)
        taker.finish(tally)

        columns = fused_columns(tally, job.single_deals)
        for metric in from_facts:
            columns |= zip(columns_of(metric), taker.by_match[metric.name], strict=True)
        winners = single_winners if job.single_deals else winner_log.winners
        summer.add(index, columns, winners(tally) if index in flipping else None)
        levels = counter.breakdowns() | taker.by_level
        counts.append(Counts.of(job, levels, counter.distributions() | match_distributions(tally)))
        kept = {"matches": match_rows(tally, matches.start)} if job.tables else {}
        tables.append(kept | (deal_log.tables(tally, matches.start) if keeps_deals else {}))
    return Chunk(matches, Totals(summer.moments(len(matches)), tuple(counts)), tuple(tables))


def _play(job: Job, variant: Variant, matches: range, observers: list[Observer]) -> dict[str, Words]:
    setting, seating = Setting(variant.rules, job.seed, matches.start), Seating(variant.lineup)
    try:
        return play_matches(
            setting,
            seating,
            len(matches),
            most_deals=job.most_deals,
            observers=observers,
            needs=job.needs,
            in_order=_needs_order(job),
        )
    except BotError as error:
        message = f"{error}\n{_how_to_replay(variant, job.seed, error.match)}"
        raise BotError(message, error.match) from error.__cause__


def _needs_order(job: Job) -> bool:
    """Sums alone do not. Pairs of variants, rows of tables and the groups of a measure go by match number."""
    measures_matches = any(metric.subject == "matches" for metric in job.facts_metrics)
    return len(job.variants) > 1 or bool(job.tables) or measures_matches


def _how_to_replay(variant: Variant, seed: int, match: int) -> str:
    bots = ",".join(bot.name if can_be_typed(bot) else "FILE.py:FUNCTION" for bot in shortest(variant.lineup))
    flags = as_flags(seed=seed, match=match, set=changes_from_standard(variant.rules).split(), bots=bots)
    first = "" if all(map(can_be_typed, variant.lineup)) else ", save your bot in a file, and name it in"
    return f"To replay it{first}: {command_line(['simdom', 'replay', *flags])}"
