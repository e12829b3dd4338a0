"""The report on a study: each section's answer first, then the sections, then one method."""

from collections.abc import Mapping
from dataclasses import replace

from simdom.language import Language
from simdom.report import method, tournament
from simdom.report.charts.canvas import Chart
from simdom.report.comparison import page as comparison
from simdom.report.comparison import sentences
from simdom.report.page import Block, Bullets, Document, Link, Page, Section, Table


def page(study: Document, say: Language) -> Page:
    sections, glance, answers = [], list[Block](), []
    for number, section in enumerate(study["sections"], 1):
        result = section["result"]
        kind = tournament if result["kind"] == "tournament" else comparison
        heading, answer = _in(section["question"], say) or kind.question(result, say), _answer(result, say)
        note = [_in(section["note"], say)] if section["note"] else []
        sections.append(Section(heading, [*note, Bullets(answer)]))
        for part in [
            *kind.findings(result, say),
            Section(say("report.heading.method"), kind.method_blocks(result, say)),
        ]:
            sections.append(
                Section(part.heading, [_numbered(block, number) for block in part.blocks], level=3)
            )
        glance += ["", heading, Bullets(answer)]
        answers += [(heading, answer)] if answer else []
    warnings = [say("study.quick")] * study["quick"] + [say("study.partial")] * (
        len(study["sections"]) < study["planned"]
    )
    opening = [*warnings, *([_in(study["note"], say)] if study["note"] else [])]
    closing = []
    if study["sections"]:
        command = ["study", study["file"], "--seed", str(study["seed"]), *["--quick"] * study["quick"]]
        closing = [Section(say("study.limits"), method.closing(study["sections"][0]["result"], command, say))]
    lead = answers[0][1][:2] if answers else []
    in_brief = Bullets(
        [f"{heading}{'' if heading.endswith('?') else '.'} {own[0]}" for heading, own in answers[1:]]
    )
    parts = [Section("", [*opening, *[in_brief] * bool(in_brief.items)]), *sections, *closing]
    return Page(_in(study["question"], say), lead, parts, [*warnings, *glance], recap=False)


def index(studies: Mapping[str, Document], target: str, say: Language) -> Page:
    """Each study's question and the first sentence of its answer, linked to `target` in its folder."""
    links = [
        Link(own.title, f"{folder}/{target}", " ".join(own.answer[:1]))
        for folder, own in ((folder, page(study, say)) for folder, study in studies.items())
    ]
    return Page(say("study.index"), [], [Section("", [*links, say("report.method.limits")])])


def _answer(result: Document, say: Language) -> list[str]:
    return tournament.answer(result, say) if result["kind"] == "tournament" else sentences.answer(result, say)


def _in(text: Mapping[str, str], say: Language) -> str:
    """In the report's language, or else in the one that it was written in."""
    return text.get(say.code) or next(iter(text.values()), "")


def _numbered(block: Block, number: int) -> Block:
    return replace(block, name=f"{number}-{block.name}") if isinstance(block, Chart | Table) else block
