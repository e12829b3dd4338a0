"""The table of match chances, checked against matches played in full."""

import numpy as np

from simdom.bots.base import Bot
from simdom.bots.search.equity import BONUS_DEALS, DEALS_SAMPLED, LONGEST_TARGET, match_chances, stand_ins
from simdom.compiled import Record
from simdom.engine.matches import play_matches
from simdom.engine.seating import Seating
from simdom.engine.table import Setting, Table
from simdom.errors import SimdomError, quote
from simdom.game.match import UNDECIDED
from simdom.game.opening import HOLDER
from simdom.questions.equity.result import OPENERS, EquityResult, ForecastBand
from simdom.results.figures import measured
from simdom.rules import NamedRules, Rules
from simdom.runs.plan.forecast import deals_per_match
from simdom.runs.totals.columns import halves
from simdom.solver.aims import BY_HOLDER
from simdom.stats.intervals import share_with_error
from simdom.tiles import SEATS
from simdom.version import ENGINE_VERSION, __version__

MOST_CHECK_MATCHES = 10_000_000
_STEPS = 10  # scores shown along each side, and bands of chance in the check
_SLOWEST_BOT = 1e-5  # seconds a deal


def chances_for(named: NamedRules, bot: Bot) -> np.ndarray:
    if named.rules.target > LONGEST_TARGET:
        raise SimdomError(
            f"target = {named.rules.target:,} is past the limit of {LONGEST_TARGET:,} for a table of chances."
        )
    if bot.seconds_per_deal > _SLOWEST_BOT:
        raise SimdomError(
            f"bots: {quote(bot.name)} is too slow for the table's {2 * DEALS_SAMPLED:,} deals. Try tuned."
        )
    return match_chances(named.rules, bot)


def shown_chances(named: NamedRules, bot: Bot) -> np.ndarray:
    """With nothing carried, once the deals' own bonuses are past."""
    return chances_for(named, bot)[_deals_played(named.rules), 0]


def _deals_played(rules: Rules) -> int:
    return min(len(rules.deal_bonuses), BONUS_DEALS, (rules.max_deals or BONUS_DEALS + 1) - 1)


def equity_result(named: NamedRules, bot: Bot, matches: int, seed: int) -> EquityResult:
    chances, target = chances_for(named, bot), named.rules.target
    scores = list(range(0, target, -(-target // _STEPS)))
    shown = shown_chances(named, bot)[:, scores][:, :, scores].astype(float).round(4)
    return EquityResult(
        name=named.name,
        rules=named.rules,
        bots=bot.name,
        seed=seed,
        unit="matches",
        count=matches,
        deals_sampled=DEALS_SAMPLED,
        after_bonus_deals=_deals_played(named.rules),
        stand_ins=stand_ins(named.rules),
        start=float(chances[0, 0, 0, 0, 0]),
        scores=scores,
        chances=dict(zip(OPENERS, shown.tolist(), strict=True)),
        check=_check(Setting(named.rules, seed), bot, matches, chances),
        version=__version__,
        engine_version=ENGINE_VERSION,
    )


def _check(setting: Setting, bot: Bot, matches: int, chances: np.ndarray) -> list[ForecastBand]:
    """Each match gives one forecast, after a deal chosen by its number alone, so they are independent."""
    rules, forecasts = setting.rules, np.full(matches, np.nan)
    span = max(int(deals_per_match(rules)), 1)

    def observe(table: Table, sheet: Record) -> None:
        slot, deal = table.board.slot[: table.size], table.board.deal[: table.size]
        at = np.flatnonzero((deal == 1 + slot % span) & (sheet.match_state[: table.size] == UNDECIDED))
        due, scores = sheet.next_due[at], np.minimum(sheet.scores[:, at], rules.target)
        opens, layer = np.where(due == HOLDER, BY_HOLDER, due & 1), np.minimum(deal[at], len(chances) - 1)
        carry = np.minimum(sheet.carry[0, at], chances.shape[1] - 1)
        forecasts[slot[at]] = chances[layer, carry, opens, scores[0], scores[1]]

    state = play_matches(setting, Seating((bot,) * SEATS), matches, observers=[observe])["state"]
    results, rows = halves(state, 0) / 2, []
    for band in range(_STEPS):
        inside = (np.minimum(np.floor(forecasts * _STEPS), _STEPS - 1) == band) & (state != UNDECIDED)
        if n := len(own := results[inside]):
            seen = share_with_error(float(own.mean()), float(own.std() / n**0.5), n, n)
            rows.append(ForecastBand(forecast=float(forecasts[inside].mean()), **measured(seen)))
    return rows
