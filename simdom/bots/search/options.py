"""The options of the search bots: what they aim at, how many hands they imagine, and who plays those out."""

from collections.abc import Callable
from typing import NamedTuple

from simdom.bots.adept.bot import Adept
from simdom.bots.base import Bot, Option, choice_option, count_option
from simdom.bots.evaluation.evaluator import Evaluator
from simdom.bots.evaluation.network import network_named
from simdom.bots.search.equity import LONGEST_TARGET, match_chances
from simdom.rules.model import Rules
from simdom.solver.aims import DEAL, POINTS, Aim, match_aim

MOST_SAMPLES = 100_000
AIM = choice_option(
    ("match", "deal", "points"), "play to win the match, to win this deal, or for the most points"
)


class Player(NamedTuple):
    """A fast bot that can play a deal out, for a search or an analysis."""

    build: Callable[[], Bot]
    # What it adds to a search bot's own `leans_on`, and to its seconds for each sample in a deal.
    leans_on: tuple[str, ...] = ()
    more_seconds: float = 0


PLAYERS = {
    "tuned": Player(lambda: Evaluator(network_named("tuned"))),
    "expert": Player(lambda: Evaluator(network_named("expert"))),  # that bot's network, with no search
    "adept": Player(Adept, leans_on=("adept",), more_seconds=5e-5),
}


def search_options(samples: int, player: str) -> dict[str, Option]:
    return {
        "samples": count_option(samples, MOST_SAMPLES, "layouts of the hidden tiles for each decision"),
        "aim": AIM,
        "player": choice_option([*dict.fromkeys([player, *PLAYERS])], "who plays the imagined deals out"),
    }


def aim_for(name: str, rules: Rules) -> Aim:
    """A very long match is won by scoring the most in each deal."""
    if name == "match" and rules.target <= LONGEST_TARGET:
        return match_aim(match_chances(rules))
    return DEAL if name == "deal" else POINTS
