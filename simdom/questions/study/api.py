"""A question and its comparisons, from a file, as one report."""

from collections.abc import Sequence
from pathlib import Path
from typing import Unpack

from simdom.files import PathLike
from simdom.numbers import truth
from simdom.options import Stored, with_options
from simdom.questions.compare import api as comparisons
from simdom.questions.compare.api import Comparison
from simdom.questions.compare.plan.conclude import play_design
from simdom.questions.result import Interrupted, Result, deliver
from simdom.questions.study.about import AboutSection, AboutStudy
from simdom.questions.study.plan import StudyFile, read_study
from simdom.questions.study.result import SectionResult, StudyResult
from simdom.questions.tournament import api as tournaments
from simdom.questions.tournament.api import Tournament
from simdom.questions.tournament.plan import RoundRobin, play_round_robin
from simdom.rules.warnings import warn_if_endless
from simdom.runs.execute.progress import showing_progress
from simdom.runs.plan.request import Execution, read_seed, section_folder
from simdom.runs.store.manifest import (
    Manifest,
    RunManifest,
    checking,
    job_of,
    read_about,
    read_manifest,
    require,
    require_known,
)
from simdom.runs.store.writer import writing_study


class Study(Result):
    """Made by `study` or `load`. `sections` holds each section's result, as far as they were played."""

    def __init__(self, about: AboutStudy, seed: int, sections: Sequence[Comparison | Tournament]) -> None:
        self._data: StudyResult = StudyResult(
            file=about.file,
            quick=about.quick,
            question=about.question,
            note=about.note,
            sections=[
                SectionResult(own.question, own.note, section._data, own.charts, own.headline)
                for own, section in zip(about.sections, sections, strict=False)
            ],
            seed=seed,
            planned=len(about.sections),
            method=about.method,
            advice=about.advice,
        )
        self.sections = list(sections)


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
    described = [
        AboutSection(own.question, own.note, own.emphasis, own.charts, own.headline) for own in sections
    ]
    about = AboutStudy(file.path, quick, file.question, file.note, described, file.method, file.advice)
    results: list[Comparison | Tournament] = []
    planned = [
        (section.plan.about(), section.job(seed, whole.section(number).out))
        for number, section in enumerate(sections, 1)
    ]
    warn_if_endless(file.match_rules())
    with writing_study(whole, seed, about, planned):
        for number, section in enumerate(sections, 1):
            try:
                with showing_progress(whole.section(number), f"{number}/{len(sections)}") as execution:
                    if isinstance(section.plan, RoundRobin):
                        plan, outcome = play_round_robin(section.plan, section.amount, seed, execution)
                        results.append(Tournament(plan, outcome))
                    else:
                        outcome = play_design(section.plan, section.amount, seed, "summary", execution)
                        results.append(Comparison(section.plan, outcome, section.emphasis))
            except KeyboardInterrupt:
                if not results:
                    raise
                raise Interrupted(Study(about, seed, results)) from None
            deliver(Study(about, seed, results), outcome)
    return Study(about, seed, results)


def restore(folder: Path, manifest: Manifest, verify: bool) -> Study:
    about, sections = read_about(folder, manifest, AboutStudy), list[Comparison | Tournament]()
    for number, emphasis in enumerate((own.emphasis for own in about.sections), 1):
        own = read_manifest(place := section_folder(folder, number))
        if not (isinstance(own, RunManifest) and own.stored):
            break
        with checking(folder, f"about.sections[{number - 1}]"):
            require(own.kind != "run", "Its directory holds a plain run")
            require_known(emphasis.breakdowns, job_of(own).breakdowns)
            require_known(emphasis.distributions, job_of(own).measures.shown_distributions(own.single_deals))
            require(not (own.single_deals and "skill" in emphasis.answer), "Its answer needs matches")
        is_tournament = own.kind == "tournament"
        sections.append(
            tournaments.restore(place, own, verify)
            if is_tournament
            else comparisons.restore(place, own, verify, emphasis)
        )
    return Study(about, manifest.seed, sections)
