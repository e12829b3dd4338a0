"""A comparison's answer, computed from its results. Each function gives the findings of one kind."""

from collections.abc import Callable, Iterator, Sequence
from statistics import median
from typing import NamedTuple

from simdom.language import Language
from simdom.questions.compare.result import AnswerKind, ComparisonResult
from simdom.questions.compare.rows import MetricRow
from simdom.questions.compare.words import lookup, sentences
from simdom.report.charts.breakdowns import ENOUGH_TO_NAME
from simdom.report.words import voice
from simdom.report.words.digits import plain_decimals, short
from simdom.report.words.names import Name
from simdom.report.words.subjects import Claim, Subject, breakdown_subject
from simdom.report.words.voice import Conclusion, state_way
from simdom.results.figures import Interval

_METRICS_ANSWERED = 2
_VARIANTS_NAMED = 4  # in one sentence
_STEPS_TO_THE_FAIREST = 8  # so that it is not rounded to the same figure as the next


class _Gap(NamedTuple):
    """How far one line-up's interval is from the last line-up's, under the same rules."""

    size: float
    rows: tuple[MetricRow, MetricRow]


def conclusion(result: ComparisonResult, say: Language) -> Conclusion:
    found = [*sentences.unfinished_finding(result, say)]
    found += [finding for kind in result.answer for finding in _KINDS[kind](result, say)]
    if len(result.variants) == 1 < len(result.lineups) and result.answer[:1] in (["range"], ["difference"]):
        return Conclusion(found)  # its first finding names each line-up
    return Conclusion(found, lookup.names(result, say).lineups[result.top_lineup].where)


def _difference(result: ComparisonResult, say: Language) -> Iterator[str]:
    if len(result.variants) == 1:
        yield from _range(result, say)
        return
    subjects, changed = lookup.leading(result, say, _METRICS_ANSWERED), lookup.moved(result, say)
    built_in = [own for own in (subjects if result.metrics else changed) if not own.info.is_users]
    told = [*(own for own in subjects if own.info.is_users), *built_in[:_METRICS_ANSWERED]]
    if not told and not result.often_unfinished:
        yield _nothing_moves(result, say)
    yield from (sentences.difference_finding(result, subject, say) for subject in told or subjects[:1])
    if told and (steady := [own.mention for own in subjects if own not in told and _is_steady(result, own)]):
        yield say("compare.steady", subjects=say.listed(steady, "nor"))
    yield from sentences.interaction_finding(result, subjects[0], say)
    yield from _by_level_of_play(result, [subjects[0], *told], say, of_difference=True)


def _is_steady(result: ComparisonResult, subject: Subject) -> bool:
    rows = lookup.contrasted(result.on_top(lookup.about(subject, result.rows)))
    return bool(rows) and all(sentences.outcome(result, row) == "same" for row in rows)


def _nothing_moves(result: ComparisonResult, say: Language) -> str:
    if not result.changed:
        return say("compare.nothing.identical")
    compared = [own for own in lookup.main_subjects(result, say) if lookup.estimated(result, own)[1:]]
    are_steady = all(_is_steady(result, own) for own in compared)
    return say("compare.nothing.same" if are_steady else "compare.nothing.unclear")


def _range(result: ComparisonResult, say: Language) -> Iterator[str]:
    for subject in lookup.in_focus(result, say):
        yield sentences.range_finding(result, subject, result.top_lineup, say, _VARIANTS_NAMED).text
    if len(result.variants) > 1 and "order" not in result.answer:
        yield from _by_level_of_play(result, lookup.in_focus(result, say), say, of_difference=False)


