"""What a card says of the game at large: which metrics move, and which of them leads."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

from simdom.language import Language, capital, rounded
from simdom.questions.card.result import DRAWS, IN_TIME, LENGTH, MINUTES, OPENING, CardResult
from simdom.questions.card.sides import Side, Sides, accounting_for, briefly
from simdom.questions.compare.result import BETTER_PAIR
from simdom.questions.compare.rows import MetricRow
from simdom.questions.compare.words.lookup import about, estimated, in_focus, moved
from simdom.questions.compare.words.sentences import outcome
from simdom.report.charts.colours import BLUE, GREYS
from simdom.report.charts.poster import PosterBlock
from simdom.report.charts.poster_blocks import Bar, Bars, Grid, Heading, Spread, Spreads
from simdom.report.words.digits import brief, column_decimals, margin, plain_decimals, short
from simdom.report.words.main_metrics import BOOKKEEPING
from simdom.report.words.names import Name
from simdom.report.words.subjects import Subject, metric_subject
from simdom.report.words.voice import bare, fronted, state, state_each, state_range
from simdom.rules.field_scope import live_differences
from simdom.rules.fields import DECLARED
from simdom.stats.quantiles import is_on_the_edge, least_covering, share_within

CHANGED = ("more", "fewer")
# A change that the sample leaves open is still slight if it is under so many times the size that matters,
# or for an average under this share of it.
_SLIGHT_TIMES, _SLIGHT_SHARE = 4, 0.05
# A card looks at about a dozen metrics, so they share the 5% of error.
_BEYOND_CHANCE = 0.05 / 12
# Each follows from the length of a match or from another rule, so none answers an argument.
SIDE_EFFECTS = ("shutout", "comeback", "tied")
_UNTOLD = ("redealt", *BOOKKEEPING)  # they move by definition, or are in each region's own units
_ARROWS, _COLUMNS, _MOST_STEPS = {"more": "▲", "fewer": "▼"}, 4, 36


def change(result: CardResult, row: MetricRow) -> str:
    """One of `CHANGED`, or `same`, `slight`, `unclear` or `unfinished`. Empty for the first rules."""
    if row.variant == result.baseline or row.note == "different units":
        return ""
    if row.note == "unfinished":
        return row.note
    found, is_share = outcome(result, row), result.measures[row.metric].is_share
    # A reader would take a change for chance if it were smaller than the margin in the foot.
    is_hidden = is_share and abs(row.difference.value) < _widest(result) / 2
    if found in CHANGED and ((row.p_adjusted or 0) > _BEYOND_CHANCE or is_hidden):
        found = "unclear"
    slight = max(
        _SLIGHT_TIMES * result.matters[row.metric], 0 if is_share else _SLIGHT_SHARE * row.interval.value
    )
    is_slight = found == "unclear" and -slight <= row.difference.low <= row.difference.high <= slight
    return "slight" if is_slight else found


def changed(result: CardResult, say: Language, label: str | None = None) -> list[Subject]:
    """What any proposal changes, or this one, from the most to the least, and side effects last."""
    rows = [row for row in result.rows if label in (None, row.variant) and change(result, row) in CHANGED]
    apart = {
        row.metric for row in result.rows if row.note == "different units" or result.is_by_definition(row)
    }
    wanted = {row.metric for row in rows} - apart - {*_UNTOLD}
    found = [own for own in moved(result, say, label) if own.name in wanted]
    return sorted(found, key=lambda own: own.name in SIDE_EFFECTS)


def leading(result: CardResult, sides: Sides, say: Language) -> list[Subject]:
    """What the rules that always apply are about or, for regions, the greatest difference. It may be none."""
    first, *others = result.all_rules()
    abouts = (DECLARED[name].about for own in others for name in live_differences(first, own))
    declared = [own.metrics for own in abouts if not own.occasions and {*own.metrics} <= {*result.matters}]
    moving = [own.name for own in changed(result, say) if own.name not in (*SIDE_EFFECTS, MINUTES)]
    if sides.are_regions or not (declared or result.occasions):
        declared = [(name,) for name in (*moving, LENGTH)]
    metrics = min(
        declared,
        key=lambda own: [*moving, own[0]].index(own[0]) + len(moving) * (own[0] not in moving),
        default=(),
    )
    return [metric_subject(result, MINUTES if own == LENGTH and result.pace else own, say) for own in metrics]


def finding(result: CardResult, subject: Subject, sides: Sides, say: Language, is_placed: bool = True) -> str:
    """A metric under each set of rules. Unless it `is_placed`, one proposal's leaves out what is proposed."""
    rows = [result.row(own.label, subject.name) for own in sides.all]
    found, changes = [row.interval for row in rows], {change(result, row) for row in rows[1:]}
    decimals = decimals_for(result, subject)
    if sides.is_one_proposal:
        then, now = (
            state(subject.claim, found[1].value, decimals, say),
            bare(subject.claim, found[0].value, decimals, say),
        )
        key = "instead" if changes & {*CHANGED} else "unclear" if "unclear" in changes else "as_today"
        text = say(f"card.lead.{key}", finding=then, today=now, subject=subject.mention)
        return fronted(sides.all[1].where if is_placed else "", text, say)
    if not changes & {*CHANGED}:
        key = "unclear" if "unclear" in changes else "alike"
        return say(
            f"card.lead.{key}", finding=state_range(subject.claim, found, say), subject=subject.mention
        )
    named = [
        (Name(side.name, side.where), row.interval)
        for side, row in zip(sides.all, rows, strict=True)
        if not sides.game or change(result, row) in ("", *CHANGED)
    ]
    return say.listed(
        state_each(
            subject.claim, sorted(named, key=lambda own: own[1].value) if sides.are_regions else named, say
        )
    )


