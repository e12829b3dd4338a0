"""A question and its comparisons, from a file, as one report."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack, cast

from msgspec import structs

from simdom.disk import remove, write_whole
from simdom.files import PathLike
from simdom.numbers import truth
from simdom.options import Stored, with_options
from simdom.questions.card.api import Card
from simdom.questions.compare import api as comparisons
from simdom.questions.compare.api import Comparison
from simdom.questions.compare.plan.conclude import play_design
from simdom.questions.explain.api import Explanation
from simdom.questions.find.api import Suggestion
from simdom.questions.reading import read_result
from simdom.questions.result import Answer, Interrupted, Result, deliver
from simdom.questions.study.about import AboutStudy
from simdom.questions.study.asked import ANSWER, AskedSection
from simdom.questions.study.plan import Section, StudyFile, read_study
from simdom.questions.study.result import SectionResult, StudyResult
from simdom.questions.tournament import api as tournaments
from simdom.questions.tournament.api import Tournament
from simdom.questions.tournament.plan import RoundRobin, play_round_robin
from simdom.rules.warnings import warn_if_endless
from simdom.runs.execute.outcome import Outcome
from simdom.runs.execute.progress import showing_progress
from simdom.runs.plan.request import Execution, read_seed, section_folder
from simdom.runs.store import manifest as store
from simdom.runs.store.files import explaining
from simdom.runs.store.writer import writing_study

Played = Comparison | Tournament | Answer
_ANSWERS = {"card": Card, "explanation": Explanation, "search": Suggestion}


class Study(Result):
    """Made by `study` or `load`. `sections` holds each section's result, as far as they were played."""

    def __init__(self, about: AboutStudy, seed: int, sections: Sequence[Played]) -> None:
        self.sections = list(sections)
        played = [
            SectionResult(own.question, own.note, cast(Any, section._data), own.charts, own.headline)
            for own, section in zip(about.sections, sections, strict=False)
        ]
        fields: dict[str, Any] = structs.asdict(about) | {"sections": played}
        self._data: StudyResult = StudyResult(**fields, seed=seed, planned=len(about.sections))


@with_options()
def study(
    path: PathLike | StudyFile, *, quick: bool = False, method: str | None = None, **options: Unpack[Stored]
) -> Study:
    """Run a study file. `quick` plays only enough to show that it runs.

    `method` and `seed` override the file's.
    """
    quick, whole = truth(quick, "quick"), Execution.read(options)
    file = path if isinstance(path, StudyFile) else read_study(path, method)
    sections = [section.quick() if quick else section for section in file.sections]
    seed = read_seed(file.seed if options["seed"] is None else options["seed"], whole.out)
    about, results = structs.replace(file.about, quick=quick), list[Played]()
    folders = [whole.out and section_folder(whole.out, place + 1) for place in range(len(sections))]
    planned = {
        number: (own.plan.about(), own.job(seed, out))
        for number, (own, out) in enumerate(zip(sections, folders, strict=True), 1)
        if isinstance(own, Section)
    }
    warn_if_endless(file.match_rules())
    with writing_study(whole, seed, about, planned):
        for stale in (own / ANSWER for own in folders if own and (own / ANSWER).exists()):
            with explaining(stale.parent):
                remove(stale)  # which may be of a question that the file no longer asks
        for number, (own, out) in enumerate(zip(sections, folders, strict=True), 1):
            try:
                with showing_progress(replace(whole, out=out), f"{number}/{len(sections)}") as execution:
                    result, *outcomes = (
                        _ask(own, seed, execution)
                        if isinstance(own, AskedSection)
                        else _play(own, seed, execution)
                    )
            except KeyboardInterrupt:
                if not results:
                    raise
                raise Interrupted(Study(about, seed, results)) from None
            results.append(result)
            deliver(Study(about, seed, results), *outcomes)
    return Study(about, seed, results)


def _play(section: Section, seed: int, execution: Execution) -> tuple[Played, Outcome]:
    plan, amount, about = section
    if isinstance(plan, RoundRobin):
        plan, outcome = play_round_robin(plan, amount, seed, execution)
        return Tournament(plan, outcome), outcome
    outcome = play_design(plan, amount, seed, "summary", execution)
    return Comparison(plan, outcome, about.emphasis), outcome


def _ask(section: AskedSection, seed: int, execution: Execution) -> tuple[Played]:
    answer = section.plan.play(seed, replace(execution, out=None))
    if execution.out:
        with explaining(execution.out):
            write_whole(execution.out / ANSWER, json.dumps(answer.to_dict()).encode())
    return (_ANSWERS[answer.kind](answer),)


def restore(folder: Path, manifest: store.Manifest, verify: bool) -> Study:
    about, sections = store.read_about(folder, manifest, AboutStudy), list[Played]()
    for number, section in enumerate(about.sections, 1):
        place, emphasis = section_folder(folder, number), section.emphasis
        if section.is_asked and (place / ANSWER).is_file():
            answer = read_result(place / ANSWER)
            with store.checking(folder, f"about.sections[{number - 1}]"):
                store.require(answer.kind in _ANSWERS, f"Its {ANSWER} is of another kind of question")
            sections.append(_ANSWERS[answer.kind](answer))
            continue
        own = None if section.is_asked else store.read_manifest(place)
        if not (isinstance(own, store.RunManifest) and own.stored):
            break
        with store.checking(folder, f"about.sections[{number - 1}]"):
            job = store.job_of(own)
            store.require(own.kind != "run", "Its directory holds a plain run")
            store.require_known(emphasis.breakdowns, job.breakdowns)
            store.require_known(emphasis.distributions, job.measures.shown_distributions(job.single_deals))
            store.require(not (job.single_deals and "skill" in emphasis.answer), "Its answer needs matches")
        if own.kind == "tournament":
            sections.append(tournaments.restore(place, own, verify))
        else:
            sections.append(comparisons.restore(place, own, verify, emphasis))
    return Study(about, manifest.seed, sections)