def _order(result: ComparisonResult, say: Language) -> Iterator[str]:
    """By the first metric in focus: what every line-up says of the variants' order, and where they part."""
    subject, named = lookup.in_focus(result, say)[0], lookup.names(result, say)
    rows = [row for row in lookup.estimated(result, subject) if row.interval.has_ends]
    if not rows:
        return
    played = {bots: own for bots in result.lineups if (own := lookup.played_by(bots, rows))}
    middles = {bots: median(row.interval.value for row in own) for bots, own in played.items()}

    def side(row: MetricRow) -> int:
        return (row.interval.low > middles[row.bots]) - (row.interval.high < middles[row.bots])

    sides = dict[str, set[int]]()
    for row in rows:
        sides.setdefault(row.variant, set()).add(side(row))
    steady = {way: [named.variants[own].where for own in sides if sides[own] == {way}] for way in (1, -1)}
    for way in filter(steady.get, steady):
        finding = state_way(subject.claim, way, say)
        yield say("compare.order.always", finding=finding, where=say.listed(steady[way]))
    if not any(steady.values()):
        yield say("compare.order.nowhere")
    if parting := [named.variants[own].where for own in sides if sides[own] >= {1, -1}]:
        yield say("compare.order.parts", where=say.listed(parting))


def _by_level_of_play(
    result: ComparisonResult, subjects: Sequence[Subject], say: Language, of_difference: bool
) -> list[str]:
    """The first of the subjects that depends on the level. It is called steady only if all of them are."""
    gaps = {own: gap for own in subjects if (gap := _widest_gap(result, own, of_difference))}
    for subject, gap in gaps.items():
        if gap.size > result.matters[subject.name]:
            return [_level_finding(result, subject, gap.rows, say, of_difference)]
    return [say("compare.level.steady")] if gaps else []


def _widest_gap(result: ComparisonResult, subject: Subject, of_difference: bool) -> _Gap | None:
    def figure(row: MetricRow) -> Interval:
        return row.difference if of_difference else row.interval

    def gap(row: MetricRow, top: MetricRow) -> _Gap:
        return _Gap(max(figure(row).low - figure(top).high, figure(top).low - figure(row).high), (row, top))

    rows = [row for row in lookup.estimated(result, subject) if figure(row).has_ends]
    top = {row.variant: row for row in result.on_top(rows)}
    gaps = [gap(row, top[row.variant]) for row in rows if row.variant in top and row is not top[row.variant]]
    return max(gaps, key=lambda own: own.size, default=None)


def _level_finding(
    result: ComparisonResult, subject: Subject, rows: Sequence[MetricRow], say: Language, of_difference: bool
) -> str:
    named = lookup.names(result, say)
    if of_difference:
        changes = [_change(result, subject, row, say) for row in rows]
        if all(sentences.outcome(result, row) != "same" for row in rows):
            changes[1] = voice.bare_change(subject.claim, rows[1].difference, say)
        parts = [f"{own} {named.lineups[row.bots].where}" for own, row in zip(changes, rows, strict=True)]
    else:
        parts = voice.state_each(
            subject.claim, [(named.lineups[row.bots], row.interval) for row in rows], say
        )
    where = named.variants[rows[0].variant].where
    return say("compare.level.depends", where=where, first=parts[0], second=parts[1])


def _change(result: ComparisonResult, subject: Subject, row: MetricRow, say: Language) -> str:
    if sentences.outcome(result, row) == "same":
        return say("compare.level." + ("hardly" if row.diff else "unchanged"))
    return voice.state_change(subject.claim, row.difference, say)


def _fairest(result: ComparisonResult, say: Language) -> Iterator[str]:
    """By the first metric in focus that has a fair value."""
    fair_values = [(own, own.info.fair) for own in lookup.in_focus(result, say) if own.info.fair is not None]
    if not fair_values:
        return
    subject, fair = fair_values[0]
    for bots in reversed(result.lineups):
        if rows := [
            row for row in lookup.played_by(bots, lookup.estimated(result, subject)) if row.interval.has_ends
        ]:
            found = _nearest(subject.claim, sentences.by_variant(result, rows, say), fair, say)
            yield found if bots == result.top_lineup else sentences.among(result, found, say, bots)


