"""What a comparison found, one statement at a time, for its answer, its charts' titles and its notes."""

from collections import defaultdict
from collections.abc import Sequence

from scipy import special

from simdom.language import Language
from simdom.questions.compare.result import ComparisonResult
from simdom.questions.compare.rows import SAME_DEALS, BreakdownRow, FlipRow, MetricRow, Obstacle, SkillRow
from simdom.questions.compare.words.lookup import about, estimated, largest, names, played_by, where
from simdom.report.charts.breakdowns import by_level, worth_drawing
from simdom.report.words import voice
from simdom.report.words.cautions import cautions, unfinished
from simdom.report.words.names import Name
from simdom.report.words.subjects import Claim, Subject, level_name, users_breakdowns, users_metrics
from simdom.report.words.voice import Finding, Named
from simdom.results.figures import Interval
from simdom.rules.fields import halves_matter

_TOO_MANY_TO_NAME = 5  # variants beside the first, in one sentence


def by_variant(
    result: ComparisonResult, rows: Sequence[MetricRow | BreakdownRow | FlipRow], say: Language
) -> list[Named]:
    return [(names(result, say).variants[row.variant], row.interval) for row in rows]


def outcome(result: ComparisonResult, row: MetricRow) -> str:
    """`more`, `fewer`, `same` or `unclear`, beside the first variant."""
    matters = result.matters[row.metric]
    if result.moves(row):
        return "more" if row.difference.value > 0 else "fewer"
    is_within = -matters <= row.difference.low and row.difference.high <= matters
    return "same" if row.verdict == "negligible" or (not row.verdict and is_within) else "unclear"


def difference_finding(result: ComparisonResult, subject: Subject, say: Language) -> str:
    first, *others = rows = result.on_top(about(subject, result.rows))
    judged = [row for row in others if row.diff is not None]
    if not judged:
        note = note_text(rows[-1].note or "undefined", say)
        return say("compare.no_verdict", subject=subject.mention, note=note)
    groups = defaultdict[str, list[MetricRow]](list)
    for row in judged:
        groups[outcome(result, row)].append(row)
    changed = [row for row in judged if row in groups["more"] + groups["fewer"]]
    if len(judged) >= _TOO_MANY_TO_NAME and changed:
        return _spread_of_the_open(result, subject, [first, *judged], say).text
    ((base, before), *named), shared = by_variant(result, [first, *changed], say), names(result, say).shared
    base = Name("", "") if shared and changed else base  # which the question has given
    *after, text = voice.state_each(subject.claim, [*named, (base, before)], say)
    text = say("compare.instead", finding=say.listed(after), before=text) if after else text
    if len(judged) >= _TOO_MANY_TO_NAME or len(groups["same"]) == len(judged) > 2:
        return say("compare.then." + ("all_unclear" if groups["unclear"] else "all_same"), finding=text)
    for key in (key for key in ("same", "unclear") if groups[key]):
        wheres = say.listed((name.where for name, _ in by_variant(result, groups[key], say)), "or")
        text = say(f"compare.then.{key}", finding=text, where=wheres)
    return text


def change_finding(result: ComparisonResult, subject: Subject, bots: str, say: Language) -> Finding:
    """The title of a chart of differences."""
    rows = [row for row in played_by(bots, estimated(result, subject)) if row.diff is not None]
    outcomes = [outcome(result, row) for row in rows]
    changed = [row for row, own in zip(rows, outcomes, strict=True) if own in ("more", "fewer")]
    if not changed:
        key = "same" if {*outcomes} == {"same"} else "unclear"
        return Finding(say(f"compare.chart.{key}", subject=subject.mention))
    named, most = names(result, say).variants, largest(changed)
    change = voice.state_change(subject.claim, most.difference, say)
    key = "one" if len(changed) == 1 else "some" if changed != rows else "all"
    place = where(result, most.variant, say)
    text = say(f"compare.chart.{key}", change=change, where=place, n=len(changed), of=len(rows))
    return Finding(text, [named[row.variant].label for row in changed])


def range_finding(
    result: ComparisonResult, subject: Subject, bots: str, say: Language, most: int = 2
) -> Finding:
    """Over the variants or, if there is only one, over the line-ups. Up to `most` are each given."""
    rows = estimated(result, subject)
    if len(result.variants) == 1:
        named = [(names(result, say).lineups[row.bots], row.interval) for row in rows]
        if len(named) == 2:
            return voice.one_and_the_other(subject.claim, named, say)
    elif len(rows := played_by(bots, rows)) > most:
        return _spread_of_the_open(result, subject, rows, say)
    else:
        named = by_variant(result, rows, say)
    return voice.each_or_spread(subject.claim, named, say, most)


def _spread_of_the_open(
    result: ComparisonResult, subject: Subject, rows: Sequence[MetricRow], say: Language
) -> Finding:
    """A figure that the rules themselves settle would be an end of the range, and no finding."""
    still_open = [row for row in rows if not result.is_by_definition(row)] or rows
    found = voice.spread(subject.claim, by_variant(result, still_open, say), say)
    are_all_open = len(still_open) == len(rows)
    return found if are_all_open else found._replace(text=say("compare.open", finding=found.text))


