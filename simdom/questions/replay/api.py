"""One simulated match, move by move."""

from dataclasses import replace

from msgspec import structs

from simdom.bots.lineup import BotsLike, lineup_label, playable, resolve_lineup
from simdom.deals.referee.account import match_account_of
from simdom.deals.results.replay import MatchAccount
from simdom.deals.simulated import PlayedMatch, look_up, play_again
from simdom.errors import SimdomError
from simdom.numbers import whole_number
from simdom.options import Number
from simdom.questions.result import Result
from simdom.rules import NamedRules
from simdom.runs.execute.outcome import Outcome
from simdom.runs.plan.job import Variant
from simdom.runs.plan.request import LARGEST_SAMPLE, read_seed
from simdom.version import ENGINE_VERSION


class Replay(Result):
    """`deals` holds the match's deals as `Deal` values, and `scores` the score after each."""

    def __init__(self, name: str, variant: Variant, seed: int, number: int, match: PlayedMatch) -> None:
        self.deals, self.scores = match.deals, match.scores
        account = match_account_of(dict(enumerate(match.deals, 1)), NamedRules(name, variant.rules))
        whole = MatchAccount(
            number=number,
            seed=seed,
            bots=lineup_label(variant.lineup),
            scores=[list(score) for score in match.scores],
            winner=match.winner,
            finished=match.finished,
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
        return Replay(name, variant, job.seed, number, look_up(outcome.tables, index, number))
    if job.engine_version != ENGINE_VERSION:
        raise SimdomError(
            f"This run was played by engine version {job.engine_version} and kept no moves, so version "
            f"{ENGINE_VERSION} cannot replay it. Use simdom {job.version}."
        )
    variant = replace(variant, lineup=playable(variant.lineup, bots))
    return Replay(name, variant, job.seed, number, play_again(variant, job.seed, number, job.single_deals))


def replay_from_seed(named: NamedRules, bots: BotsLike | None, seed: Number, match: object) -> Replay:
    """A match of a run that was not stored."""
    variant = Variant(named.rules, resolve_lineup(bots))
    number, seed = whole_number(match, "match", 0, LARGEST_SAMPLE), read_seed(seed)
    return Replay(named.name, variant, seed, number, play_again(variant, seed, number))
