"""What goes on a comparison's page, and in what order."""

import statistics
from collections.abc import Iterator, Sequence
from dataclasses import replace

from simdom.language import Language
from simdom.options import as_flags
from simdom.questions.chapter import Chapter
from simdom.questions.compare import charts, tables
from simdom.questions.compare.result import ComparisonResult
from simdom.questions.compare.words import lookup, sentences
from simdom.questions.compare.words.answers import conclusion
from simdom.report.charts.breakdowns import CHOSEN
from simdom.report.page import Block, Bullets, Page, PageSection
from simdom.report.words import method
from simdom.report.words.digits import plain_value, short, spell
from simdom.report.words.subjects import Subject, breakdown_subject, metric_subject, users_breakdowns
from simdom.report.words.voice import sentence
from simdom.rules import spell_value

CHARTS = {
    "differences": charts.differences,
    "estimates": charts.estimates,
    "lines": charts.lines,
    "heatmap": charts.heatmap,
    "flips": charts.flips,
    "distribution": charts.distribution,
}
_SENTENCES_IN_THE_ANSWER, _SENTENCES_AT_A_GLANCE = 2, 4
_METRICS_CHARTED, _MOST_MOVED, _COLUMNS = 6, 2, 4
_NAMES_IN_A_TITLE = 3


def default_chart(result: ComparisonResult, say: Language) -> str:
    rows = lookup.estimated(result, lookup.in_focus(result, say)[0])
    if len(result.variants) == 1 or not lookup.contrasted(rows):
        return "estimates"
    return "lines" if result.swept else "differences"


def page(result: ComparisonResult, say: Language) -> Page:
    closing = [*method_blocks(result, say), *method.closing(result, _command(result, say), say)]
    closing += method.left_out(result, say)
    told = conclusion(result, say).sentences(say)
    more = [Bullets(told[_SENTENCES_IN_THE_ANSWER:])] if told[_SENTENCES_IN_THE_ANSWER:] else []
    return Page(
        question(result, say),
        told[:_SENTENCES_IN_THE_ANSWER],
        [PageSection("", more), *sections(result, say), method.section(closing, say)],
        [*told[_SENTENCES_IN_THE_ANSWER:_SENTENCES_AT_A_GLANCE], *_glance(result, say)],
        [*more, "", *_details(result, say)],
    )


def chapter(result: ComparisonResult, say: Language) -> Chapter:
    parts, how = [*sections(result, say)], method_blocks(result, say)
    return Chapter(question(result, say), conclusion(result, say), parts, how, sentences.notes(result, say))


def question(result: ComparisonResult, say: Language) -> str:
    shared, variants, _ = lookup.names(result, say)
    first, *others = variants.values()
    changed = [field for field in result.swept if field in result.changed] or result.changed
    if not others:
        return say("compare.question." + ("bots" if len(result.lineups) > 1 else "alone"), where=first.where)
    if shared and (result.swept or len(changed) == 1) and changed:
        fields = say.listed(say(f"rules.field.{field}") for field in changed)
        return say("compare.question.fields", fields=fields, where=shared.where, n=len(changed))
    if len(others) >= _NAMES_IN_A_TITLE:
        return say("compare.question.many", n=len(variants))
    elsewhere = say.listed((own.where for own in others), "or")
    return say("compare.question.few", others=elsewhere, base=first.where)


def sections(result: ComparisonResult, say: Language) -> Iterator[PageSection]:
    """All that comes between the answer and the method."""
    if notes := sentences.notes(result, say):
        yield PageSection("", notes)
    subjects = lookup.leading(result, say, _MOST_MOVED)
    built_in = [own for own in subjects if not own.info.is_users][:_METRICS_CHARTED]
    for subject in (own for own in subjects if own.info.is_users or own in built_in):
        yield PageSection(subject.heading, list(_metric_blocks(result, subject, say)))
    if result.flips and "flips" in result.answer:
        drawn = [charts.flips(result, say)] if result.on_top(lookup.own_flips(result)) else []
        yield PageSection(say("compare.heading.flips"), [*drawn, *_flip_blocks(result, say)])
    for by in result.breakdowns:
        yield from _breakdown_section(result, breakdown_subject(result, by, say), say)
    if result.skill:
        chart_and_table: list[Block] = [charts.skill(result, say), tables.skill_table(result, say)]
        yield PageSection(say("compare.heading.skill"), [*chart_and_table, say("compare.skill.method")])
    for of in result.distributions:
        yield PageSection(say(f"report.distribution.{of}"), [charts.distribution(result, say, of)])
    rest = [*_what_else(result, subjects, say), *_exact(result, say)]
    yield PageSection("", [*rest, tables.every_metric(result, say)])


def method_blocks(result: ComparisonResult, say: Language) -> list[Block]:
    first, *others = result.variants
    blocks: list[Block] = [method.rules_in_words(first.label, first.rules, say)]
    if others:
        blocks.append(method.changes_in_words(first.rules, {own.label: own.rules for own in others}, say))
    sampling = say(f"report.method.unit.{method.sampling(result)}")
    blocks += [f"{lookup.sample_line(result, say)} {sampling}", *method.definitions(result, say)]
    if others:
        sizes = {lookup.matters(result, own, say): own for own in reversed(lookup.in_focus(result, say))}
        stated = "; ".join(f"{size} ({subject.mention})" for size, subject in sizes.items())
        paired = say(f"compare.paired.{result.method}", base=lookup.where(result, result.baseline, say))
        blocks += [f"{paired} {say('compare.method', sizes=stated)}", *_pairing(result, say)]
    return blocks


