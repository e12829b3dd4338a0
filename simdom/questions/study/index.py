"""The page over several studies: for each, the question, the answer, the advice and one chart."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from simdom.files import PathLike
from simdom.language import LANGUAGES, Language
from simdom.questions.study import page as study
from simdom.questions.study.result import StudyResult
from simdom.report.formats.folder import MARKDOWN, PAGE, as_path, file_in, write_folder
from simdom.report.formats.markdown import to_markdown
from simdom.report.formats.web import to_html
from simdom.report.page import Block, Link, Page, PageSection


def languages_of(studies: Mapping[str, StudyResult], main: Language) -> list[Language]:
    """That of the reports, and any other in which every study asks its question."""
    others = (code for code in LANGUAGES if all(code in own.question for own in studies.values()))
    return [main, *(Language(code) for code in others if code != main.code)]


def index(studies: Mapping[str, StudyResult], target: str, say: Language, main: Language) -> Page:
    """Each study links to `target` in its folder, in the same language if it has it."""
    others = [own for own in languages_of(studies, main) if own.code != say.code]
    opening: list[Block] = [Link(own("study.this_language"), file_in(own, target, main)) for own in others]
    sections = [PageSection("", [*opening, f"{say('study.intro')} {say('report.method.limits')}"])]
    for folder, result in studies.items():
        page = study.page(result, say)
        answer = " ".join(page.answer)
        blocks: list[Block] = [*study.warnings(result, say), answer, *study.advice(result, say)]
        blocks += [replace(chart, name=f"{folder}-{say.code}") for chart in page.charts[:1]]
        report = file_in(say, target, main) if say.code in study.languages(result) else target
        sections.append(PageSection(page.title, [*blocks, Link(say("study.evidence"), f"{folder}/{report}")]))
    return Page(say("study.index"), [], sections)


def write_index(
    studies: Mapping[str, StudyResult], path: PathLike, say: Language, compact: bool = False
) -> Path:
    """The answers of the studies whose reports are in the folders of `path` with these names."""
    files = {}
    for own in languages_of(studies, say):
        page = index(studies, MARKDOWN, own, say)
        drawings = page.drawings()
        files[file_in(own, MARKDOWN, say)] = to_markdown(page).encode()
        files |= {f"charts/{name}.svg": svg for name, svg in drawings.items()}
        if not compact:
            files[file_in(own, PAGE, say)] = to_html(index(studies, PAGE, own, say), drawings, own).encode()
    write_folder(path, files)
    return as_path(path) / (MARKDOWN if compact else PAGE)
