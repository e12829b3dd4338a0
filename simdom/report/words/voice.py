"""Figures as a player says them: "the line is blocked in 26 deals in 100"."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from simdom.language import Language, capital, rounded
from simdom.report.words.digits import column_decimals, figure, plain_decimals
from simdom.report.words.names import Name
from simdom.report.words.subjects import Claim
from simdom.results.figures import Interval

Named: TypeAlias = tuple[Name, Interval]

_MOST_NAMED = 3  # at one end of a range
_LONGEST_NAMING = 90  # letters, so that a title stays a title
_UNCOUNTED = ("percent", "plain")  # units
_EXTREMES = {"length": ("longest", "shortest")} | dict.fromkeys(_UNCOUNTED, ("highest", "lowest"))


class Finding(NamedTuple):
    text: str  # with no capital and no full stop
    marked: Sequence[str] = ()  # the labels of the rows that it singles out


class Conclusion(NamedTuple):
    """An answer before it is made into sentences."""

    findings: Sequence[str]  # with no capital
    players: str = ""  # as in "between club players", if the first finding is about one line-up

    def sentences(self, say: Language) -> list[str]:
        """The first says who was playing, and that holds until another does."""
        first = [fronted(self.players, finding, say) for finding in self.findings[:1]]
        return [sentence(finding.removesuffix(".")) for finding in (*first, *self.findings[1:])]


def sentence(text: str) -> str:
    return capital(text) + "."


def fronted(where: str, finding: str, say: Language) -> str:
    return say("compare.fronted", where=where, finding=finding) if where else finding


def state(claim: Claim, value: float, decimals: int, say: Language) -> str:
    if claim.unit == "minutes" and value == round(value):  # so many deals at a pace, and no estimate
        decimals = 0
    shown = rounded(value * (100 if claim.is_share else 1), decimals)
    n = shown or (1 if value and not decimals else shown)  # "<1 deal" takes the singular
    amount = say(f"metrics.amount.{claim.unit}", x=figure(value, claim.is_share, decimals, say), n=n)
    return claim.before + amount + claim.after


def state_one(claim: Claim, found: Interval, say: Language) -> str:
    return state(claim, found.value, plain_decimals([found], claim.is_share), say)


def state_range(claim: Claim, column: Sequence[Interval], say: Language, decimals: int | None = None) -> str:
    decimals = plain_decimals(column, claim.is_share) if decimals is None else decimals
    low, high = _ends(claim, column, decimals, say)
    if low == high:
        return state(claim, column[0].value, decimals, say)
    follows_preposition = claim.before.lower().split()[-1:] == [say("metrics.spread.preposition")]
    key = "range_after_preposition" if follows_preposition else "range"
    amount = say(f"metrics.amount.{claim.unit}", x=say(f"metrics.spread.{key}", low=low, high=high), n=2)
    return claim.before + amount + claim.after


def bare_range(claim: Claim, column: Sequence[Interval], decimals: int, say: Language) -> str:
    low, high = _ends(claim, column, decimals, say)
    return (low if low == high else say("metrics.spread.range", low=low, high=high)) + _sign(claim)


def state_change(claim: Claim, change: Interval, say: Language) -> str:
    """As in "the line is blocked in 2 more deals in 100"."""
    return claim.before + _change(claim, change, claim.unit, say) + claim.after


def state_way(claim: Claim, sign: float, say: Language) -> str:
    """As in "the line is blocked in more deals"."""
    amount = f"{_way(claim, sign, say)} {say.optional('metrics.things', claim.unit)}".strip()
    return claim.before + amount + claim.after


def bare_change(claim: Claim, change: Interval, say: Language) -> str:
    """As in "2 more", after a change that was stated in full."""
    return _change(claim, change, "plain", say)


def state_each(claim: Claim, rows: Sequence[Named], say: Language) -> list[str]:
    """The first in full and the others as bare figures, each with its place."""
    decimals = plain_decimals([found for _, found in rows], claim.is_share)
    texts = [state(claim, rows[0][1].value, decimals, say)]
    texts += [bare(claim, found.value, decimals, say) for _, found in rows[1:]]
    return [f"{text} {name.where}".strip() for text, (name, _) in zip(texts, rows, strict=True)]


def bare(claim: Claim, value: float, decimals: int, say: Language) -> str:
    return figure(value, claim.is_share, decimals, say) + _sign(claim)


def highest(rows: Sequence[Named], sign: int = 1) -> list[Name]:
    """The top row, or with `sign` -1 the bottom, and all that the intervals cannot tell from it."""
    ranked = sorted(rows, key=lambda row: -sign * row[1].value)
    reach = max(min(sign * found.low, sign * found.high) for _, found in rows)
    return [name for name, found in ranked if max(sign * found.low, sign * found.high) >= reach]


def spread(claim: Claim, rows: Sequence[Named], say: Language) -> Finding:
    """The range of some figures. An end is named only by all the rows that could be it with another seed."""
    rows = [row for row in rows if row[1].is_defined]
    if not rows:
        return Finding(say("summary.too_small"))
    whole = state_range(claim, [found for _, found in rows], say)
    sure = [row for row in rows if row[1].has_ends]
    if len(sure) < 2:
        return Finding(whole)
    top, bottom = highest(sure), highest(sure, -1)
    if len(top) == len(bottom) == len(sure):
        return Finding(say("metrics.spread.alike", finding=whole))
    keys = _EXTREMES.get(claim.unit, ("most", "least"))
    ends = {
        key: names
        for key, names in zip(keys, (top, bottom), strict=True)
        if len(names) <= _MOST_NAMED and not set(top) & set(bottom)
    }
    extremes = [
        say(f"metrics.spread.{key}", where=say.listed((name.where for name in names), "or"))
        for key, names in ends.items()
    ]
    while len("; ".join(extremes)) > _LONGEST_NAMING:
        extremes.pop()
    text = say("metrics.spread.named", finding=whole, extremes="; ".join(extremes)) if extremes else whole
    return Finding(text, [name.label for name in next(iter(ends.values()), ())])


def each_or_spread(claim: Claim, rows: Sequence[Named], say: Language, most: int = 3) -> Finding:
    """A few rows are each given, and more by their range."""
    found = spread(claim, rows, say)
    is_few = 1 < len(rows) <= most and all(own.is_defined for _, own in rows)
    if not (is_few and found.marked):
        return found
    each = state_each(claim, rows, say)
    # A name may hold an "and" of its own, so a comma shows where the second figure starts.
    text = say("metrics.spread.two", first=each[0], second=each[1]) if len(each) == 2 else say.listed(each)
    return found._replace(text=text)


def one_and_the_other(claim: Claim, rows: Sequence[Named], say: Language) -> Finding:
    """Both figures, even if they cannot be told apart, which it then says."""
    found = each_or_spread(claim, rows, say)
    if found.marked or not all(own.has_ends for _, own in rows):
        return found
    first, second = state_each(claim, rows, say)
    return Finding(say("metrics.spread.alike", finding=say("metrics.spread.two", first=first, second=second)))


def _ends(claim: Claim, column: Sequence[Interval], decimals: int, say: Language) -> list[str]:
    return [figure(pick(own.value for own in column), claim.is_share, decimals, say) for pick in (min, max)]


def _sign(claim: Claim) -> str:
    return "%" if claim.unit == "percent" else ""


def _change(claim: Claim, change: Interval, unit: str, say: Language) -> str:
    size = abs(change.value) * (100 if claim.is_share else 1)
    decimals = min(0 if size >= 2.95 else 1 if size >= 0.1 else 2, column_decimals([change], claim.is_share))
    values = {"x": say.number(size, decimals), "way": _way(claim, change.value, say)}
    return say(f"metrics.change.{unit}", n=rounded(size, decimals), **values)


def _way(claim: Claim, sign: float, say: Language) -> str:
    return say("metrics.change." + ("more" if sign > 0 else "less" if claim.unit in _UNCOUNTED else "fewer"))
