"""The chance of winning a match from any score."""

from typing import TYPE_CHECKING

from simdom.bots.base import Bot
from simdom.bots.lineup import BotLike, resolve_lineup, shortest
from simdom.errors import SimdomError, quote
from simdom.numbers import whole_number
from simdom.options import Number
from simdom.questions.equity.plan import MOST_CHECK_MATCHES, equity_result, shown_chances
from simdom.questions.equity.result import OPENERS, EquityResult
from simdom.questions.result import Result, frame_of
from simdom.rules import NamedRules, RulesLike, resolve_rules
from simdom.rules.warnings import warn_if_endless
from simdom.runs.plan.forecast import deals_per_match
from simdom.runs.plan.request import read_seed

if TYPE_CHECKING:
    import pandas as pd

_USUAL_CHECK_DEALS = 2_000_000


class Equity(Result):
    def __init__(self, named: NamedRules, bot: Bot, matches: int, seed: int) -> None:
        self._data: EquityResult = equity_result(named, bot, matches, seed)
        self._chances = shown_chances(named, bot)[:, :-1, :-1]

    def table(self) -> "pd.DataFrame":
        """Our `chance` in the match, by who `opens` next (`we`, `they`, `double_six`) and both scores."""
        import pandas as pd

        scores = range(self._chances.shape[1])
        index = pd.MultiIndex.from_product([OPENERS, scores, scores], names=["opens", "ours", "theirs"])
        return pd.DataFrame({"chance": self._chances.ravel().astype(float)}, index=index)

    def check(self) -> "pd.DataFrame":
        """Positions from whole matches, in bands: the table's mean `forecast`, and how they ended."""
        bands = [band.to_dict() for band in self._data.check]
        return frame_of(bands, ["forecast", "estimate", "se", "low", "high", "n"])


def equity(
    rules: RulesLike | NamedRules = "standard",
    bots: BotLike = "tuned",
    *,
    matches: Number = None,
    seed: Number = None,
) -> Equity:
    """The table by which search bots aim at the match, for four of one bot.

    `matches` and `seed` are for the check against whole matches.
    """
    named = resolve_rules(rules)
    usual = int(round(_USUAL_CHECK_DEALS / deals_per_match(named.rules), -2))
    count = usual if matches is None else whole_number(matches, "matches", 1, MOST_CHECK_MATCHES)
    bot, *others = shortest(resolve_lineup(bots))
    if others:
        raise SimdomError(
            f"bots: the table is for equal teams, so it takes one bot for all seats. Try {quote(bot.name)}."
        )
    warn_if_endless([named])
    return Equity(named, bot, count, read_seed(seed))
