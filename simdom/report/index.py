"""The page over several studies: for each, the question, the answer, the advice and one chart."""

from collections.abc import Mapping
from dataclasses import replace

from simdom.language import LANGUAGES, Language
from simdom.report import study
from simdom.report.page import Block, Link, Page, PageSection
from simdom.results.study import StudyResult


def languages_of(studies: Mapping[str, StudyResult], main: Language) -> list[Language]:
    """That of the reports, and any other in which every study asks its question."""
    others = (code for code in LANGUAGES if all(code in own.question for own in studies.values()))
    return [main, *(Language(code) for code in others if code != main.code)]


def file_in(say: Language, name: str, main: Language) -> str:
    """As in README.es.md, beside a README.md in the `main` language."""
    return name if say.code == main.code else name.replace(".", f".{say.code}.")


def index(studies: Mapping[str, StudyResult], target: str, say: Language, main: Language) -> Page:
    """Each study links to `target` in its folder, which is in the `main` language."""
    others = [own for own in languages_of(studies, main) if own.code != say.code]
    opening: list[Block] = [Link(own("study.this_language"), file_in(own, target, main)) for own in others]
    sections = [PageSection("", [*opening, f"{say('study.intro')} {say('report.method.limits')}"])]
    evidence = say("study.evidence" if say.code == main.code else "study.evidence_elsewhere")
    for folder, result in studies.items():
        page = study.page(result, say)
        blocks: list[Block] = [
            *study.warnings(result, say),
            " ".join(page.answer),
            *study.advice(result, say),
        ]
        blocks += [replace(chart, name=f"{folder}-{say.code}") for chart in page.charts[:1]]
        sections.append(PageSection(page.title, [*blocks, Link(evidence, f"{folder}/{target}")]))
    return Page(say("study.index"), [], sections)
