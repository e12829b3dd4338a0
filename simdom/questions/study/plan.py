"""A study as data: read and checked whole, with each mistake named by its key, before anything is played."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct

from simdom.bots.lineup import in_folder
from simdom.errors import SimdomError, choose, plain_name, quote
from simdom.files import PathLike, TomlFile, read_toml, shown
from simdom.measures.selection import read_measures
from simdom.numbers import whole_number
from simdom.questions.compare.about import Emphasis
from simdom.questions.compare.plan.conclude import ANSWERS
from simdom.questions.compare.plan.design import Design, design_comparison, design_sweep, read_lineups
from simdom.questions.compare.plan.focus import Focus
from simdom.questions.study.presentation import chart_names, read_text, read_wording
from simdom.questions.tournament.plan import RoundRobin
from simdom.results.base import Count, MethodChoice, Translations
from simdom.rules import NamedRules, resolve_rules
from simdom.rules.parsing import parse_fields
from simdom.rules.resolve import rules_beside
from simdom.runs.plan.forecast import seconds_per_match
from simdom.runs.plan.job import Job
from simdom.runs.plan.method import with_method
from simdom.runs.plan.request import Amount, read_method, read_seed
from simdom.runs.store.manifest import About, require

Value = TypeVar("Value")

MOST_SECTIONS = 100
_QUICK_SECONDS, _QUICK_SAMPLE, _QUICK_BATCHES = 0.2, 2000, 10
_small_number = partial(whole_number, name="it", low=1, high=1000)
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


class AboutSection(Struct, frozen=True):
    question: Translations
    note: Translations
    emphasis: Emphasis
    charts: list[str] | None = None  # the only ones to show
    headline: Count | None = None  # how many of its sentences open the report


class AboutStudy(About, frozen=True, tag="study"):
    file: str
    quick: bool
    question: Translations
    note: Translations
    sections: list[AboutSection]
    method: MethodChoice | None = None  # if it was given in place of the file's
    advice: Translations = {}  # noqa: RUF012 (msgspec copies it)


class Section(NamedTuple):
    plan: Design | RoundRobin
    amount: Amount
    about: AboutSection

    def job(self, seed: int, folder: Path | None = None) -> Job:
        return with_method(self.plan.job(seed), self.amount.as_stored(folder))

    def quick(self) -> "Section":
        """A moment's worth of matches: enough to show that it runs."""
        job = self.job(0)
        affordable = max(int(_QUICK_SECONDS / seconds_per_match(job)), 1)
        count = min(self.amount.limit(job), _QUICK_BATCHES if job.batch else _QUICK_SAMPLE, affordable)
        amount = replace(self.amount, count=job.size(count), unit=job.unit, precision=None)
        plan = replace(self.plan, timed=False) if isinstance(self.plan, RoundRobin) else self.plan
        return Section(plan, amount, self.about)


class StudyFile(NamedTuple):
    about: AboutStudy
    seed: int | None
    sections: tuple[Section, ...]
    place: int | None  # in an index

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
            with self.at(self.own[key]) as given:
                return reader(given)
        inherits = key in _SHARED and not self.own.keys() & set(rivals)
        return self._above.read(key, reader) if self._above and inherits else None

    @contextmanager
    def at(self, key: str) -> Iterator[Any]:
        """Gives the key's value, and starts any error raised inside with the key's place."""
        section = f"section {int(self._place[1]) + 1}, " if self._place else ""
        try:
            yield self._data.get(key)
        except SimdomError as error:
            place = self.file.place(*self._place, key)
            raise SimdomError(f"{place}, {section}key {quote(key)}: {error}") from None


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
    about = AboutStudy(shown(path), False, question, note, [own.about for own in sections], chosen, advice)
    return StudyFile(about, top.read("seed", read_seed), sections, top.read("place", _small_number))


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
    in_file = keys.read("method", read_method) or "play"
    sizes = {"matches": matches, "deals": deals, "precision": precision}
    amount = Amount.read(sizes | {"method": method or in_file})
    plan = _plan(keys, kinds[0], amount.single_deals)

    def names(key: str, known: Iterable[str], kind: str) -> tuple[Any, ...]:
        return keys.read(key, lambda given: tuple(choose(name, known, kind) for name in _list(given))) or ()

    job, answers = plan.job(0), [kind for kind in ANSWERS if not (amount.single_deals and kind == "skill")]
    distributions = job.measures.shown_distributions(amount.single_deals)
    emphasis = Emphasis(
        names("answer", answers, "a kind of answer for this section"),
        names("breakdowns", job.breakdowns, "a breakdown"),
        names("distributions", distributions, "a distribution of this section"),
        keys.read("wording", lambda given: read_wording(given, job.measures)) or {},
    )
    if isinstance(plan, Design) and "fairest" in emphasis.answer:
        with keys.at("answer"):
            is_even = getattr(job.metrics.get(plan.focus.leading(plan.headlines)[0]), "fair", None) == 0.5
            require(is_even, "fairest needs a first metric that is even at 50%, such as opener_deal_share.")
    amount = replace(amount, also_wanted=(*emphasis.answer, *emphasis.distributions))
    with keys.at("method"):
        with_method(job, amount)
    question, note = (keys.read(key, read_text) or {} for key in ("question", "note"))
    charts = names("charts", [*chart_names(plan, emphasis)], "a chart of this section")
    chosen, headline = list(charts) if "charts" in keys.own else None, keys.read("headline", _small_number)
    return Section(plan, amount, AboutSection(question, note, emphasis, chosen, headline))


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
        timed = keys.read("timed", lambda flag: choose(flag, ("true", "false"), "a value of timed")) == "true"
        with keys.at(keys.own[kind]) as entrants:
            return RoundRobin.read(in_folder(entrants, folder), rules, single_deals, timed)
    bots = keys.read("bots", lambda given: read_lineups(in_folder(given, folder), None), _PLAYERS)
    first = bots[0] if bots else None
    several = keys.read("lineups", lambda given: read_lineups(first, in_folder(given, folder)), _PLAYERS)
    rest = several or bots or read_lineups(None, None), single_deals, _focus(keys, single_deals)
    with keys.at(keys.own[kind]) as given:
        if kind == "vary":
            return design_sweep(rules, given, *rest)
        return design_comparison([*map(named, _list(given))], *rest)


def _focus(keys: _Keys, single_deals: bool) -> Focus:
    """Adds one key at a time, so that an error names the key at fault."""
    measures = keys.read("measures", lambda given: read_measures(given, single_deals))
    chosen = keys.read("metrics", lambda given: Focus.read(single_deals, measures, given))
    metrics = chosen.metrics if chosen else None
    sized = keys.read("matters", lambda given: Focus.read(single_deals, measures, metrics, given))
    return sized or Focus.read(single_deals, measures, metrics)


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]
