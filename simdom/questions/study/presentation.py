"""The keys of a study file that say how its report reads, and change nothing that is played."""

from collections.abc import Iterator, Mapping

from simdom.errors import SimdomError, choose, plain_name, quote
from simdom.language import LANGUAGES
from simdom.measures.selection import Selection
from simdom.questions.compare.about import Emphasis
from simdom.questions.compare.plan.design import Design
from simdom.questions.compare.result import BREAKDOWNS_FOR_ANSWER
from simdom.questions.explain.plan import ExplanationPlan
from simdom.questions.study.asked import AskedPlan
from simdom.questions.tournament.plan import RoundRobin
from simdom.results.base import Translations
from simdom.results.measures import AMOUNT, MeasureWords

_LONGEST_TEXT = 2000


def read_text(value: object) -> Translations:
    """One text, or a table with one for each language."""
    by_language = value if isinstance(value, Mapping) else {LANGUAGES[0]: value}
    if not all(isinstance(text, str) for text in by_language.values()):
        raise SimdomError(f"it must be text in quotes, not {quote(value)}.")
    return {
        choose(code, LANGUAGES, "a language"): plain_name(text, _LONGEST_TEXT)
        for code, text in by_language.items()
    }


def read_wording(value: object, measures: Selection) -> dict[str, MeasureWords]:
    if not isinstance(value, Mapping) or not measures.own:
        raise SimdomError(
            "it words this section's own measures, as wording.NAME.label and wording.NAME.claim."
        )
    known = [metric.name for metric in measures.own]
    return {choose(name, known, "a measure of this section"): _words(own) for name, own in value.items()}


def _words(value: object) -> MeasureWords:
    if not (isinstance(value, Mapping) and value.keys() == {"label", "claim"} and all(value.values())):
        raise SimdomError("each measure needs a label and a claim, and nothing else.")
    words = MeasureWords(read_text(value["label"]), read_text(value["claim"]))
    if any(claim.count(AMOUNT) != 1 for claim in words.claim.values()):
        raise SimdomError(f'a claim needs one {AMOUNT} for its figure, as in "a capicúa ends {AMOUNT}".')
    return words


def chart_names(plan: Design | RoundRobin | AskedPlan, emphasis: Emphasis) -> Iterator[str]:
    """Those that a section can have, as its report names their files."""
    if isinstance(plan, RoundRobin):
        yield from ["estimates", *["matrix"] * (len(plan.bots) > 2), *["cost"] * plan.timed]
        return
    if not isinstance(plan, Design):
        yield from (own.name for own in plan.metrics) if isinstance(plan, ExplanationPlan) else ["card"]
        return

    def may_answer(kind: str) -> bool:
        return len(plan.variants) > 1 and (kind in emphasis.answer or not emphasis.answer)

    job = plan.job(0)
    own = [metric.name for metric in job.measures.own]
    with_levels = [metric.name for metric in job.measures.own if metric.has_levels]
    forms = ["-lines", *["-grid"] * (len(plan.swept) > 1)] if plan.swept else [""]
    for metric in plan.focus.tabulated(job.metrics):
        name = f"measure-{own.index(metric) + 1}" if metric in own else metric
        yield from (name + form for form in [*forms, *["-difference"] * may_answer("difference")])
    yield from (f"measure-{len(own) + place}" for place in range(1, len(with_levels) + 1))
    yield from ["flips"] * may_answer("flips")
    yield from ["skill"] * ("skill" in emphasis.answer or may_answer("skill"))
    yield from (by for by in emphasis.breakdowns if by not in own)
    for kind, breakdowns in BREAKDOWNS_FOR_ANSWER.items():
        yield from breakdowns if kind in emphasis.answer or may_answer(kind) else ()
    yield from (f"{of}-distribution" for of in emphasis.distributions)
