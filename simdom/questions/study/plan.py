"""A study as data: read and checked whole, with each mistake named by its key, before anything is played."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from simdom.bots.lineup import in_folder
from simdom.errors import SimdomError, choose, plain_name, quote
from simdom.files import PathLike, TomlFile, read_toml, shown
from simdom.measures.selection import read_measures
from simdom.questions.compare.about import Emphasis
from simdom.questions.compare.plan.conclude import ANSWERS
from simdom.questions.compare.plan.design import Design, design_comparison, design_sweep, read_lineups
from simdom.questions.compare.plan.focus import Focus
from simdom.questions.study.presentation import chart_names, read_small_number, read_text, read_wording
from simdom.questions.tournament.plan import RoundRobin
from simdom.results.base import MethodChoice, Translations
from simdom.rules import NamedRules, resolve_rules
from simdom.rules.parsing import parse_fields
from simdom.rules.resolve import rules_beside
from simdom.runs.plan.forecast import seconds_per_match
from simdom.runs.plan.job import Job
from simdom.runs.plan.method import with_method
from simdom.runs.plan.request import Amount, read_method, read_seed

Value = TypeVar("Value")

MOST_SECTIONS = 100
_QUICK_SECONDS, _QUICK_SAMPLE, _QUICK_BATCHES = 0.2, 2000, 10
_SIZES, _PLAYERS = ("matches", "deals"), ("bots", "lineups")
_SHARED = (*_SIZES, "precision", "method", *_PLAYERS, "measures", "matters")
_STUDY_KEYS = ("question", "note", "advice", "place", "seed", "section", *_SHARED)
_FOR_ANY = ("question", "note", "charts", "headline")
_FOR_VARIANTS = (*_FOR_ANY, *_SHARED, "metrics", "answer", "breakdowns", "distributions", "wording")
_SECTION_KEYS = {
    "compare": ("compare", *_FOR_VARIANTS),
    "vary": ("vary", "rules", *_FOR_VARIANTS),
    "tournament": ("tournament", "rules", "timed", *_FOR_ANY, *_SIZES, "precision", "method"),
}


@dataclass(frozen=True)
class Section:
    question: Translations
    note: Translations
    plan: Design | RoundRobin
    amount: Amount
    emphasis: Emphasis
    charts: list[str] | None = None  # the only ones to show
    headline: int | None = None  # how many of its sentences open the report

    def job(self, seed: int, folder: Path | None = None) -> Job:
        return with_method(self.plan.job(seed), self.amount.as_stored(folder))

    def quick(self) -> "Section":
        """A moment's worth of matches: enough to show that it runs."""
        job = self.job(0)
        affordable = max(int(_QUICK_SECONDS / seconds_per_match(job)), 1)
        count = min(self.amount.limit(job), _QUICK_BATCHES if job.batch else _QUICK_SAMPLE, affordable)
        amount = replace(self.amount, count=job.size(count), unit=job.unit, precision=None)
        plan = replace(self.plan, timed=False) if isinstance(self.plan, RoundRobin) else self.plan
        return replace(self, plan=plan, amount=amount)


@dataclass(frozen=True)
class StudyFile:
    path: str
    question: Translations
    note: Translations
    seed: int | None
    sections: tuple[Section, ...]
    method: MethodChoice | None = None  # if it was given in place of the file's
    advice: Translations = field(default_factory=dict)
    place: int | None = None  # in an index

    def match_rules(self) -> Iterator[NamedRules]:
        """The rules of every section that plays whole matches."""
        for plan in (section.plan for section in self.sections if not section.amount.single_deals):
            yield from plan.variants if isinstance(plan, Design) else [plan.rules]


class _Keys:
    """One table of the file. A key that it lacks is looked up in the table `above` it."""

    def __init__(self, file: TomlFile, place: tuple[str | int, ...], above: "_Keys | None" = None) -> None:
        self.file, self._place, self._above = file, place, above
        self._data = file.data[place[0]][place[1]] if place else file.data  # type: ignore[index]
        self.own: dict[str, str] = {}  # each key, and how it was spelt

    def allow(self, keys: tuple[str, ...]) -> None:
        self.own = {}
        for spelling in self._data:
            with self.at(spelling):
                key = choose(spelling, keys, "a key here")
                if key in self.own:
                    raise SimdomError("it is given twice. Remove one.")
            self.own[key] = spelling

    def read(self, key: str, reader: Callable[[Any], Value], rivals: tuple[str, ...] = ()) -> Value | None:
        """None if it is not given. Giving any of its `rivals` here overrides one from above."""
        if key in self.own:
            with self.at(self.own[key]):
                return reader(self._data[self.own[key]])
        inherits = key in _SHARED and not self.own.keys() & set(rivals)
        return self._above.read(key, reader) if self._above and inherits else None

    @contextmanager
    def at(self, key: str) -> Iterator[None]:
        section = f"section {int(self._place[1]) + 1}, " if self._place else ""
        try:
            yield
        except SimdomError as error:
            raise SimdomError(
                f"{self.file.place(*self._place, key)}, {section}key {quote(key)}: {error}"
            ) from None


