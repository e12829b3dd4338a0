"""Whether a job's matches are played, or worked out from single deals by the chain."""

import logging
from collections.abc import Iterator
from dataclasses import replace

from simdom.bots.base import Reads
from simdom.chain.facts import facts_out_of_reach
from simdom.errors import BeyondTheChain, PlayedFor, quote
from simdom.rules.endless import obstacle_to_ending
from simdom.rules.fields import pays_for_passes
from simdom.rules.model import label
from simdom.runs.plan.forecast import longest_match
from simdom.runs.plan.job import Job, Variant
from simdom.runs.plan.request import Amount

# In deals. The smaller the batch, the more of them there are to take errors from.
BATCHES = (200, 1000, 2000, 5000, 10_000)


def with_method(job: Job, amount: Amount) -> Job:
    """The job as `amount.method` has it done. Where the chain cannot serve, only `auto` plays instead."""
    if amount.method == "play":
        return job
    if amount.played_for:
        return replace(job, played_for=amount.played_for)
    if obstacle := next(_obstacles(job, amount), None):
        return with_method(job, played_instead(amount, BeyondTheChain(*obstacle)))
    return replace(job, batch=max(filter(None, map(_batch_for, job.variants))), flips=())


def played_instead(amount: Amount, obstacle: BeyondTheChain) -> Amount:
    """The amount with which `auto` plays whole matches. If the chain was asked for, it raises instead."""
    if amount.method == "chain":
        advice = "Give method play for whole matches, or method auto with a precision."
    elif amount.unit == "deals":
        advice = "A number of deals would then give no match results. Give a precision in its place."
    else:
        return replace(amount, played_for=obstacle.reason)
    raise BeyondTheChain(obstacle.reason, obstacle.detail, advice) from None


def note_rounding(job: Job, amount: Amount) -> None:
    if job.batch and amount.count and amount.count % job.batch:
        played = amount.limit(job) * job.batch
        batches = f"The chain plays these rules in batches of {job.batch:,} deals"
        logging.getLogger("simdom").warning(f"{batches}, so {amount.count:,} becomes {played:,}.")


def _obstacles(job: Job, amount: Amount) -> Iterator[tuple[PlayedFor, str]]:
    for bot in (bot for variant in job.variants for bot in variant.lineup if Reads.SCORE in bot.reads):
        yield "score", f"the bot {quote(bot.name)} can look at the score"
    if job.tables:
        yield "tables", f"it plays no whole matches, so it has no {job.keep} table to keep"
    for variant in job.variants:
        yield from _in_variant(job, variant, amount)
    if "flips" in amount.also_wanted:
        yield "measure", "it cannot tell how often the same shuffles have another winner (flips)"
    if amount.unit == "matches":
        yield "count", "it plays no whole matches, so its size is given as deals or as a precision"


def _in_variant(job: Job, variant: Variant, amount: Amount) -> Iterator[tuple[PlayedFor, str]]:
    rules, lacking = variant.rules, facts_out_of_reach(variant.rules)
    under = f"under {label(rules)}"
    for name, fact in ((own.name, fact) for own in job.facts_metrics for fact in sorted(lacking & own.facts)):
        yield "measure", f"the measure {quote(name)} uses {fact}, which {under} depends on the earlier deals"
    if "points_per_deal" in amount.also_wanted and "points" in lacking:
        yield "measure", f"{under} it has no distribution of points_per_deal"
    if rules.pass_bonus_limit and pays_for_passes(rules):
        yield "rules", "with pass_bonus_limit, what happens in a deal depends on the score"
    if obstacle_to_ending(rules) or _batch_for(variant) is None:
        yield "rules", f"{under} matches run too long, or have too many kinds of deal"


def _batch_for(variant: Variant) -> int | None:
    """The smallest that has deals of every kind, and enough for a match to draw none twice."""
    mix, longest = variant.mix, longest_match(variant.rules)
    fitting = (batch for batch in BATCHES if all(mix.sizes(batch).values()) and mix.horizon(batch) >= longest)
    return next(fitting, None)
