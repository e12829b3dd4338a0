"""Bots in plain Python."""

from collections.abc import Callable
from functools import partial

from simdom.bots.plain import Chooser, Opinion, PlainBot, name_of


def bot(
    function: Chooser | None = None, *, wants_open: Opinion | None = None, wants_redeal: Opinion | None = None
) -> PlainBot | Callable[[Chooser], PlainBot]:
    """Make a bot of `function(view, rng)`, which returns one of `view.legal`. Also a decorator.

    `wants_open(view)` and `wants_redeal(view)` answer the two questions that some rules ask before the
    lead. Both default to yes. A forced move is played without asking the bot.
    """
    if function is None:
        return partial(bot, wants_open=wants_open, wants_redeal=wants_redeal)  # type: ignore[return-value]
    return PlainBot(function, name_of(function), wants_open, wants_redeal)