def _nearest(claim: Claim, rows: list[tuple[Name, Interval]], fair: float, say: Language) -> str:
    def distance(own: Interval) -> Interval:
        nearest, furthest = max(own.low - fair, fair - own.high, 0), max(fair - own.low, own.high - fair)
        return Interval(abs(own.value - fair), nearest, furthest)

    best = voice.highest([(name, distance(own)) for name, own in rows], -1)
    decimals = plain_decimals([own for _, own in rows], claim.is_share, _STEPS_TO_THE_FAIREST)
    near = voice.state_range(claim, [own for name, own in rows if name in best], say, decimals)
    if len(best) == len(rows):
        return say("compare.fairest.none", finding=near)
    rest = voice.bare_range(claim, [own for name, own in rows if name not in best], decimals, say)
    key = "named" if len(best) <= _VARIANTS_NAMED else "many"
    where = say.listed((own.where for own in best), "or")
    return say(f"compare.fairest.{key}", where=where, n=len(best), finding=near, rest=rest)


def _flips(result: ComparisonResult, say: Language) -> Iterator[str]:
    rows = result.on_top(lookup.own_flips(result))
    if rows and result.changed and not result.often_unfinished:
        yield sentences.flip_finding(result, rows, say)


def _holder(result: ComparisonResult, say: Language) -> Iterator[str]:
    """How a hand with many doubles fares if it is played, and if the rules throw it in."""
    rows = result.on_top(result.breakdowns["most_doubles_dealt"])
    redeals_at = {variant.label: variant.rules.redeal_doubles for variant in result.variants}
    for doubles in sorted(set(redeals_at.values()) - {0}) or [n for n, _ in result.doubles]:
        own = [row for row in rows if row.level == doubles and row.n >= ENOUGH_TO_NAME]
        thrown = [row for row in own if 0 < redeals_at[row.variant] <= doubles]
        kept = [(Name("", say("compare.holder.kept")), row.interval) for row in own if row not in thrown]
        # Where the variants share their rules, the name of this one is its redeal.
        key = "compare.holder.thrown" + "_as" * (not lookup.names(result, say).shared)
        named = sentences.by_variant(result, thrown, say)
        again = [(Name("", say(key, where=name.where)), found) for name, found in named]
        if fates := [*kept[:1], *again[:1]]:
            claim = Claim.of("compare.holder.clause", "deals", say, n=doubles)
            yield say.listed(voice.state_each(claim.under(result.all_rules(), "deals", say), fates, say))


def _ties(result: ComparisonResult, say: Language) -> Iterator[str]:
    for by in ("ending", "last_player"):
        if rows := [row for row in result.on_top(lookup.rare_cases(result, by)) if row.n >= ENOUGH_TO_NAME]:
            claim = Claim.of(f"compare.ties.{by}", "ties", say)
            claim = claim.under((result.rules_by_label[row.variant] for row in rows), "ties", say)
            yield voice.each_or_spread(claim, sentences.by_variant(result, rows, say), say).text


def _skill(result: ComparisonResult, say: Language) -> Iterator[str]:
    """Over the same number of deals, so that a long match does not pass for a skilful game."""
    if not result.skill:
        yield say("compare.skill.none")
    for bots in reversed(result.lineups):
        if rows := lookup.played_by(bots, result.skill):
            found = sentences.skill_finding(result, bots, say).text
            yield found if bots == result.top_lineup else sentences.among(result, found, say, bots)
            low, high = (short(round(pick(row.deals_needed for row in rows)), say, 2) for pick in (min, max))
            needed = low if low == high else say("metrics.spread.range", low=low, high=high)
            yield from [say("compare.skill.needed", deals=needed)] * (bots == result.top_lineup)


def _breakdown(result: ComparisonResult, say: Language) -> Iterator[str]:
    for by in result.shown_breakdowns:
        if result.breakdowns[by]:
            yield sentences.breakdown_finding(result, breakdown_subject(result, by, say), say)


_KINDS: dict[AnswerKind, Callable[[ComparisonResult, Language], Iterator[str]]] = {
    "difference": _difference,
    "range": _range,
    "order": _order,
    "fairest": _fairest,
    "flips": _flips,
    "holder": _holder,
    "ties": _ties,
    "skill": _skill,
    "breakdown": _breakdown,
}
