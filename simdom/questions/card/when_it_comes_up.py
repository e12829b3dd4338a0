"""What a card says first: how often a rule comes up, who gains then, and the matches that it decides."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from simdom.language import Language, capital
from simdom.questions.card.result import FEWEST_CASES, CardResult, OccasionRow
from simdom.questions.card.sides import Side, Sides, briefly
from simdom.report.charts.colours import BLUE, GREYS
from simdom.report.charts.poster import PosterBlock
from simdom.report.charts.poster_blocks import Bar, Bars, Heading, Line, Pictogram
from simdom.report.words.digits import figure, plain_decimals
from simdom.report.words.subjects import Claim
from simdom.report.words.voice import fronted, sentence, state
from simdom.results.figures import Measured
from simdom.rules.exact_values import unit_of
from simdom.rules.fields import halves_matter

_WIDEST_SHARE, _MOST_SHOWN = 0.25, 3
_WORTH_SHOWING = 2  # a margin, in points
_COMMON = 0.15  # from here on it is counted in a hundred, and below as one in so many


class Case(NamedTuple):
    """One occasion: its row for each proposal, and its figure under today's rules and under each of those."""

    rows: Sequence[OccasionRow]
    figures: Sequence[tuple[Side, Measured]]

    @property
    def first(self) -> OccasionRow:
        return self.rows[0]

    @property
    def is_share(self) -> bool:
        return self.first.is_share

    @property
    def can_be_judged(self) -> bool:
        widths = (own.interval.high - own.interval.low for _, own in self.figures)
        is_narrow = all(width <= (_WIDEST_SHARE if self.is_share else math.inf) for width in widths)
        return is_narrow and min(own.n for _, own in self.figures) >= FEWEST_CASES


def cases(result: CardResult, sides: Sides) -> list[Case]:
    """The commonest first. Left out are any that only a proposal brings about, and points in other units."""
    by_label, grouped = {own.label: own for own in sides.all}, defaultdict[object, list[OccasionRow]](list)
    for row in result.occasions:
        is_comparable = row.is_share or unit_of(by_label[row.variant].rules) == unit_of(sides.all[0].rules)
        if is_comparable and (row.today.n or not row.proposed.n or row.how_often.n < 100 * FEWEST_CASES):
            grouped[row.occasion, row.figure].append(row)
    found = [
        Case(rows, [(sides.all[0], rows[0].today), *((by_label[row.variant], row.proposed) for row in rows)])
        for rows in grouped.values()
    ]
    return sorted(found, key=lambda own: -own.first.how_often.interval.value)[:_MOST_SHOWN]


def how_often(case: Case, say: Language) -> str:
    found, (some, among) = case.first.how_often, _one_in(case.first.how_often.interval.value)
    if case.first.today.n < FEWEST_CASES:
        some = case.first.today.n
        amount = say("occasions.of_the_sample" if some else "occasions.never", x=some, of=say.number(found.n))
    else:
        amount = say("occasions.in_so_many", x=some, of=say.number(among), n=some)
    return say(f"occasions.often.{case.first.key}", x=amount, size=case.first.size, n=some)


def who_gains(case: Case, sides: Sides, say: Language, is_title: bool = False) -> str:
    if not case.can_be_judged:
        return say("occasions.too_rare")
    (today, now), *others = case.figures
    first = _claim(case, today, now, "now", say)
    # A proposal under which nobody wins these deals has no figure to give.
    won = [(side, own) for side, own in others if not _nobody_wins(case, side)]
    if is_title and won[1:]:
        low, high = (_amount(case, pick(own.interval.value for _, own in won), say) for pick in (min, max))
        span = low if low == high else say("metrics.spread.range", low=low, high=high)
        amount = _halved(case, say("occasions.in_100", x=span), say) if case.is_share else span
        form = "then_who" if _nobody_wins(case, today) else "then"
        return say(
            "occasions.depending", now=first, then=say(f"occasions.{form}.{case.first.figure}", x=amount)
        )
    if won and not sides.is_one_proposal:
        forms = ["now" if _nobody_wins(case, today) else "bare", *["bare"] * len(won)]
        parts = (
            f"{_claim(case, *own, form, say)} {own[0].where}" for own, form in zip(won, forms, strict=False)
        )
        return say.listed([f"{first} {today.where}", *parts])
    (proposal, then), change = others[0], case.first.difference
    where = say("card.with_it") if sides.is_one_proposal else proposal.where + ","
    if change.low <= 0 <= change.high and _nobody_wins(case, today) == _nobody_wins(case, proposal):
        return say("occasions.today_and_then", now=first, where=where, then=say("occasions.much_the_same"))
    then_said = _claim(case, proposal, then, "then_who" if _nobody_wins(case, today) else "then", say)
    return say("occasions.today_and_then", now=first, where=where, then=then_said)