def unfinished_finding(result: ComparisonResult, say: Language) -> list[str]:
    if not (row := max(result.often_unfinished, key=lambda own: own.share, default=None)):
        return []
    finding = f"{unfinished(row.share, say)} {where(result, row.variant, say)}"
    return [say("summary.unfinished", finding=finding)]


def flip_finding(
    result: ComparisonResult, rows: Sequence[FlipRow], say: Language, is_title: bool = False
) -> str:
    """A title leaves the first rules to the chart's footer."""
    level, base = rows[-1].level, where(result, result.baseline, say)
    has_draws = level == "match" and any(halves_matter(own, "matches") for own in result.all_rules())
    key = "compare.flips." + ("result" if has_draws else "clause")
    claim = Claim.of(key, "matches" if level == "match" else "deals", say)
    named = by_variant(result, [row for row in rows if row.level == level], say)
    if len(named) == 1:
        found = f"{voice.state_one(claim, named[0][1], say)} {named[0][0].where}"
    else:
        found = voice.spread(claim, named, say).text
    key = "pair" if len(result.variants) == 2 else "title" if is_title else "several"
    return say(f"compare.flips.{key}", finding=found, base=base)


def flip_caveat(result: ComparisonResult, say: Language) -> list[str]:
    same_play = [row.same_play for row in result.flips]
    key = "own" if all(same_play) else "some" if any(same_play) else "diverges"
    return [say(f"compare.flips.{key}")] if same_play else []


def interaction_finding(result: ComparisonResult, subject: Subject, say: Language) -> list[str]:
    rows = [row for row in result.on_top(about(subject, result.interactions)) if row.verdict]
    if not rows:
        return []
    verdict = min((row.verdict for row in rows), key=("different", "unclear", "negligible").index)
    row = largest([row for row in rows if row.verdict == verdict])
    change, place = voice.state_change(subject.claim, row.difference, say), where(result, row.variant, say)
    return [say(f"compare.interaction.{verdict}", subject=subject.mention, change=change, where=place)]


def breakdown_finding(result: ComparisonResult, subject: Subject, say: Language) -> str:
    rows = result.on_top(result.breakdowns[subject.name])
    first = worth_drawing([row for row in rows if row.variant == result.baseline])
    levels = [(level_name(subject, row.level, say), row.interval) for row in first]
    found = by_level(subject, levels, say).text
    return voice.fronted(where(result, result.baseline, say), found, say) if result.variants[1:] else found


def chances_ahead(result: ComparisonResult, bots: str, say: Language) -> list[Named]:
    named = names(result, say).variants
    return [(named[row.variant], _chance_ahead(result, row)) for row in played_by(bots, result.skill)]


def skill_finding(result: ComparisonResult, bots: str, say: Language) -> Finding:
    claim = Claim.of("compare.skill.ahead", "times", say, same=SAME_DEALS)
    return voice.spread(claim, chances_ahead(result, bots, say), say)


def _chance_ahead(result: ComparisonResult, skill: SkillRow) -> Interval:
    """Its normal deviate is in proportion to the better pair's lead, and so has the same relative error."""
    key = skill.variant, skill.bots, "team0_match_share"
    share = next((row.interval for row in result.rows if (row.variant, row.bots, row.metric) == key), None)
    if share is None:
        return Interval.of(skill.ahead, None, None)
    error = (share.high - share.low) / 2 / (skill.share - 0.5)
    deviate = special.ndtri(min(skill.ahead, 1 - 1e-12))
    low, high = (float(special.ndtr(deviate * (1 + sign * error))) for sign in (-1, 1))
    return Interval(skill.ahead, low, high)


def notes(result: ComparisonResult, say: Language) -> list[str]:
    """The cautions, and a note on each of the user's measures whose condition nothing met somewhere."""
    cells = [(variant.label, bots) for bots in result.lineups for variant in result.variants]
    unmet = {
        own: [(row.variant, row.bots) for row in about(own, result.rows) if not row.n]
        for own in users_metrics(result, say)
    }
    for own in users_breakdowns(result, say):
        met = {(row.variant, row.bots) for row in result.breakdowns[own.name]}
        unmet[own] = [cell for cell in cells if cell not in met]
    found, named = cautions(result, say), names(result, say)
    for own, empty in unmet.items():
        wheres = [
            named.variants[variant].where + f" {named.lineups[bots].where}" * (len(result.lineups) > 1)
            for variant, bots in empty
        ]
        key = f"measures.{'unmet' if len(empty) == len(cells) else 'unmet_under'}.{own.info.counts}"
        found += [say(key, name=own.mention, where=say.listed(wheres, "nor"))] if empty else []
    return list(dict.fromkeys(found))  # a metric may also be a breakdown


def note_text(note: Obstacle, say: Language) -> str:
    return say(f"compare.note.{note.replace(' ', '_')}")


def among(result: ComparisonResult, finding: str, say: Language, bots: str | None = None) -> str:
    """The finding, with who was playing."""
    return voice.fronted(names(result, say).lineups[bots or result.top_lineup].where, finding, say)
