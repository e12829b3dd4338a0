"""What the page is told of an answer. It is all text, never markup."""

from functools import lru_cache
from typing import Any, NamedTuple

from simdom.language import Language
from simdom.questions.pages import page_module
from simdom.questions.table import question_of
from simdom.report.formats import image_file
from simdom.serve.jobs import PageJob
from simdom.serve.questions import FORMS
from simdom.serve.remarks import in_words, remarks


class Image(NamedTuple):
    title: str
    png: bytes
    notes: list[str]  # such as on letters that no font has


def on_job(job: PageJob, say: Language) -> dict[str, Any]:
    state = job.state  # once, since it may change meanwhile
    return {
        "state": state,
        "done": job.done,
        "reason": " ".join(job.notes.get(say.code, ())) if state == "failed" else "",
        "card": _on_answer(job, say) if state == "done" else None,
    }


@lru_cache(maxsize=16)
def image_of(job: PageJob, say: Language) -> Image:
    assert job.result
    with remarks() as said:
        chart = page_module(job.result).image(job.result, say)
        png = image_file.as_bytes(chart, "png")
    return Image(chart.title, png, in_words(said, say))


def _on_answer(job: PageJob, say: Language) -> dict[str, Any]:
    assert job.result
    page, image = page_module(job.result), image_of(job, say)
    details = FORMS[question_of(job.result.kind).folder].details(job.result, say)
    return {
        "alt": f"{image.title}. {say('page.alt')}",
        "text": " ".join(page.sentences(job.result, say)),
        "command": page.command(job.result, say),
        **details,
        "notes": [*job.notes[say.code], *image.notes, *details.get("notes", ())],
    }
