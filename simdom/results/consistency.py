"""What a stored result must satisfy beyond its fields' types: that its parts agree with each other."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import singledispatch
from itertools import permutations, product
from typing import NamedTuple

from msgspec import UNSET

from simdom.errors import quote
from simdom.language import Language
from simdom.results.analysis import AnalysisResult
from simdom.results.base import ResultData
from simdom.results.card import MOST_VARIANTS, QUESTIONS, CardResult
from simdom.results.comparison import BREAKDOWNS_FOR_ANSWER, ComparisonResult
from simdom.results.comparison_rows import CellRow
from simdom.results.deals import DealAccount, DealOutcome, ReplayResult
from simdom.results.equity import OPENERS, EquityResult
from simdom.results.measures import MeasureInfo
from simdom.results.run import RunResult
from simdom.results.study import StudyResult
from simdom.results.tournament import TournamentResult
from simdom.rules import FIELDS


class Flaw(NamedTuple):
    field: str  # as the file has it, such as `table[3].variant`
    problem: str


@singledispatch
def flaws(result: ResultData) -> Iterator[Flaw]:
    """Only the first is to be relied on: each check takes those before it to have passed."""
    return iter(())


@flaws.register
def _in_run(run: RunResult) -> Iterator[Flaw]:
    yield from _in_measures(run)
    yield from _missing("summary", _users(run.measures), run.summary)
    yield from _unknown("summary", run.summary, run.measures, "described in measures")
    for field, metrics in (("headlines", run.headlines), ("fixed", run.fixed), ("exact", run.exact)):
        yield from _unknown(field, metrics, run.summary, "in the summary")
    yield from _unworded("headlines", run.headlines, "summary.answer")
    yield from _missing("breakdowns", (run.doubles_breakdown, "lead"), run.breakdowns)
    yield from _missing("distributions", [run.length_distribution], run.distributions)


@flaws.register
def _in_comparison(result: ComparisonResult) -> Iterator[Flaw]:
    labels = [variant.label for variant in result.variants]
    yield from _in_measures(result)
    yield from _repeated("variants", labels)
    yield from _repeated("lineups", result.lineups)
    yield from _unknown("swept", result.swept, FIELDS, "a rule field")
    yield from _unknown("changed", result.changed, FIELDS, "a rule field")
    yield from _unknown("matters", result.matters, result.measures, "described in measures")
    for field, metrics in (
        ("focus", result.focus),
        ("metrics", result.metrics),
        ("set_matters", result.set_matters),
        ("table", [row.metric for row in result.rows]),
        ("interactions", [row.metric for row in result.interactions]),
    ):
        yield from _unknown(field, metrics, result.matters, "a metric in matters")
    tables: dict[str, Sequence[CellRow]] = {
        "table": result.rows,
        "interactions": result.interactions,
        "flips": result.flips,
        "skill": result.skill,
        "often_unfinished": result.often_unfinished,
        **{f"breakdowns[{quote(by)}]": rows for by, rows in result.breakdowns.items()},
        **{f"distributions[{quote(of)}]": rows for of, rows in result.distributions.items()},
    }
    for field, rows in tables.items():
        for place, row in enumerate(rows):
            yield from _unknown(f"{field}[{place}].variant", [row.variant], labels, "one of the variants")
            yield from _unknown(f"{field}[{place}].bots", [row.bots], result.lineups, "one of the lineups")
    cells = {(row.variant, row.bots, row.metric) for row in result.rows}
    yield from _missing("table", product(labels, result.lineups, result.matters), cells)
    needed = [by for answer in result.answer for by in BREAKDOWNS_FOR_ANSWER.get(answer, ())]
    yield from _missing("breakdowns", [*result.shown_breakdowns, *needed], result.breakdowns)


@flaws.register
def _in_card(card: CardResult) -> Iterator[Flaw]:
    yield from _in_comparison(card)
    yield from _missing("matters", QUESTIONS, card.matters)
    if len(card.variants) > MOST_VARIANTS or len(card.lineups) > 1:
        yield Flaw("variants", f"a card has up to {MOST_VARIANTS}, under one line-up")


@flaws.register
def _in_tournament(result: TournamentResult) -> Iterator[Flaw]:
    pairs, meetings = [(row.bot, row.opponent) for row in result.rows], list(permutations(result.bots, 2))
    yield from _in_cautions(result)
    yield from _repeated("bots", result.bots)
    yield from _unknown("table", pairs, meetings, "a pair of the bots")
    yield from _missing("table", meetings, pairs)
    if result.seconds_per_deal:
        yield from _missing("seconds_per_deal", result.bots, result.seconds_per_deal)


@flaws.register
def _in_study(study: StudyResult) -> Iterator[Flaw]:
    for place, section in enumerate(study.sections):
        for field, problem in flaws(section.result):
            yield Flaw(f"sections[{place}].result.{field}", problem)


@flaws.register
def _in_equity(result: EquityResult) -> Iterator[Flaw]:
    size = len(result.scores)
    yield from _missing("chances", OPENERS, result.chances)
    for opens, grid in result.chances.items():
        if [len(row) for row in grid] != [size] * size:
            yield Flaw(f"chances[{quote(opens)}]", f"it must be {size} by {size}, as there are {size} scores")


@flaws.register
def _in_replay(replay: ReplayResult) -> Iterator[Flaw]:
    for place, deal in enumerate(replay.deals):
        yield from _in_deal(f"deals[{place}]", deal)
    if replay.match and not 0 < len(replay.match.scores) == len(replay.deals):
        yield Flaw("match.scores", "there must be at least one, and one for each deal")


@flaws.register
def _in_analysis(analysis: AnalysisResult) -> Iterator[Flaw]:
    for place, deal in enumerate(analysis.deals):
        field, played = f"deals[{place}]", [own.turn for own in deal.decisions if own.turn < len(deal.moves)]
        yield from _in_deal(field, deal)
        yield from _unknown(f"{field}.turning_points", deal.turning_points, played, "the turn of a decision")
        if len(deal.advantage) != len(deal.moves) + 1:
            yield Flaw(f"{field}.advantage", "there must be one before each move, and one after the last")


def _in_deal(field: str, deal: DealAccount) -> Iterator[Flaw]:
    yield from _in_outcome(field, deal)
    for name, outcome in (deal.by_rules or {}).items():
        yield from _in_outcome(f"{field}.by_rules[{quote(name)}]", outcome)
    for place, note in enumerate(deal.notes):
        yield from _missing(f"{field}.notes[{place}]", ("kind", "line"), note)
        yield from _unworded(f"{field}.notes[{place}].kind", [str(note["kind"])], "deals.note")
        try:
            Language()(f"deals.note.{note['kind']}", **note)
        except (LookupError, TypeError):
            yield Flaw(f"{field}.notes[{place}]", "it lacks a value that a note of its kind needs")


def _in_outcome(field: str, outcome: DealOutcome) -> Iterator[Flaw]:
    if outcome.ending and not outcome.settlement:
        yield Flaw(field, "a deal with an ending needs points, bonus and last_player")
    if not outcome.ending and outcome.to_move is UNSET:
        yield Flaw(field, "a deal with no ending needs to_move")


def _in_cautions(result: RunResult | ComparisonResult | TournamentResult) -> Iterator[Flaw]:
    yield from _unworded("cautions", result.cautions, "summary.caution")
    for field in ("unseen", "outsized"):
        yield from _unknown(field, getattr(result, field), FIELDS, "a rule field")


def _in_measures(result: RunResult | ComparisonResult) -> Iterator[Flaw]:
    yield from _in_cautions(result)
    yield from _unworded("measures", _built_in(result.measures), "metrics")
    yield from _unworded("breakdown_measures", _built_in(result.breakdown_measures), "report.breakdown")
    yield from _unworded("distributions", result.distributions, "report.distribution")
    yield from _unknown(
        "breakdowns", result.breakdowns, result.breakdown_measures, "described in breakdown_measures"
    )
    yield from _missing("breakdowns", _users(result.breakdown_measures), result.breakdowns)


def _users(measures: Mapping[str, MeasureInfo]) -> list[str]:
    return [name for name, info in measures.items() if info.is_users]


def _built_in(measures: Mapping[str, MeasureInfo]) -> list[str]:
    return [name for name, info in measures.items() if not info.is_users]


def _unworded(field: str, names: Iterable[str], table: str) -> Iterator[Flaw]:
    """Each name must be a key of this table of phrases, which also makes it safe as a file's name."""
    return _unknown(field, names, Language().keys(table), "known to this version of simdom")


def _unknown(field: str, found: Iterable[Hashable], known: Collection[Hashable], what: str) -> Iterator[Flaw]:
    return (Flaw(field, f"{quote(item)} is not {what}") for item in found if item not in known)


def _missing(field: str, wanted: Iterable[Hashable], found: Collection[Hashable]) -> Iterator[Flaw]:
    return (Flaw(field, f"it has nothing for {quote(item)}") for item in wanted if item not in found)


def _repeated(field: str, names: Iterable[str]) -> Iterator[Flaw]:
    return (Flaw(field, f"{quote(name)} comes twice") for name, n in Counter(names).items() if n > 1)
