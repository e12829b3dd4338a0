"""A study as data: read and checked whole, with each mistake named by its key, before anything is played."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from simdom.bots.lineup import in_folder, resolve_lineup
from simdom.errors import SimdomError, choose
from simdom.files import PathLike, read_toml, shown
from simdom.measures.selection import read_measures
from simdom.numbers import whole_number
from simdom.questions.card.plan import CardPlan, read_pace
from simdom.questions.compare.about import Emphasis
from simdom.questions.compare.plan.conclude import ANSWERS
from simdom.questions.compare.plan.design import Design, design_comparison, design_sweep, read_lineups
from simdom.questions.compare.plan.focus import Focus
from simdom.questions.explain.plan import ExplanationPlan
from simdom.questions.find.plan import SearchPlan
from simdom.questions.find.wishes import USUAL_PACE, Wishes
from simdom.questions.study.about import AboutSection, AboutStudy
from simdom.questions.study.asked import AskedPlan, AskedSection
from simdom.questions.study.keys import PLAYERS, SHARED, SIZES, Keys, as_list
from simdom.questions.study.presentation import chart_names, read_text, read_wording
from simdom.questions.tournament.plan import RoundRobin
from simdom.results.base import MethodChoice
from simdom.rules import NamedRules, resolve_rules
from simdom.runs.plan.forecast import seconds_per_match
from simdom.runs.plan.job import Job
from simdom.runs.plan.method import with_method
from simdom.runs.plan.request import Amount, read_method, read_seed
from simdom.runs.store.manifest import require

MOST_SECTIONS = 100
_QUICK_SECONDS, _QUICK_SAMPLE, _QUICK_BATCHES = 0.2, 2000, 10
_small_number = partial(whole_number, name="it", low=1, high=1000)
_STUDY_KEYS = ("question", "note", "advice", "place", "seed", "section", *SHARED)
_FOR_ANY = ("question", "note", "charts", "headline")
_FOR_VARIANTS = (*_FOR_ANY, *SHARED, "metrics", "answer", "breakdowns", "distributions", "wording")
_SECTION_KEYS = {
    "compare": ("compare", *_FOR_VARIANTS),
    "vary": ("vary", "rules", *_FOR_VARIANTS),
    "tournament": ("tournament", "rules", "timed", *_FOR_ANY, *SIZES, "precision", "method"),
    "card": ("card", *_FOR_ANY, "bots", "precision", "pace"),
    "explain": ("explain", *_FOR_ANY, "bots", "precision", "metrics"),
    "find": ("find", *_FOR_ANY, "bots", "vary", "need", "best", "pace"),
}
_ASKED = ("card", "explain", "find")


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
    sections: tuple[Section | AskedSection, ...]
    place: int | None  # in an index

    def match_rules(self) -> Iterator[NamedRules]:
        """The rules of every comparison or tournament that plays whole matches."""
        for plan in (
            own.plan for own in self.sections if isinstance(own, Section) and not own.amount.single_deals
        ):
            yield from plan.variants if isinstance(plan, Design) else [plan.rules]


def read_study(path: PathLike, method: object = None) -> StudyFile:
    """A `method` replaces the file's in every comparison, sweep and tournament."""
    chosen = None if method is None else read_method(method)
    file = read_toml(path)
    top = Keys(file, ())
    top.allow(_STUDY_KEYS)
    question, count = top.read("question", read_text), top.read("section", _count_sections)
    if not question or not count:
        missing = "a [[section]]" if question else 'a question = "..."'
        raise SimdomError(f"{shown(path)}: a study needs {missing}. docs/studies.md shows one.")
    sections = tuple(_section(Keys(file, (top.own["section"], i), top), chosen) for i in range(count))
    note, advice = (top.read(key, read_text) or {} for key in ("note", "advice"))
    about = AboutStudy(shown(path), False, question, note, [own.about for own in sections], chosen, advice)
    return StudyFile(about, top.read("seed", read_seed), sections, top.read("place", _small_number))


def _count_sections(sections: object) -> int:
    if not isinstance(sections, list) or not all(isinstance(section, dict) for section in sections):
        raise SimdomError("start each section with the line [[section]].")
    if len(sections) > MOST_SECTIONS:
        raise SimdomError(f"there are {len(sections):,} sections; the limit is {MOST_SECTIONS}.")
    return len(sections)


