"""The fast bots that can play a deal out, for a search or an analysis."""

from collections.abc import Callable
from typing import NamedTuple

from simdom.bots.adept.bot import Adept
from simdom.bots.base import Bot, Option, choice_option
from simdom.bots.evaluation.evaluator import Evaluator
from simdom.bots.evaluation.network import network_named


class Player(NamedTuple):
    build: Callable[[], Bot]
    # What it adds to a search bot's own `leans_on`, and to its seconds for each sample in a deal.
    leans_on: tuple[str, ...] = ()
    more_seconds: float = 0


PLAYERS = {
    "tuned": Player(lambda: Evaluator(network_named("tuned"))),
    "expert": Player(lambda: Evaluator(network_named("expert"))),  # that bot's network, with no search
    "adept": Player(Adept, leans_on=("adept",), more_seconds=5e-5),
}


def player_option(default: str) -> Option:
    others = [name for name in PLAYERS if name != default]
    return choice_option((default, *others), "who plays the imagined deals out")
