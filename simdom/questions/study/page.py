"""The report on a study: its answer and advice, then each section's answer and evidence, then the limits."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from simdom.language import Language
from simdom.options import as_flags
from simdom.questions.chapter import Chapter
from simdom.questions.pages import page_module
from simdom.questions.study.result import SectionResult, StudyResult
from simdom.report.charts.canvas import Chart
from simdom.report.page import Block, Bullets, Code, DataTable, Page, PageSection
from simdom.report.words import method
from simdom.report.words.names import in_own_words
from simdom.report.words.voice import Conclusion

_USUAL_HEADLINE = 2  # sentences


def page(study: StudyResult, say: Language) -> Page:
    chapters = [_chapter(section, say) for section in study.sections]
    sections, glance = list[PageSection](), list[Block]()
    for number, (section, chapter) in enumerate(zip(study.sections, chapters, strict=True), 1):
        note = [in_own_words(section.note, say)] if section.note else []
        answer = Bullets(chapter.conclusion.sentences(say))
        sections.append(PageSection(chapter.question, [*note, answer]))
        if section.charts is None:
            parts = [*chapter.sections, method.section(chapter.method, say)]
        else:
            parts = [PageSection("", list(_cut_to(section.charts, chapter, say)))]
        sections += [
            PageSection(part.heading, [_numbered(block, number) for block in part.blocks], level=3)
            for part in parts
        ]
        glance += ["", chapter.question, answer]
    opening: list[Block] = [*warnings(study, say), *advice(study, say)]
    opening += [in_own_words(study.note, say)] if study.note else []
    if study.sections:
        command = ["study", study.file, *as_flags(seed=study.seed, quick=study.quick, method=study.method)]
        closing = method.closing(study.sections[0].result, command, say)
        sections.append(PageSection(say("study.limits"), closing))
    lead, in_brief = _opening_answer(study.sections, chapters, say)
    opening += [Bullets(in_brief)] if in_brief else []
    glance = [*warnings(study, say), *glance, *["", *advice(study, say)] * bool(study.advice)]
    title = in_own_words(study.question, say)
    return Page(title, lead, [PageSection("", opening), *sections], glance, recap=False)


def languages(study: StudyResult) -> list[str]:
    """Those in which it has a report: any in which the file asks its question, if it does in several."""
    return [*study.question] if len(study.question) > 1 else []


def warnings(study: StudyResult, say: Language) -> list[str]:
    return [say("study.quick")] * study.quick + [say("study.partial")] * (len(study.sections) < study.planned)


def advice(study: StudyResult, say: Language) -> list[str]:
    return [say("study.advice", advice=in_own_words(study.advice, say))] if study.advice else []


def _opening_answer(
    sections: Sequence[SectionResult], chapters: Sequence[Chapter], say: Language
) -> tuple[list[str], list[str]]:
    """The sentences that the file chose. If it chose none: the first section's, and a line on each other."""
    chosen, players = list[str](), ""
    for section, chapter in zip(sections, chapters, strict=True):
        findings, own = chapter.conclusion
        if section.headline and findings:
            chosen += Conclusion(findings[: section.headline], "" if own == players else own).sentences(say)
            players = own
    answered = [own for own in chapters if own.conclusion.findings]
    if chosen or not answered:
        return chosen, []
    lines = [(own.question, own.in_a_line or own.conclusion.sentences(say)[0]) for own in answered[1:]]
    return answered[0].conclusion.sentences(say)[:_USUAL_HEADLINE], [
        f"{question}{'' if question.endswith('?') else '.'} {answer}" for question, answer in lines
    ]


def _cut_to(names: Sequence[str], chapter: Chapter, say: Language) -> Iterator[Block]:
    """The named charts, in that order. Their tables and the method are folded away; a caution never is."""
    said_in_method = say("summary.caution.chain")
    yield from (caution for caution in chapter.cautions if caution != said_in_method)
    placed = ((block, part) for part in chapter.sections for block in part.blocks)
    homes = {block.name: (block, part) for block, part in placed if isinstance(block, Chart)}
    shown = [homes[name] for name in dict.fromkeys(names) if name in homes]
    for place, (chart, part) in enumerate(shown):
        yield chart
        if all(later is not part for _, later in shown[place + 1 :]):
            yield from _beside_charts(part, chapter.cautions)
    yield from (block for block in chapter.method if isinstance(block, Bullets) and block.folded_under)
    loose = [text for block in chapter.method for text in _unfolded(block)]
    yield Bullets(loose, say("report.heading.method"))
    yield from (block for block in chapter.method if isinstance(block, Code))


def _beside_charts(part: PageSection, said: Sequence[str]) -> Iterator[Block]:
    for block in part.blocks:
        if isinstance(block, DataTable):
            yield replace(block, caption=block.caption or part.heading, folded=True)
        elif isinstance(block, str) and block not in said:
            yield block


def _unfolded(block: Block) -> Sequence[str]:
    if isinstance(block, str):
        return [block]
    return block.items if isinstance(block, Bullets) and not block.folded_under else []


def _chapter(section: SectionResult, say: Language) -> Chapter:
    own: Chapter = page_module(section.result).chapter(section.result, say)
    command = [Code(method.to_paste(own.command, say))] if own.command else []
    return own._replace(
        question=in_own_words(section.question, say) or own.question, method=[*own.method, *command]
    )


def _numbered(block: Block, number: int) -> Block:
    return replace(block, name=f"{number}-{block.name}") if isinstance(block, Chart | DataTable) else block