def the_rest(result: CardResult, told: Sequence[Subject], sides: Sides, say: Language) -> str:
    """What does not move, and what the sample leaves open."""
    groups, subjects = (
        defaultdict[str, list[str]](list),
        [own for own in in_focus(result, say) if own not in told],
    )
    for subject in (own for own in subjects if own.name != MINUTES):
        changes = {change(result, row) for row in about(subject, result.rows)} - {""}
        groups[
            "unclear"
            if changes <= {"unclear", "same", "slight"} and "unclear" in changes
            else "slight"
            if changes <= {"same", "slight"}
            else ""
        ].append(subject.mention)
    if groups["slight"] and not groups["unclear"] + groups[""]:
        found = say("card.rest.all" if told else "card.rest.game")
    elif groups["unclear"] and not groups["slight"] + groups[""]:
        found = say("card.rest.all_unclear")
    else:
        parts = (
            say(f"card.rest.{key}", subjects=say.listed(groups[key], "or" if key == "slight" else "and"))
            for key in ("slight", "unclear")
            if groups[key]
        )
        found = "; ".join(parts)
    return say("card.rest.if_blind", finding=found) if groups["slight"] and result.unseen else found


def on_the_edge(result: CardResult, sides: Sides, say: Language) -> Iterator[str]:
    """Where nine in ten falls between two numbers of deals."""
    for side, counts in _lengths(result, sides):
        row, deals = result.row(side.label, MINUTES), least_covering(counts, IN_TIME)
        if row.low != row.high or is_on_the_edge(counts, IN_TIME):
            nearest = min((deals - 1, deals), key=lambda own: abs(share_within(counts, own) - IN_TIME))
            if share_within(counts, deals) - share_within(counts, deals - 1) > 0.02 and row.interval.has_ends:
                times = {
                    key: _minutes(result, own, say) for key, own in (("x", nearest), ("next", nearest + 1))
                }
                share = say.number(100 * share_within(counts, nearest), 1)
                yield fronted(
                    side.where if sides.all[1:] else "", say("card.edge", share=share, **times), say
                )


def lead_blocks(result: CardResult, subject: Subject, sides: Sides, say: Language) -> list[PosterBlock]:
    if subject.name == MINUTES:
        return [Heading(say("card.spread.heading"), say("card.spread.note")), spreads(result, sides, say)]
    bars = [
        bar(result, subject, side, say)._replace(
            label=side.name if sides.are_regions else briefly(side.name),
            note=capital(accounting_for(subject.name, side, sides.all, say)) if sides.are_regions else "",
            colour=GREYS[1] if sides.game and side is sides.all[0] else BLUE,
        )
        for side in sides.all
    ]
    high = 1 if subject.is_share else max((own.end for own in bars if own.end > 0), default=1)
    in_order = sorted(bars, key=lambda own: own.end) if sides.are_regions else bars
    return [Heading(subject.label, note(result, subject, say)), Bars(in_order, high)]


