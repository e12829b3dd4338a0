"""An explanation as an image, as sentences to paste and as a report."""

from collections.abc import Iterator
from itertools import accumulate

from simdom.errors import choose
from simdom.language import Language, capital
from simdom.options import as_flags
from simdom.questions.card.at_large import SIDE_EFFECTS
from simdom.questions.card.result import USUAL_BOT
from simdom.questions.card.sides import in_order
from simdom.questions.chapter import Chapter
from simdom.questions.compare.result import BETTER_PAIR, MISTAKES
from simdom.questions.explain.result import COLUMNS, EffectRow, ExplanationResult
from simdom.report.charts.canvas import Chart
from simdom.report.charts.colours import BLUE, GREYS, INK, ORANGE
from simdom.report.charts.poster import PosterBlock, poster
from simdom.report.charts.poster_blocks import Bar, Bars, Heading, Line, Notice
from simdom.report.page import Block, DataTable, Page, PageSection
from simdom.report.words import method
from simdom.report.words.cautions import cautions, on_the_players
from simdom.report.words.digits import brief, column_decimals, margin, plain_decimals, short, spell_difference
from simdom.report.words.names import Name, each_change, in_one_phrase, lineup_name, rules_name, told_apart
from simdom.report.words.subjects import Subject, metric_subject
from simdom.report.words.voice import Conclusion, bare_change, sentence, state_change, state_each, state_range
from simdom.results.figures import Interval
from simdom.rules import differences
from simdom.rules.exact_values import goes_without_saying

_MOST_METRICS, _MOST_RULES = 3, 3  # in the sentences
_WORTH_SAYING = 0.05  # of the largest effect
_MOST_OF_IT, _OVERSHOOTS = 0.55, 1.25  # of the whole difference


def page(result: ExplanationResult, say: Language) -> Page:
    return chapter(result, say).alone(result, say)


def chapter(result: ExplanationResult, say: Language) -> Chapter:
    subjects, (first, second) = _subjects(result, say), result.variants
    drawn = [image(result, say, own.name) for own in subjects] or [image(result, say)]
    sections = [
        PageSection(own.heading, [chart, _table(result, own, say)])
        for own, chart in zip(subjects, drawn, strict=False)
    ]
    how: list[Block] = [
        method.rules_in_words(first.label, first.rules, say),
        method.changes_in_words(first.rules, {second.label: second.rules}, say),
        *method_notes(result, say),
    ]
    told = Conclusion(_told(result, say) if result.gaps else sentences(result, say))
    shown = sections or [PageSection("", drawn)]
    return Chapter(
        _heading(result, say), told, shown, how, in_a_line=sentence(drawn[0].title), command=_words(result)
    )


def image(result: ExplanationResult, say: Language, metric: str | None = None) -> Chart:
    if not result.gaps:
        return poster(
            "explanation", _heading(result, say), capital(_no_difference(result, say)), [], say("card.made")
        )
    name = (
        _subjects(result, say)[0].name
        if metric is None
        else choose(metric, result.gaps, "a metric explained")
    )
    subject = metric_subject(result, name, say)
    bars = [*_steps(result, subject, say)]
    blocks: list[PosterBlock] = [
        Notice(" ".join(on_the_players(result, say))),
        Heading(subject.label, say("explain.steps")),
        Bars(bars, *_span(bars)),
        Line(" ".join(map(sentence, _together(result, subject, say)))),
    ]
    effects = [row.interval for row in result.effects(name)]
    small_print = [
        say(
            "explain.played",
            deals=short(result.deals_played, say, 2),
            players=lineup_name(result.bots, say).where,
        ),
        say(
            "explain.margin",
            margin=margin(effects, subject.is_share, column_decimals(effects, subject.is_share), say),
        ),
        *[say("card.weaker_pair", slips=say.number(1 / MISTAKES))] * (name == BETTER_PAIR),
        say("card.made"),
    ]
    title = ". ".join(map(capital, _findings(result, subject, say, _MOST_RULES - 1)))
    return poster(subject.file_name, _heading(result, say), title, blocks, " ".join(small_print))