def _section(keys: Keys, method: MethodChoice | None) -> Section | AskedSection:
    keys.allow(tuple(dict.fromkeys(key for allowed in _SECTION_KEYS.values() for key in allowed)))
    kinds = [
        kind for kind in _SECTION_KEYS if kind in keys.own and not (kind == "vary" and "find" in keys.own)
    ]
    if len(kinds) != 1:
        with keys.at(kinds[-1] if kinds else "compare"):
            raise SimdomError(
                "a section needs exactly one of compare, vary, tournament, card, explain and find."
            )
    keys.allow(_SECTION_KEYS[kinds[0]])
    if kinds[0] in _ASKED:
        asked = _asked_plan(keys, kinds[0])
        about = _about(keys, Emphasis(), chart_names(asked, Emphasis()))
        return AskedSection(asked, structs.replace(about, is_asked=True))
    matches = keys.read("matches", lambda count: Amount.read({"matches": count}).count, SIZES)
    deals = keys.read("deals", lambda count: Amount.read({"matches": matches, "deals": count}).count, SIZES)
    precision = keys.read("precision", _precision)
    in_file = keys.read("method", read_method) or "play"
    sizes = {"matches": matches, "deals": deals, "precision": precision}
    amount = Amount.read(sizes | {"method": method or in_file})
    plan = _plan(keys, kinds[0], amount.single_deals)

    job, answers = plan.job(0), [kind for kind in ANSWERS if not (amount.single_deals and kind == "skill")]
    distributions = job.measures.shown_distributions(amount.single_deals)
    emphasis = Emphasis(
        keys.names("answer", answers, "a kind of answer for this section"),
        keys.names("breakdowns", job.breakdowns, "a breakdown"),
        keys.names("distributions", distributions, "a distribution of this section"),
        keys.read("wording", lambda given: read_wording(given, job.measures)) or {},
    )
    if isinstance(plan, Design) and "fairest" in emphasis.answer:
        with keys.at("answer"):
            is_even = getattr(job.metrics.get(plan.focus.leading(plan.headlines)[0]), "fair", None) == 0.5
            require(is_even, "fairest needs a first metric that is even at 50%, such as opener_deal_share.")
    amount = replace(amount, also_wanted=(*emphasis.answer, *emphasis.distributions))
    with keys.at("method"):
        with_method(job, amount)
    return Section(plan, amount, _about(keys, emphasis, chart_names(plan, emphasis)))


def _about(keys: Keys, emphasis: Emphasis, charts: Iterable[str]) -> AboutSection:
    question, note = (keys.read(key, read_text) or {} for key in ("question", "note"))
    chosen = [*keys.names("charts", [*charts], "a chart of this section")] if "charts" in keys.own else None
    return AboutSection(question, note, emphasis, chosen, keys.read("headline", _small_number))


def _asked_plan(keys: Keys, kind: str) -> AskedPlan:
    bots = keys.read("bots", lambda given: resolve_lineup(in_folder(given, keys.file.path.parent)))
    amount = Amount(None, None, keys.read("precision", _precision), "auto")
    pace, vary = keys.read("pace", read_pace), keys.given("vary")
    with keys.at(keys.own[kind]) as given:
        if kind == "find":
            wishes = Wishes.read(keys.given("need"), keys.given("best"), pace or USUAL_PACE)
            return SearchPlan.read(keys.rules(given), vary, bots, wishes)
        variants = [*map(keys.rules, as_list(given))]
        if kind == "card":
            return CardPlan.read(variants, bots, amount, pace)
        require(len(variants) == 2, "give two sets of rules.")
        return ExplanationPlan.read(variants, bots, keys.given("metrics"), amount)


def _plan(keys: Keys, kind: str, single_deals: bool) -> Design | RoundRobin:
    folder = keys.file.path.parent
    rules = keys.read("rules", keys.rules) or resolve_rules("standard")
    if kind == "tournament":
        timed = keys.read("timed", lambda flag: choose(flag, ("true", "false"), "a value of timed")) == "true"
        with keys.at(keys.own[kind]) as entrants:
            return RoundRobin.read(in_folder(entrants, folder), rules, single_deals, timed)
    bots = keys.read("bots", lambda given: read_lineups(in_folder(given, folder), None), PLAYERS)
    first = bots[0] if bots else None
    several = keys.read("lineups", lambda given: read_lineups(first, in_folder(given, folder)), PLAYERS)
    rest = several or bots or read_lineups(None, None), single_deals, _focus(keys, single_deals)
    with keys.at(keys.own[kind]) as given:
        if kind == "vary":
            return design_sweep(rules, given, *rest)
        return design_comparison([*map(keys.rules, as_list(given))], *rest)


def _focus(keys: Keys, single_deals: bool) -> Focus:
    """Adds one key at a time, so that an error names the key at fault."""
    measures = keys.read("measures", lambda given: read_measures(given, single_deals))
    chosen = keys.read("metrics", lambda given: Focus.read(single_deals, measures, given))
    metrics = chosen.metrics if chosen else None
    sized = keys.read("matters", lambda given: Focus.read(single_deals, measures, metrics, given))
    return sized or Focus.read(single_deals, measures, metrics)


def _precision(given: object) -> float | None:
    return Amount.read({"precision": given}).precision