def spreads(result: CardResult, sides: Sides, say: Language) -> Spreads:
    lengths = [*_lengths(result, sides)]
    last = max(least_covering(counts, 0.985) for _, counts in lengths)
    step = math.ceil(last / _MOST_STEPS)
    edges, rows = range(0, last + step, step), []
    for side, counts in lengths:
        shares = [share_within(counts, edge + step) - share_within(counts, edge) for edge in edges]
        deals, is_grey = (
            least_covering(counts, IN_TIME),
            sides.game and side is sides.all[0] and sides.all[1:],
        )
        within = say("card.spread.row", x=_minutes(result, deals, say))
        rows.append(
            Spread(
                briefly(side.name),
                shares,
                math.ceil(deals / step),
                GREYS[1] if is_grey else BLUE,
                note=within,
            )
        )
    ticks = [(place + 0.45, _minutes(result, (place + 1) * step, say)) for place in range(len(edges))]
    every = math.ceil(len(ticks) / 7)
    return Spreads(rows, ticks[every - 1 :: every])


def bar(result: CardResult, subject: Subject, side: Side, say: Language) -> Bar:
    row = result.row(side.label, subject.name)
    value = math.nan if result.is_spoilt(row) else row.interval.value
    return Bar(
        subject.label,
        cell(result, subject, row, say),
        value,
        note=note(result, subject, say),
        mark=subject.info.fair,
    )


def columns(result: CardResult, shown: Sequence[Subject], say: Language) -> list[Subject]:
    """What players always ask, and what else moves most."""
    names = [*DRAWS[: DRAWS[0] in result.focus], LENGTH, OPENING, BETTER_PAIR]
    names += [*(own.name for own in changed(result, say)), "blocked", "shutout"]
    names = [MINUTES, *names] if result.pace else names
    wanted = (name for name in dict.fromkeys(names) if name not in [own.name for own in shown])
    return [metric_subject(result, name, say) for name in wanted][:_COLUMNS]


def grid(result: CardResult, subjects: Sequence[Subject], sides: Sides, say: Language) -> Grid:
    def marked(subject: Subject, side: Side) -> tuple[str, bool]:
        row = result.row(side.label, subject.name)
        arrow = _ARROWS.get(change(result, row), "") * bool(sides.game)
        return cell(result, subject, row, say) + arrow, bool(arrow)

    headings = [
        (say.optional("card.column", own.name) or own.label) + f" ({say('card.half')})" * own.has_halves
        for own in subjects
    ]
    rows = [(briefly(side.name), [marked(own, side) for own in subjects]) for side in sides.all]
    return Grid(say("card.at_large"), headings, rows)


def cell(result: CardResult, subject: Subject, row: MetricRow, say: Language) -> str:
    is_missing = result.is_spoilt(row) or not row.interval.is_defined
    return "–" if is_missing else brief(row.interval, subject.is_share, say, decimals_for(result, subject))


def decimals_for(result: CardResult, subject: Subject) -> int:
    """Enough to show a change that is marked as one."""
    rows = estimated(result, subject)
    found = [row.interval for row in rows]
    if subject.name == MINUTES:
        return int(any(own.value != round(own.value) for own in found))
    if not any(change(result, row) in CHANGED for row in rows):
        return min(plain_decimals(found[:1], subject.is_share), 1)
    decimals, scale = plain_decimals(found, subject.is_share), 100 if subject.is_share else 1
    is_hidden = any(
        change(result, row) in CHANGED
        and rounded(scale * row.interval.value, decimals) == rounded(scale * found[0].value, decimals)
        for row in rows
    )
    return decimals + is_hidden


def note(result: CardResult, subject: Subject, say: Language) -> str:
    is_fixed = any(map(result.is_by_definition, about(subject, result.rows)))
    return say("card.by_the_rules") if is_fixed else say.optional("card.note", subject.name)


def margin_of_shares(result: CardResult, say: Language) -> str:
    shares = [row.interval for own in in_focus(result, say) if own.is_share for row in estimated(result, own)]
    return margin(shares, True, min(column_decimals(shares, True), 1), say)


def _widest(result: CardResult) -> float:
    rows = (row for row in result.rows if row.metric in result.focus and not result.is_spoilt(row))
    return max(
        (
            row.high - row.low
            for row in rows
            if result.measures[row.metric].is_share and row.high is not None and row.low is not None
        ),
        default=0,
    )


def _lengths(result: CardResult, sides: Sides) -> Iterator[tuple[Side, Sequence[tuple[int, int]]]]:
    counts = {row.variant: row.counts for row in result.distributions.get(LENGTH, ())}
    return ((side, counts[side.label]) for side in sides.all if side.label in counts)


def _minutes(result: CardResult, deals: int, say: Language) -> str:
    return short(round((result.pace or 0) * deals, 1), say)
