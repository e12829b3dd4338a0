"""A question and its comparisons, from a file, as one report."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

from msgspec import structs

from simdom.files import PathLike
from simdom.numbers import truth
from simdom.options import Stored, with_options
from simdom.questions.compare import api as comparisons
from simdom.questions.compare.api import Comparison
from simdom.questions.compare.plan.conclude import play_design
from simdom.questions.result import Interrupted, Result, deliver
from simdom.questions.study.plan import AboutStudy, StudyFile, read_study
from simdom.questions.study.result import SectionResult, StudyResult
from simdom.questions.tournament import api as tournaments
from simdom.questions.tournament.api import Tournament
from simdom.questions.tournament.plan import RoundRobin, play_round_robin
from simdom.rules.warnings import warn_if_endless
from simdom.runs.execute.progress import showing_progress
from simdom.runs.plan.request import Execution, read_seed, section_folder
from simdom.runs.store import manifest as store
from simdom.runs.store.writer import writing_study


class Study(Result):
    """Made by `study` or `load`. `sections` holds each section's result, as far as they were played."""

    def __init__(self, about: AboutStudy, seed: int, sections: Sequence[Comparison | Tournament]) -> None:
        self.sections = list(sections)
        played = [
            SectionResult(own.question, own.note, section._data, own.charts, own.headline)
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
    about, results = structs.replace(file.about, quick=quick), list[Comparison | Tournament]()
    folders = [whole.out and section_folder(whole.out, place + 1) for place in range(len(sections))]
    planned = [(own.plan.about(), own.job(seed, out)) for own, out in zip(sections, folders, strict=True)]
    warn_if_endless(file.match_rules())
    with writing_study(whole, seed, about, planned):
        for number, ((plan, amount, own), out) in enumerate(zip(sections, folders, strict=True), 1):
            try:
                with showing_progress(replace(whole, out=out), f"{number}/{len(sections)}") as execution:
                    if isinstance(plan, RoundRobin):
                        plan, outcome = play_round_robin(plan, amount, seed, execution)
                        results.append(Tournament(plan, outcome))
                    else:
                        outcome = play_design(plan, amount, seed, "summary", execution)
                        results.append(Comparison(plan, outcome, own.emphasis))
            except KeyboardInterrupt:
                if not results:
                    raise
                raise Interrupted(Study(about, seed, results)) from None
            deliver(Study(about, seed, results), outcome)
    return Study(about, seed, results)


def restore(folder: Path, manifest: store.Manifest, verify: bool) -> Study:
    about, sections = store.read_about(folder, manifest, AboutStudy), list[Comparison | Tournament]()
    for number, emphasis in enumerate((own.emphasis for own in about.sections), 1):
        own = store.read_manifest(place := section_folder(folder, number))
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
