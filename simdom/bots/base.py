"""What every bot has besides its play, and how a built-in one is made from its name."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from enum import Flag, auto
from typing import Any

from simdom.engine.policy import Policy
from simdom.errors import SimdomError, choose, quote
from simdom.numbers import whole_number
from simdom.rules.model import Rules


class Reads(Flag):
    """What a bot's moves can depend on, besides its hand and the play so far."""

    NOTHING = 0
    RULES = auto()  # how deals are scored
    SCORE = auto()
    ALL_HANDS = auto()


class Bot(Policy):
    # As typed on the command line, options included.
    name = "random"
    revision = 1
    reads = Reads.NOTHING
    # What its options take away from its recipe's `reads`, and add to its `leans_on`.
    ignores = Reads.NOTHING
    leans_on: tuple[str, ...] = ()
    # Rough, for four of them on one core. It sets default sample sizes and the size of the first tasks.
    seconds_per_deal = 7e-8
    double_nine_cost = 4  # times that
    # A bot that runs Python code holds the interpreter's lock, so only processes can run it in parallel.
    in_python = False
    # For a user's bot, the digest of its own code.
    code: str | None = None
    makes_mistakes = False
    # Which of a draw's random words decides its mistakes. A fast bot's differs from that of its `then`.
    mistake_word = 0

    @property
    def sees_all_hands(self) -> bool:
        return Reads.ALL_HANDS in self.reads

    @property
    def reads_rules(self) -> bool:
        return Reads.RULES in self.reads

    def sight(self, rules: Rules) -> Hashable:
        """All that its play can tell of how deals are scored. With the same sight it lays the same tiles."""
        return rules if self.reads_rules else None

    def holding(self, rules: Rules) -> "Bot":
        """One that plays as this does under `rules`, however deals are scored. Not every bot can."""
        return self

    def beyond_its_training(self, rules: Rules) -> list[str]:
        """The fields whose values are so far from what it was fitted on that it may play them badly."""
        return []

    def seconds_under(self, rules: Rules) -> float:
        """`seconds_per_deal`, allowing for the tiles."""
        return self.seconds_per_deal * (self.double_nine_cost if rules.tile_set == "double_nine" else 1)

    def made_of(self) -> tuple[object, ...]:
        """For a user's bot, the functions and options that decide its play."""
        return ()

    def __repr__(self) -> str:
        return f"<bot {self.name}>"


@dataclass(frozen=True)
class Option:
    default: object
    read: Callable[[object, str], object]  # from the typed value and the option's name
    help: str
    choices: Sequence[str] = ()


@dataclass(frozen=True)
class Recipe:
    """All that is declared of a built-in bot. `build` takes the values of its `options`."""

    plays: str
    build: Callable[..., Bot]
    options: Mapping[str, Option] = field(default_factory=dict)
    _: KW_ONLY
    rung: int  # its place on the ladder, from careless to perfect
    reads: Reads = Reads.NOTHING
    # Raise it with any change to what a seed plays, so that old runs of this bot are not extended.
    revision: int = 1
    leans_on: tuple[str, ...] = ()  # the bots whose play or weights it uses


class BotError(SimdomError):
    """A user's bot raised an error or broke the rules, in match number `match`."""

    def __init__(self, message: str, match: int) -> None:
        super().__init__(message)
        self.match = match

    @classmethod
    def at(cls, bot: str, fault: str, match: int, deal: int, turn: int, position: str) -> "BotError":
        place = f"match {match}, deal {deal}, turn {turn}: {position}"
        return cls(f"The bot {quote(bot)} {fault}\nPosition: {place}", match)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.match)


def count_option(default: int, most: int, help: str) -> Option:
    return Option(default, lambda value, name: whole_number(value, name, 1, most), help)


def choice_option(choices: Sequence[str], help: str) -> Option:
    """The first choice is the default."""
    return Option(choices[0], lambda value, name: choose(value, choices, f"a value of {name}"), help, choices)
