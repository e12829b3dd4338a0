"""A question and its comparisons, from a file, as one report."""

from collections.abc import Sequence

from simdom.api.compare import Comparison
from simdom.api.flags import read_flag, read_progress
from simdom.api.interrupted import Interrupted, deliver
from simdom.api.result import Result
from simdom.api.tournament import Tournament
from simdom.files import PathLike
from simdom.report.progress import showing_progress
from simdom.results.study import SectionResult, StudyResult
from simdom.rules.warnings import warn_if_endless
from simdom.runs.request import Execution, Number, read_seed
from simdom.runs.store.about import AboutSection, AboutStudy
from simdom.runs.store.writer import writing_study
from simdom.studies.comparison import play_design
from simdom.studies.study_file import StudyFile, read_study
from simdom.studies.tournament import RoundRobin, play_round_robin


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


def study(
    path: PathLike | StudyFile,
    *,
    quick: bool = False,
    method: str | None = None,
    seed: Number = None,
    jobs: Number = None,
    out: PathLike | None = None,
    same_bots: bool = False,
    client: object = None,
    progress: bool | None = None,
) -> Study:
    """Run a study file. `quick` plays only enough to show that it runs.

    `method` and `seed` override the file's. The other arguments are those of `simulate`.
    """
    quick, progress = read_flag(quick, "quick"), read_progress(progress)
    file = path if isinstance(path, StudyFile) else read_study(path, method)
    sections = [section.quick() if quick else section for section in file.sections]
    seed = read_seed(file.seed if seed is None else seed, out)
    described = [
        AboutSection(own.question, own.note, own.emphasis, own.charts, own.headline) for own in sections
    ]
    about = AboutStudy(file.path, quick, file.question, file.note, described, file.method, file.advice)
    whole = Execution.read(jobs, out, client, same_bots)
    results: list[Comparison | Tournament] = []
    planned = [
        (section.plan.about(), section.job(seed, whole.section(number).out))
        for number, section in enumerate(sections, 1)
    ]
    warn_if_endless(file.match_rules())
    with writing_study(whole, seed, about, planned):
        for number, section in enumerate(sections, 1):
            try:
                with showing_progress(progress, f"{number}/{len(sections)}") as meter:
                    execution = whole.section(number).metered(meter)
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