def read_study(path: PathLike, method: object = None) -> StudyFile:
    """A `method` is for every section, whatever the file says."""
    chosen = None if method is None else read_method(method)
    file = read_toml(path)
    top = _Keys(file, ())
    top.allow(_STUDY_KEYS)
    question, count = top.read("question", read_text), top.read("section", _count_sections)
    if not question or not count:
        missing = "a [[section]]" if question else 'a question = "..."'
        raise SimdomError(f"{shown(path)}: a study needs {missing}. docs/studies.md shows one.")
    sections = tuple(_section(_Keys(file, (top.own["section"], i), top), chosen) for i in range(count))
    note, advice = (top.read(key, read_text) or {} for key in ("note", "advice"))
    seed, place = top.read("seed", read_seed), top.read("place", read_small_number)
    return StudyFile(shown(path), question, note, seed, sections, chosen, advice, place)


def _count_sections(sections: object) -> int:
    if not isinstance(sections, list) or not all(isinstance(section, dict) for section in sections):
        raise SimdomError("start each section with the line [[section]].")
    if len(sections) > MOST_SECTIONS:
        raise SimdomError(f"there are {len(sections):,} sections; the limit is {MOST_SECTIONS}.")
    return len(sections)


def _section(keys: _Keys, method: MethodChoice | None) -> Section:
    keys.allow(tuple(dict.fromkeys(key for allowed in _SECTION_KEYS.values() for key in allowed)))
    kinds = [kind for kind in _SECTION_KEYS if kind in keys.own]
    if len(kinds) != 1:
        with keys.at(kinds[-1] if kinds else "compare"):
            raise SimdomError("a section needs exactly one of compare, vary and tournament.")
    keys.allow(_SECTION_KEYS[kinds[0]])
    matches = keys.read("matches", lambda count: Amount.read({"matches": count}).count, _SIZES)
    deals = keys.read("deals", lambda count: Amount.read({"matches": matches, "deals": count}).count, _SIZES)
    precision = keys.read("precision", lambda given: Amount.read({"precision": given}).precision)
    in_file = keys.read("method", read_method)
    amount = Amount.read(
        {"matches": matches, "deals": deals, "precision": precision, "method": method or in_file or "play"}
    )
    plan = _plan(keys, kinds[0], amount.single_deals)

    def names(key: str, known: object, kind: str) -> tuple[Any, ...]:
        return keys.read(key, lambda given: tuple(choose(name, known, kind) for name in _list(given))) or ()  # type: ignore[arg-type]

    answers = [kind for kind in ANSWERS if not (amount.single_deals and kind == "skill")]
    emphasis = Emphasis(
        names("answer", answers, "a kind of answer for this section"),
        names("breakdowns", plan.job(0).breakdowns, "a breakdown"),
        names(
            "distributions",
            plan.job(0).measures.shown_distributions(amount.single_deals),
            "a distribution of this section",
        ),
        keys.read("wording", lambda given: read_wording(given, plan.job(0).measures)) or {},
    )
    if (
        isinstance(plan, Design)
        and "fairest" in emphasis.answer
        and plan.job(0).metrics[plan.focus.leading(plan.headlines)[0]].fair != 0.5
    ):
        with keys.at("answer"):
            raise SimdomError("fairest needs a first metric that is even at 50%, such as opener_deal_share.")
    amount = replace(amount, also_wanted=(*emphasis.answer, *emphasis.distributions))
    with keys.at("method"):
        with_method(plan.job(0), amount)
    question, note = (keys.read(key, read_text) or {} for key in ("question", "note"))
    charts = names("charts", [*chart_names(plan, emphasis)], "a chart of this section")
    chosen = list(charts) if "charts" in keys.own else None
    return Section(question, note, plan, amount, emphasis, chosen, keys.read("headline", read_small_number))


def _plan(keys: _Keys, kind: str, single_deals: bool) -> Design | RoundRobin:
    folder = keys.file.path.parent

    def named(spec: object) -> NamedRules:
        if not isinstance(spec, Mapping):
            return rules_beside(spec, folder)
        fields = dict(spec)
        name, base = fields.pop("name", None), rules_beside(fields.pop("extends", "standard"), folder)
        found = base.changed(parse_fields(fields))
        return found if name is None else NamedRules(plain_name(name), found.rules)

    rules = keys.read("rules", named) or resolve_rules("standard")
    if kind == "tournament":
        timed = bool(
            keys.read("timed", lambda flag: choose(flag, ("true", "false"), "a value of timed") == "true")
        )
        plan: Design | RoundRobin | None = keys.read(
            kind, lambda bots: RoundRobin.read(in_folder(bots, folder), rules, single_deals, timed)
        )
    else:
        bots = keys.read("bots", lambda given: read_lineups(in_folder(given, folder), None), _PLAYERS)
        several = keys.read(
            "lineups",
            lambda given: read_lineups(bots[0] if bots else None, in_folder(given, folder)),
            _PLAYERS,
        )
        lineups = several or bots or read_lineups(None, None)
        rest = lineups, single_deals, _focus(keys, single_deals)
        if kind == "vary":
            plan = keys.read(kind, lambda vary: design_sweep(rules, vary, *rest))
        else:
            plan = keys.read(kind, lambda specs: design_comparison([*map(named, _list(specs))], *rest))
    assert plan is not None
    return plan


def _focus(keys: _Keys, single_deals: bool) -> Focus:
    """Read a key at a time, so that a mistake is placed at its own."""
    measures = keys.read("measures", lambda given: read_measures(given, single_deals))
    chosen = keys.read("metrics", lambda given: Focus.read(single_deals, measures, given))
    metrics = chosen.metrics if chosen else None
    sized = keys.read("matters", lambda given: Focus.read(single_deals, measures, metrics, given))
    return sized or Focus.read(single_deals, measures, metrics)


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]
