"""The one document of the page. It holds all that is needed to draw the form from an address."""

from flask import render_template, request

from simdom.language import LANGUAGES, Language
from simdom.questions.card.result import MOST_VARIANTS
from simdom.report.words.names import preset_name
from simdom.rules.model import presets
from simdom.serve.controls import controls, values_of
from simdom.serve.entries import TODAY
from simdom.serve.guard import visitor
from simdom.serve.inputs import LEVEL, PACE
from simdom.serve.jobs import AT_WORK
from simdom.serve.questions import FORMS, USUAL

_EXAMPLES = {
    "capicua": "r0=dominican&r1=today&r1.capicua_bonus=0",
    "target": "r0=standard&r1=today&r1.target=200",
    "tie": "r0=mexico&r1=today&r1.tie=blocker",
    "doubles": "r0=standard&r1=today&r1.redeal_doubles=5",
}


def document(say: Language, **limits: int) -> str:
    regions = {name: preset_name(name, say).label for name in presets()}
    inputs = {own.name: own for form in FORMS.values() for own in form.INPUTS}
    questions = {
        name: {
            "entries": form.ENTRIES,
            "inputs": [own.name for own in form.INPUTS],
            "words": {key: say(f"page.question.{name}.{key}") for key in say.keys(f"page.question.{name}")},
        }
        for name, form in FORMS.items()
    }
    settings = {
        "lang": say.code,
        # A typed address, a bookmark or the page itself. A link on another site must wait for a tap.
        "trusted": request.headers.get("Sec-Fetch-Site") in ("none", "same-origin"),
        "atWork": AT_WORK,
        "today": TODAY,
        "usual": USUAL,
        "mostEntries": MOST_VARIANTS,
        "questions": questions,
        "defaults": {name: own.default for name, own in inputs.items()},
        "presets": {name: values_of(rules) for name, rules in presets().items()},
        "regions": regions,
        "words": {key: say(f"page.live.{key}") for key in say.keys("page.live")},
    }
    return render_template(
        "page.html",
        say=say,
        settings=settings | limits,
        languages={code: Language(code)("page.language") for code in LANGUAGES},
        regions=sorted(regions.items(), key=lambda own: (own[0] != "standard", own[1])),
        groups=controls(say),
        inputs=sorted(inputs.values(), key=(PACE, LEVEL).__contains__),  # what questions share goes last
        examples=_EXAMPLES,
        is_shared=visitor() is not None,
    )