CHARTS = {"explanation": image}


def sentences(result: ExplanationResult, say: Language) -> list[str]:
    if not result.gaps:
        return [sentence(f"{_heading(result, say)}: {_no_difference(result, say)}")]
    return [sentence(_heading(result, say)), *_told(result, say)]


def _told(result: ExplanationResult, say: Language) -> list[str]:
    first, *others = _subjects(result, say)
    if not result.metrics:
        others = [own for own in others if _is_news(result, own.name)][: _MOST_METRICS - 1]
    found, last = list[str](), ""
    one_rule = tuple(say(f"explain.{key}", change="") for key in ("most", "only"))
    for subject in (first, *others):
        figures, reason = _findings(result, subject, say, _MOST_RULES)
        is_again = reason == last and reason.startswith(one_rule)
        found += [figures, say("explain.likewise") if is_again else reason, *_together(result, subject, say)]
        last = reason
    return [*map(sentence, found), *on_the_players(result, say)]


def method_notes(result: ExplanationResult, say: Language) -> list[str]:
    if not result.gaps:
        return []
    orders = say("explain.method." + ("sampled" if result.sampled_orders else "every_order"))
    size = say(
        "explain.method.rounds", rounds=result.rounds, deals=say.number(result.deals_played), bots=result.bots
    )
    return [orders, size, *cautions(result, say)]


def command(result: ExplanationResult, say: Language) -> str:
    return method.to_paste(_words(result), say)


def _names(result: ExplanationResult, say: Language) -> list[Name]:
    return [
        *told_apart({own.label: rules_name(own.label, own.rules, say) for own in result.variants}).values()
    ]


def _heading(result: ExplanationResult, say: Language) -> str:
    first, second = _names(result, say)
    return (
        say("explain.heading", first=first.where, second=second.where)
        if result.gaps
        else say("card.heading.plain")
    )


def _no_difference(result: ExplanationResult, say: Language) -> str:
    return say("explain." + ("idle" if differences(*result.all_rules()) else "identical"))


def _differs(result: ExplanationResult, metric: str) -> bool:
    gap = result.gaps[metric]
    diff = gap.diff.interval
    return (diff.low > 0 or diff.high < 0) and abs(diff.value) > gap.matters


def _is_news(result: ExplanationResult, metric: str) -> bool:
    return _differs(result, metric) and not any(
        goes_without_saying(own, metric) for own in result.all_rules()
    )


def _subjects(result: ExplanationResult, say: Language) -> list[Subject]:
    """As they were asked for, or else from the greatest difference to the least, and side effects last."""

    def rank(metric: str) -> tuple[bool, bool, float]:
        gap = result.gaps[metric]
        size = abs(gap.diff.interval.value) / (gap.matters or 1) * _is_news(result, metric)
        return metric in SIDE_EFFECTS, not size, -size

    return [
        metric_subject(result, own, say)
        for own in (result.gaps if result.metrics else sorted(result.gaps, key=rank))
    ]


def _change(result: ExplanationResult, row: EffectRow, say: Language, side: int = 1) -> str:
    """A rule, as that side has it."""
    rules = result.variants[side].rules
    return in_one_phrase(each_change(rules, in_order(row.fields, rules), say), say)


def _findings(result: ExplanationResult, subject: Subject, say: Language, most: int) -> list[str]:
    """The figures, and what accounts for them."""
    gap, rows = result.gaps[subject.name], result.effects(subject.name)
    ends, clear = [gap.first.interval, gap.second.interval], [row for row in rows if row.is_clear]
    if is_apart := _differs(result, subject.name):
        figures = say.listed(state_each(subject.claim, [*zip(_names(result, say), ends, strict=True)], say))
    else:
        figures = say("explain.alike", finding=state_range(subject.claim, ends, say))
        clear = [row for row in clear if abs(row.effect) > gap.matters]
    if not clear:
        return [figures, say("explain.none_clear" if is_apart else "explain.none_moves")]
    top, others = rows[0], [max(-row.low, row.high) for row in rows[1:]]
    stands_out = is_apart and top.is_clear and min(abs(top.low), abs(top.high)) > max(others, default=0)
    if stands_out and _MOST_OF_IT < top.effect / gap.diff.interval.value < _OVERSHOOTS:
        return [figures, say("explain.most" if others else "explain.only", change=_change(result, top, say))]
    parts = [
        f"{stating(subject.claim, row.interval, say)} {_change(result, row, say)}"
        for stating, row in zip([state_change, *[bare_change] * (most - 1)], clear, strict=False)
    ]
    return [figures, say("explain.by_rule", findings="; ".join(parts))]


