"""The card of one set of rules."""

from simdom.language import Language, rounded
from simdom.questions.card import at_large
from simdom.questions.card.result import DRAWS, LENGTH, MINUTES, OPENING, CardResult
from simdom.questions.card.sides import Sides
from simdom.questions.compare.result import BETTER_PAIR
from simdom.questions.compare.words.lookup import in_focus
from simdom.report.charts.poster_blocks import Bars
from simdom.report.words.subjects import metric_subject
from simdom.report.words.voice import state
from simdom.results.figures import Interval

_SMALL_EDGE, _WIDEST_SHARE = 0.01, 0.2


def title(result: CardResult, say: Language) -> str:
    if _is_too_small(result):
        return say("card.portrait.too_small")
    found = {row.metric: row.interval for row in result.rows}
    deals = found[LENGTH].value
    length = (
        _stated(result, MINUTES, say)
        if result.pace
        else say("card.portrait.length", x=say.number(deals), n=rounded(deals, 0))
    )
    key, metric = ("draws", DRAWS[0]) if DRAWS[0] in found else ("better", BETTER_PAIR)
    ends = say(f"card.portrait.{key}", x=say.number(100 * found[metric].value))
    return say.listed([length, ends, *_opening_edge(found[OPENING], say)])


def findings(result: CardResult, say: Language) -> list[str]:
    if _is_too_small(result):
        return [say("card.portrait.too_small")]
    outright = {OPENING: DRAWS[1]} if DRAWS[1] in result.matters else {}
    metrics = (own for own in result.focus if not result.is_by_definition(result.row(result.baseline, own)))
    told = [_stated(result, outright.get(own, own), say) for own in metrics]
    split = result.focus.index(OPENING)
    return [say.listed(part) for part in (told[:split], told[split : split + 2], told[split + 2 :])]


def bars(result: CardResult, sides: Sides, say: Language) -> Bars:
    found = [
        (own, at_large.bar(result, own, sides.all[0], say))
        for own in in_focus(result, say)
        if own.name != MINUTES
    ]
    return Bars([bar if own.is_share else bar._replace(end=float("nan")) for own, bar in found], 1)


def _stated(result: CardResult, metric: str, say: Language) -> str:
    subject, value = metric_subject(result, metric, say), result.row(result.baseline, metric).interval.value
    return state(subject.claim, value, at_large.decimals_for(result, subject), say)


def _is_too_small(result: CardResult) -> bool:
    shares = (row.interval for row in result.rows if result.measures[row.metric].is_share)
    return not all(own.high - own.low <= _WIDEST_SHARE for own in shares)


def _opening_edge(share: Interval, say: Language) -> list[str]:
    """Nothing, if the sample leaves it open."""
    if share.low > 0.5 + _SMALL_EDGE:
        return [say("card.portrait.helps")]
    if share.high < 0.5 - _SMALL_EDGE:
        return [say("card.portrait.hurts")]
    is_small = share.low > 0.5 - 2 * _SMALL_EDGE and share.high < 0.5 + 2 * _SMALL_EDGE
    return [say("card.portrait.small")] if is_small else []
