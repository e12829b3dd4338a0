"""What every bot has besides its play, and how a built-in one is made from its name."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from simdom.engine.policy import Policy
from simdom.errors import SimdomError, choose
from simdom.numbers import whole_number


class Bot(Policy):
    # As typed on the command line, options included.
    name = "random"
    # Rough, for four of them on one core. It sets default sample sizes and the size of the first tasks.
    seconds_per_deal = 7e-8
    # Such a bot holds the interpreter's lock, so only processes can run it in parallel.
    in_python = False
    # Whether its moves can depend on how deals are scored, or on the score.
    reads_rules = False
    # For a user's bot, a digest of its code, so that a stored run is never resumed with another.
    code: str | None = None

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
    plays: str
    build: Callable[..., Bot]
    options: Mapping[str, Option] = field(default_factory=dict)


class BotError(SimdomError):
    """A user's bot raised an error or broke the rules, in match number `match`."""

    def __init__(self, message: str, match: int) -> None:
        super().__init__(message)
        self.match = match

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.match)


def count_option(default: int, most: int, help: str) -> Option:
    return Option(default, lambda value, name: whole_number(value, name, 1, most), help)


def choice_option(choices: Sequence[str], help: str) -> Option:
    """The first choice is the default."""
    return Option(choices[0], lambda value, name: choose(value, choices, f"a value of {name}"), help, choices)