def _together(result: ExplanationResult, subject: Subject, say: Language) -> Iterator[str]:
    rows = result.effects(subject.name)
    least = _WORTH_SAYING * max((abs(row.effect) for row in rows), default=0)
    for row in [row for row in rows if row.acts_together and abs(row.alone - row.effect) > least][:1]:
        alone = Interval(*(own - row.effect + row.alone for own in row.interval))
        change, finding = _change(result, row, say), state_change(subject.claim, alone, say)
        if not row.is_clear:
            yield say("explain.only_alone", change=change, finding=finding)
        elif alone.low < 0 < alone.high:
            finding = state_change(subject.claim, row.interval, say)
            yield say("explain.only_together", change=change, finding=finding)
        else:
            effect = bare_change(subject.claim, row.interval, say)
            yield say("explain.together", change=change, finding=finding, effect=effect)


def _steps(result: ExplanationResult, subject: Subject, say: Language) -> Iterator[Bar]:
    gap, rows = result.gaps[subject.name], result.effects(subject.name)
    ends, names = [gap.first.interval, gap.second.interval], _names(result, say)
    sizes = [Interval(abs(row.effect), row.low, row.high) for row in rows]
    decimals = max(plain_decimals(own, subject.is_share) for own in (ends, sizes))
    first, last = (
        Bar(
            name.label,
            brief(own, subject.is_share, say, decimals),
            own.value,
            INK,
            start=own.value,
            mark=own.value,
        )
        for name, own in zip(names, ends, strict=True)
    )
    yield first
    for row, start in zip(rows, accumulate((row.effect for row in rows), initial=first.end), strict=False):
        text = spell_difference(row.interval, subject.is_share, say, decimals).value
        colour = GREYS[1] if not row.is_clear else BLUE if row.effect > 0 else ORANGE
        was = say("explain.instead", rules=names[0].label, change=_change(result, row, say, 0))
        note = was if row.is_clear and row in rows[:_MOST_RULES] else ""
        yield Bar(capital(_change(result, row, say)), text, start + row.effect, colour, note, start)
    yield last


def _span(bars: list[Bar]) -> tuple[float, float]:
    """The highest and the lowest, with room for the steps that may be chance to look small."""
    high, low = (pick(own.end for own in bars) for pick in (max, min))
    room = max(0.06 * (high - low), (0.04 * abs(high) - high + low) / 2)
    return high + room, low - room


def _table(result: ExplanationResult, subject: Subject, say: Language) -> DataTable:
    effects = result.effects(subject.name)
    decimals = column_decimals((row.interval for row in effects), subject.is_share)
    rows = []
    for row in effects:
        effect, alone = (
            spell_difference(own, subject.is_share, say, decimals)
            for own in (row.interval, Interval.of(row.alone, None, None))
        )
        rows.append([capital(_change(result, row, say)), row.rule, effect.value, effect.span, alone.value])
    headings = [say(f"explain.column.{own}") for own in ("rule", "fields", "effect", "interval", "alone")]
    in_full = [{name: getattr(row, name) for name in COLUMNS} for row in effects]
    return DataTable(
        subject.file_name, headings, rows, in_full, say("explain.in_points") * subject.is_share, 2
    )


def _words(result: ExplanationResult) -> list[str]:
    flags = as_flags(
        metrics=result.metrics,
        bots=result.bots != USUAL_BOT and result.bots,
        precision=result.precision,
        seed=result.seed,
    )
    return ["explain", *method.named_rules_words({own.label: own.rules for own in result.variants}), *flags]
