"""Numbers with no more digits than their interval supports."""

import math
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from simdom.language import Language
from simdom.results.figures import Interval

_MOST_DECIMALS = 5


class Spelt(NamedTuple):
    """An `Interval` as text, with the same decimals throughout."""

    value: str
    low: str
    high: str
    span: str  # "49.1% to 50.3%", for a table
    interval: str  # "95% interval 49.1% to 50.3%", for a sentence


def decimals_for(half_width: float) -> int:
    """Enough decimals to reach the first digit of an interval's half-width."""
    if not 0 < half_width < math.inf:
        return 1
    return min(max(0, -math.floor(math.log10(half_width / 0.95))), _MOST_DECIMALS)


def column_decimals(column: Iterable[Interval], is_share: bool) -> int:
    """As many decimals as the widest of the intervals supports."""
    widths = [own.high - own.low for own in column if own.has_ends and own.high > own.low]
    return decimals_for((100 if is_share else 1) * max(widths, default=0) / 2)


def plain_decimals(column: Sequence[Interval], is_share: bool, steps: int = 2) -> int:
    """The fewest decimals that keep the lowest and highest value `steps` apart, if the intervals allow."""
    values = [own.value * (100 if is_share else 1) for own in column if own.is_defined] or [0]
    spread, largest = max(values) - min(values), max(map(abs, values))
    by_size = 0 if largest >= (3 if is_share else 15) else 1 if largest >= 0.3 else 2
    by_spread = 0 if not 0 < spread < steps else 1 if is_share or spread >= steps / 20 else 2
    by_least = int(is_share and 0 < min(values) < 0.5)
    return min(max(by_size, by_spread, by_least), column_decimals(column, is_share))


def figure(value: float, is_share: bool, decimals: int, say: Language) -> str:
    """Without its unit. A share is out of 100, and is rounded neither to nothing nor to certainty."""
    if not is_share:
        return say.number(value, decimals)
    step = 10**-decimals
    if 0 < 100 * value <= step / 2 or 100 - step / 2 <= 100 * value < 100:
        return "<" + say.number(step, decimals) if value < 0.5 else ">" + say.number(100 - step, decimals)
    return say.number(100 * value, decimals)


def spell(found: Interval, is_share: bool, say: Language, decimals: int | None = None) -> Spelt:
    """Shares are in %."""
    if not found.is_defined:
        return _without_ends(say("summary.undefined"), say("summary.undefined"), say)
    is_whole = is_share and found.value in (0, 1)
    if is_whole and decimals is None:  # "100%" says it all, though its interval needs the digits
        value = percent(found.value, say)
    else:
        shown = column_decimals([found], is_share) if decimals is None else decimals
        value = brief(found, is_share, say, shown)
    if not found.has_ends:
        return _without_ends(value, say("summary.undefined" if is_whole else "summary.unknown"), say)
    decimals, ends = _ends(found, is_share, decimals)
    low, high = (say.number(end, decimals) + "%" * is_share for end in ends)
    return _with_ends(value, low, high, say)


def brief(found: Interval, is_share: bool, say: Language, decimals: int | None = None) -> str:
    """The estimate alone."""
    decimals = plain_decimals([found], is_share) if decimals is None else decimals
    return figure(found.value, is_share, decimals, say) + "%" * is_share


def margin(column: Iterable[Interval], is_share: bool, decimals: int, say: Language) -> str:
    """How far any of the intervals reaches from its value, rounded up."""
    reaches = [max(own.high - own.value, own.value - own.low) for own in column if own.has_ends]
    if not reaches:
        return say("summary.unknown")
    steps = math.ceil(max(reaches) * (100 if is_share else 1) * 10**decimals - 0.05)
    return "±" + say.number(max(steps, 1) / 10**decimals, decimals)


def _ends(found: Interval, is_share: bool, decimals: int | None) -> tuple[int, tuple[float, float]]:
    """With fewer decimals than its own, an interval is rounded outward, so that it keeps a width."""
    own, scale = column_decimals([found], is_share), 100 if is_share else 1
    if decimals is None or decimals >= own:
        return own if decimals is None else decimals, (scale * found.low, scale * found.high)
    steps = 10**decimals
    low, high = math.floor(scale * found.low * steps), math.ceil(scale * found.high * steps)
    return decimals, (low / steps, high / steps)


def spell_difference(found: Interval, is_share: bool, say: Language, decimals: int | None = None) -> Spelt:
    """With signs. Shares are in percentage points."""
    unknown = say("summary.unknown")
    if not found.is_defined:
        return _without_ends(unknown, unknown, say)
    decimals = column_decimals([found], is_share) if decimals is None else decimals
    value = signed((100 if is_share else 1) * found.value, decimals, say)
    if not found.has_ends:
        return _without_ends(value, unknown, say)
    low, high = (signed(end, decimals, say) for end in _ends(found, is_share, decimals)[1])
    return _with_ends(value, low, high, say)


def _with_ends(value: str, low: str, high: str, say: Language) -> Spelt:
    span, interval = (say(f"summary.{key}", low=low, high=high) for key in ("span", "interval"))
    return Spelt(value, low, high, span, interval)


def _without_ends(value: str, missing: str, say: Language) -> Spelt:
    return Spelt(value, missing, missing, missing, say("summary.no_interval"))


def signed(value: float, decimals: int, say: Language) -> str:
    return ("+" if round(value, decimals) > 0 else "") + say.number(value, decimals)


def short(value: float, say: Language, digits: int = 6) -> str:
    """With at most so many significant digits, and no trailing zeros or exponent."""
    rounded = Decimal(f"{round(value, 12):.{digits}g}").normalize()
    return say.number(float(rounded), max(0, -int(rounded.as_tuple().exponent)))


def percent(share: float, say: Language, digits: int = 6) -> str:
    return short(100 * share, say, digits) + "%"


def p_value(p: float, say: Language) -> str:
    return "<" + short(0.001, say) if p < 0.001 else short(p, say, 2)


def estimate_cells(column: Sequence[Interval], is_share: bool, say: Language) -> list[tuple[str, str]]:
    """Each estimate and its interval, with the same decimals down the column."""
    decimals = column_decimals(column, is_share)
    return [(text.value, text.span) for text in (spell(found, is_share, say, decimals) for found in column)]


def estimate_headings(say: Language) -> list[str]:
    return [say("summary.column.estimate"), say("summary.column.interval")]


def plain_value(value: float, is_share: bool, say: Language) -> str:
    """For a value that has no interval."""
    return percent(value, say, 4) if is_share else short(value, say, 4)