def flips(result: CardResult, sides: Sides, say: Language) -> list[str]:
    """A finding for each proposal whose changes of winner are all its own."""
    found = []
    for side in sides.all[1:]:
        for row in (own for own in result.own_flips if (own.variant, own.level) == (side.label, "match")):
            has_draws = any(halves_matter(own.rules, "matches") for own in (sides.all[0], side))
            key = "card.flips." + ("result" if has_draws else "winner")
            if row.interval.high < 0.01:
                found.append(fronted(side.where, say(key, x=say("card.flips.hardly")), say))
            elif row.interval.high - row.interval.low < max(row.interval.value, 0.02):
                found.append(
                    fronted(
                        side.where,
                        state(Claim.of(key, "matches", say), max(row.interval.value, 0.01), 0, say),
                        say,
                    )
                )
    return found


def blocks(case: Case, sides: Sides, say: Language, is_alone: bool) -> Iterator[PosterBlock]:
    share, key = case.first.how_often.interval.value, case.first.figure
    among = min(_one_in(share)[1], 100)
    yield Heading(capital(how_often(case, say)))
    if is_alone:
        yield Pictogram(among, _one_in(share)[0] if _one_in(share)[1] == among else share * among)
    if not case.can_be_judged:
        yield Line(sentence(say("occasions.too_rare")))
        return
    note = capital(say(f"metrics.halves.{_halves(case)}")) if _halves(case) else ""
    heading = say(f"occasions.heading.{key}")
    yield Heading(heading, note) if is_alone else Line(heading + f" ({note.lower()})" * bool(note))
    bars = [
        _bar(case, side, own, GREYS[1] if place == 0 and sides.game else BLUE, say)
        for place, (side, own) in enumerate(case.figures)
    ]
    yield Bars(bars, 1 if case.is_share else max(own.interval.high for _, own in case.figures))
    yield Line(" ".join(map(sentence, _favours(case, sides, say))))


def _favours(case: Case, sides: Sides, say: Language) -> Iterator[str]:
    ways, who = defaultdict[str, list[str]](list), say(f"occasions.who.{case.first.key}")
    for row, (side, _) in zip(case.rows, case.figures[1:], strict=True):
        if row.difference.low > 0 or row.difference.high < 0:
            ways["better" if row.difference.value > 0 else "worse"].append(side.where)
    for way, wheres in ways.items():
        where = say("card.with_it") if sides.is_one_proposal else say.listed(wheres, "or")
        yield say(f"occasions.{way}", where=where, who=who)


def _bar(case: Case, side: Side, found: Measured, colour: str, say: Language) -> Bar:
    if _nobody_wins(case, side):
        return Bar(briefly(side.name), say("occasions.nobody"), 0, colour)
    value, low, high = found.interval
    text = _amount(case, value, say) + "%" * case.is_share
    margin = round((high - low) * (50 if case.is_share else 0.5))
    if margin < _WORTH_SHOWING or value in (0, 1):
        return Bar(briefly(side.name), text, value, colour)
    return Bar(briefly(side.name), f"{text} ±{margin}", value, colour, reach=(low, high))


def _one_in(share: float) -> tuple[int, int]:
    """As people say it: 1 in 65, or 33 in 100."""
    if share >= _COMMON or not share > 0:
        return round(100 * share) if share > 0 else 0, 100
    among = 1 / share
    step = 1 if among < 25 else 5 if among < 100 else 10 ** (len(str(round(among))) - 2)
    return 1, step * round(among / step)


def _amount(case: Case, value: float, say: Language) -> str:
    column = [own.interval for _, own in case.figures]
    return figure(value, case.is_share, 0 if case.is_share else plain_decimals(column, False), say)


def _claim(case: Case, side: Side, found: Measured, form: str, say: Language) -> str:
    """`form` is a table under `occasions`, or `bare` for the amount alone."""
    if _nobody_wins(case, side):
        return say("occasions.nobody_wins." + ("then" if form.startswith("then") else "now"))
    amount = _amount(case, found.interval.value, say)
    if case.is_share:
        key = "all" if found.estimate == 1 else "of_those" if form == "now" else "in_100"
        amount = _halved(case, say(f"occasions.{key}", x=amount), say)
    elif form == "now":
        amount = say("metrics.amount.score", x=amount, n=found.interval.value)
    return amount if form == "bare" else say(f"occasions.{form}.{case.first.figure}", x=amount)


def _nobody_wins(case: Case, side: Side) -> bool:
    is_block = case.is_share and case.first.key in ("tie", "block_count", "blank_in_a_block")
    return is_block and (
        side.rules.block_winner == "none" or (case.first.key, side.rules.tie) == ("tie", "none")
    )


def _halves(case: Case) -> str:
    """What counts half in its figures, if much does."""
    counts = "ties" if case.first.key == "tie" else "deals"
    sides = (side for side, _ in case.figures if case.is_share and not _nobody_wins(case, side))
    return counts if any(halves_matter(side.rules, counts) for side in sides) else ""


def _halved(case: Case, amount: str, say: Language) -> str:
    return say("metrics.equivalent") + amount if _halves(case) and amount[:1].isdigit() else amount