def _glance(result: ComparisonResult, say: Language) -> Iterator[Block]:
    subjects = lookup.leading(result, say, _MOST_MOVED)
    for start in range(0, len(subjects), _COLUMNS):
        yield tables.short_table(result, subjects[start : start + _COLUMNS], say)
    if result.count == 1 or not any(row.interval.has_ends for row in result.rows):
        yield sentence(say("summary.no_interval"))
    yield from [say("compare.marks")] * (len(result.variants) > 1)
    yield from _users_breakdowns(result, say)
    yield from _what_else(result, subjects, say)
    yield from sentences.notes(result, say)
    yield f"{lookup.sample_line(result, say)} {say('summary.more')}"


def _details(result: ComparisonResult, say: Language) -> Iterator[Block]:
    yield lookup.sample_line(result, say)
    yield from sentences.notes(result, say)
    every = (metric_subject(result, metric, say) for metric in result.matters)
    for subject in dict.fromkeys([*lookup.leading(result, say, len(result.matters)), *every]):
        yield tables.metric_table(result, subject, say)
    yield from _users_breakdowns(result, say)
    yield from _flip_blocks(result, say) if result.flips else ()
    yield from _pairing(result, say)


def _users_breakdowns(result: ComparisonResult, say: Language) -> Iterator[Block]:
    for subject in users_breakdowns(result, say):
        if rows := result.breakdowns[subject.name]:
            yield tables.breakdown_table(result, subject, rows, say)


def _metric_blocks(result: ComparisonResult, subject: Subject, say: Language) -> Iterator[Block]:
    rows = lookup.estimated(result, subject)
    if rows and result.swept:
        yield charts.lines(result, say, subject.name)
        if len(result.swept) > 1 and result.on_top(rows):
            yield charts.heatmap(result, say, subject.name)
    elif rows:
        yield charts.estimates(result, say, subject.name)
    if lookup.contrasted(rows) and "difference" in result.answer:
        yield charts.differences(result, say, subject.name)
    yield replace(tables.metric_table(result, subject, say), caption=say("compare.heading.figures"))
    if result.interactions:
        yield from map(sentence, sentences.interaction_finding(result, subject, say))
        yield tables.interaction_table(result, subject, say)


def _flip_blocks(result: ComparisonResult, say: Language) -> list[Block]:
    caveat = "left_out" if len(lookup.own_flips(result)) < len(result.flips) else "own"
    return [tables.flip_table(result, say), say(f"compare.flips.{caveat}")]


def _breakdown_section(result: ComparisonResult, subject: Subject, say: Language) -> Iterator[PageSection]:
    """One that was asked for is shown whole. One that an answer rests on shows only the cases at issue."""
    is_asked_for = subject.info.is_users or subject.name in result.shown_breakdowns
    rows = result.breakdowns[subject.name] if is_asked_for else lookup.rare_cases(result, subject.name)
    if result.on_top(rows):
        chart = charts.breakdown(result, subject, rows, say)
        table = tables.breakdown_table(result, subject, rows, say)
        is_chosen = subject.name == CHOSEN and not subject.info.is_users
        yield PageSection(subject.heading, [chart, *[say("report.lead.caveat")] * is_chosen, table])


def _what_else(result: ComparisonResult, shown: Sequence[Subject], say: Language) -> Iterator[str]:
    apart = {row.metric for row in result.rows if row.note == "different units"}
    in_other_units = [own for own in lookup.main_subjects(result, say) if own.name in apart]
    for key, subjects in (("else", lookup.moved(result, say)), ("units", in_other_units)):
        if mentions := [own.mention for own in subjects if own not in shown]:
            yield say(f"compare.{key}", metrics=say.listed(mentions))


def _exact(result: ComparisonResult, say: Language) -> Iterator[str]:
    for row in result.on_top(result.rows):
        exact = result.exact.get(row.variant, {}).get(row.metric)
        if exact is not None and row.estimate is not None:
            subject, where = metric_subject(result, row.metric, say), lookup.where(result, row.variant, say)
            true, seen = plain_value(exact, subject.is_share, say), spell(row.interval, subject.is_share, say)
            yield say("compare.exact", where=where, subject=subject.label, exact=true, seen=seen.value)


def _pairing(result: ComparisonResult, say: Language) -> list[str]:
    rows = lookup.about(lookup.in_focus(result, say)[0], result.rows)
    gains = [row.pairing for row in rows if row.pairing]
    if not gains:
        return []
    low, middle, high = (short(gain, say, 2) for gain in (min(gains), statistics.median(gains), max(gains)))
    return [say("compare.pairing." + ("same" if low == high else "range"), low=low, middle=middle, high=high)]


def _command(result: ComparisonResult, say: Language) -> list[str]:
    def typable(metrics: list[str]) -> list[str]:
        return [metric for metric in metrics if not result.measures[metric].uses_function]

    flags = as_flags(
        lineups=result.lineups,
        measures=method.typable_measures(result, say),
        metrics=typable(result.metrics),
        matters=[f"{metric}={result.matters[metric]:g}" for metric in typable(result.set_matters)],
    )
    variants = [method.rules_word(own.rules, own.label) for own in result.variants]
    start = _sweep_words(result) if result.swept else ["compare", *variants]
    return [*start, *flags, *method.sample_flags(result)]


def _sweep_words(result: ComparisonResult) -> list[str]:
    preset, settings = method.preset_and_settings(result.variants[0].rules, result.base)
    fixed, vary = [settings[field] for field in settings if field not in result.swept], []
    for field in result.swept:
        values = dict.fromkeys(spell_value(getattr(own, field)) for own in result.all_rules())
        vary.append(f"{field}={','.join(values)}")
    return ["sweep", preset, *as_flags(set=fixed, vary=vary)]
