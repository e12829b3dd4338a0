"""A user's own bots, in plain Python or with NumPy."""

from functools import partial
from typing import Any

from simdom.bots.base import Bot
from simdom.bots.common_options import COMMON_OPTIONS, with_options
from simdom.bots.fast.bot import FastBot
from simdom.bots.fast.scorer import ScoreFunction
from simdom.bots.lineup import BotLike, read_options, resolve_bot
from simdom.bots.plain import Chooser, Opinion, PlainBot, name_of
from simdom.errors import SimdomError, quote


def bot(
    function: Chooser | None = None,
    *,
    wants_open: Opinion | None = None,
    wants_redeal: Opinion | None = None,
    **options: Any,
) -> Any:
    """Make a bot of `function(view, rng)`, which returns one of `view.legal`. Also a decorator.

    `wants_open(view)` and `wants_redeal(view)` answer the two questions that some rules ask before the
    lead. Both default to yes. A forced move is played without asking the bot. `mistakes=`, `lead=` and
    `support=` are the options that every bot takes.
    """
    if function is None:
        return partial(bot, wants_open=wants_open, wants_redeal=wants_redeal, **options)
    return _with_typed_options(PlainBot(function, name_of(function), wants_open, wants_redeal), options)


def fast_bot(function: ScoreFunction | None = None, *, then: BotLike = "random", **options: Any) -> Any:
    """Make a bot of `function(moves)`, which scores every legal move of many deals at once. Also a decorator.

    `moves` holds NumPy arrays with an entry for each move, such as `moves.pips` and `moves.closes`, and the
    function returns a number for each. The bot `then` picks among the moves that score highest, and answers
    the questions before the lead. `mistakes=`, `lead=` and `support=` are the options that every bot takes.
    """
    if function is None:
        return partial(fast_bot, then=then, **options)
    if not callable(function) or isinstance(function, PlainBot):
        raise SimdomError(
            f"A fast bot is made of a function of (moves), not {quote(function)}. Give another bot as then=."
        )
    try:
        tie_breaker = resolve_bot(then)
    except SimdomError as error:
        raise SimdomError(f"then: {str(error).removeprefix('bots: ')}") from error.__cause__
    return _with_typed_options(FastBot(function, name_of(function), tie_breaker), options)


def _with_typed_options(made: Bot, options: dict[str, Any]) -> Bot:
    typed = [f"{key}={value}" for key, value in options.items()]
    return with_options(made, read_options(made.name, COMMON_OPTIONS, typed))
