"""Finding and naming the rows of a comparison."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from simdom.bots.lineup import split_bots, teams_differ
from simdom.language import Language
from simdom.questions.compare.result import ComparisonResult
from simdom.questions.compare.rows import BreakdownRow, CellRow, ContrastRow, FlipRow, MetricRow
from simdom.report.words.digits import short
from simdom.report.words.main_metrics import BOOKKEEPING, is_main, size_of_change
from simdom.report.words.method import sample_size
from simdom.report.words.names import Name, lineup_name, told_apart, variant_names
from simdom.report.words.subjects import Subject, metric_subject
from simdom.rules.fields import TOPICS

Row = TypeVar("Row", bound=CellRow)
Contrast = TypeVar("Contrast", bound=ContrastRow)


class Names(NamedTuple):
    shared: Name | None  # the rules that all the variants start from
    variants: dict[str, Name]
    lineups: dict[str, Name]


def names(result: ComparisonResult, say: Language) -> Names:
    """Kept with the result, since every row of every table asks."""
    kept = vars(result).setdefault("names_by_language", {})
    if say not in kept:
        lineups = told_apart({bots: lineup_name(bots, say) for bots in result.lineups})
        kept[say] = Names(*variant_names(result.rules_by_label, result.base, say), lineups)
    return kept[say]


def where(result: ComparisonResult, variant: str, say: Language) -> str:
    """As in "in Mexico"."""
    return names(result, say).variants[variant].where


def played_by(bots: str, rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if row.bots == bots]


def about(subject: Subject, rows: Sequence[Contrast]) -> list[Contrast]:
    return [row for row in rows if row.metric == subject.name]


def estimated(result: ComparisonResult, subject: Subject) -> list[MetricRow]:
    """The rows that can share an axis: defined, in the first variant's units, and of finished matches."""
    rows = (row for row in about(subject, result.rows) if not result.is_spoilt(row))
    return [row for row in rows if row.estimate is not None and row.note != "different units"]


def contrasted(rows: Sequence[Contrast]) -> list[Contrast]:
    return [row for row in rows if row.diff is not None]


def largest(rows: Sequence[Contrast]) -> Contrast:
    return max(rows, key=lambda row: abs(row.difference.value))


def own_flips(result: ComparisonResult) -> list[FlipRow]:
    """The changes of winner that are a rule's own effect. Where play diverges, most are plain chance."""
    return [row for row in result.flips if row.same_play and row.flipped is not None]


def in_focus(result: ComparisonResult, say: Language) -> list[Subject]:
    """The metrics that were asked for or, if none was, the user's own and the headlines."""
    return [metric_subject(result, metric, say) for metric in result.focus]


def main_subjects(result: ComparisonResult, say: Language) -> list[Subject]:
    differ = teams_differ(split_bots(result.top_lineup))
    shown = (metric for metric in result.matters if is_main(metric, result.measures[metric], differ))
    return [metric_subject(result, metric, say) for metric in shown]


def moved(result: ComparisonResult, say: Language, variant: str | None = None) -> list[Subject]:
    """The main metrics that some variant moves, or this one, from the most moved to the least."""
    sizes, subjects = dict[str, float](), {own.name: own for own in main_subjects(result, say)}
    rows = [row for row in result.on_top(result.rows) if row.metric in subjects]
    first = {row.metric: row for row in rows if row.variant == result.baseline}
    for row in (row for row in rows if variant in (None, row.variant) and result.moves(row)):
        both = first[row.metric], row
        size = size_of_change(both[0].interval.value, row.interval.value, subjects[row.metric].is_share)
        size = 0 if any(map(result.is_by_definition, both)) else size
        sizes[row.metric] = max(size, sizes.get(row.metric, 0))
    order = sorted(sizes, key=lambda own: (not sizes[own], own in BOOKKEEPING, -sizes[own]))
    return [subjects[metric] for metric in order]


def leading(result: ComparisonResult, say: Language, most_moved: int) -> list[Subject]:
    """What was asked for. If nothing was, what the change moves comes before the headlines."""
    focus = in_focus(result, say)
    if result.metrics or "difference" not in result.answer:
        return focus
    own = [subject for subject in focus if subject.info.is_users]
    built_in = [subject for subject in moved(result, say) if not subject.info.is_users]
    return list(dict.fromkeys([*own, *built_in[:most_moved], *focus]))


def rare_cases(result: ComparisonResult, by: str) -> list[BreakdownRow]:
    """The deals that a redeal or tie rule hits, under the first variant with each form of that rule."""
    is_redeal = by == "most_doubles_dealt"
    fields = TOPICS["dealing" if is_redeal else "blocks"]
    levels = [doubles for doubles, _ in result.doubles] if is_redeal else ["tied"]
    firsts = {
        tuple(getattr(own.rules, field) for field in fields): own.label for own in reversed(result.variants)
    }
    return [row for row in result.breakdowns[by] if row.level in levels and row.variant in firsts.values()]


def matters(result: ComparisonResult, subject: Subject, say: Language) -> str:
    """As it was given, or rounded if it was worked out from a figure."""
    size = result.matters[subject.name] * (100 if subject.is_share else 1)
    text = short(size, say, 6 if subject.name in result.set_matters else 2)
    return say("compare.points", size=text) if subject.is_share else text


def sample_line(result: ComparisonResult, say: Language, lineups: Sequence[str] = ()) -> str:
    named = names(result, say)
    bots = "; ".join(named.lineups[own].label for own in lineups or result.lineups)
    line = say("compare.sample", size=sample_size(result, say), bots=bots, seed=result.seed)
    return f"{named.shared.label}. {line}" if named.shared else line
