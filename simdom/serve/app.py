"""The page's addresses. Only a POST from the page itself can start work."""

import mimetypes
from collections.abc import Mapping
from typing import Any

from flask import Flask, Response, abort, render_template, request
from werkzeug.exceptions import HTTPException

from simdom.errors import SimdomError
from simdom.language import LANGUAGES, Language, capital
from simdom.questions.card import page
from simdom.questions.card.result import MOST_VARIANTS, USUAL_BOT, CardResult
from simdom.questions.publish import page_alone
from simdom.report.formats import image_file as files
from simdom.report.words.names import preset_name
from simdom.rules import PRESETS
from simdom.serve import replies, rules_file
from simdom.serve.form import controls
from simdom.serve.jobs import MOST_WAITING, Jobs, PageJob
from simdom.serve.question import LEVELS, TODAY, Asked

LARGEST_REQUEST = 300_000
# A header that another site cannot send without leave, which is never given.
OWN_HEADER = "X-Simdom"

_EXAMPLES = {
    "capicua": "r0=dominican&r1=today&r1.capicua_bonus=0",
    "target": "r0=standard&r1=today&r1.target=200",
    "tie": "r0=mexico&r1=today&r1.tie=blocker",
    "doubles": "r0=standard&r1=today&r1.redeal_doubles=5",
}
# Windows takes these from its registry, where any program may have changed them, and browsers are strict.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def create_app(jobs: Jobs) -> Flask:
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    app = Flask(__name__)
    app.config.update(TRUSTED_HOSTS=["127.0.0.1", "localhost"], MAX_CONTENT_LENGTH=LARGEST_REQUEST)
    app.before_request(_refuse_other_sites)
    app.after_request(_protect)
    app.register_error_handler(SimdomError, lambda error: ({"error": str(error)}, 422))
    app.register_error_handler(HTTPException, _explain)
    app.get("/")(_home)
    app.post("/form", endpoint="form")(lambda: replies.on_form(_question(), _say()))
    app.post("/rules/load", endpoint="load")(lambda: rules_file.from_toml(request.get_data(), _say()))
    app.post("/rules/save/<int:place>")(_save_rules)
    app.post("/deal")(_referee)

    def found(job_id: str) -> PageJob:
        return jobs.get(job_id) or abort(404)

    def card_of(job_id: str) -> CardResult:
        return found(job_id).card or abort(404)

    @app.post("/cards")
    def start() -> dict[str, Any]:
        question = _sound_question()
        if question.seed is None:
            raise SimdomError(_say()("page.error.seed"))
        return {"id": (jobs.submit(question.as_request()) or abort(429)).id}

    @app.get("/cards/<job_id>")
    def status(job_id: str) -> dict[str, Any]:
        job = found(job_id)
        state = job.state
        return {
            "state": state,
            "done": job.done,
            "card": replies.on_card(card_of(job_id), _say()) if state == "done" else None,
        }

    @app.post("/cards/<job_id>/cancel")
    def cancel(job_id: str) -> dict[str, Any]:
        jobs.stop(found(job_id))
        return {}

    @app.get("/cards/<job_id>/card.png")
    def image(job_id: str) -> Response:
        return Response(files.as_bytes(page.image(card_of(job_id), _say()), "png"), mimetype="image/png")

    @app.get("/cards/<job_id>/report.html")
    def report(job_id: str) -> Response:
        return Response(page_alone(card_of(job_id), _say()), headers={"Content-Disposition": "attachment"})

    return app


def _say() -> Language:
    return Language.preferred(request.accept_languages.values(), request.args.get("lang", ""))


def _question(typed: Mapping[str, str] | None = None) -> Asked:
    return Asked.read(request.form if typed is None else typed, _say())


def _sound_question(typed: Mapping[str, str] | None = None) -> Asked:
    question = _question(typed)
    if not question.is_sound:
        raise SimdomError(" ".join(question.errors) or _say()("page.error.in_form"))
    return question


def _home() -> str:
    say = _say()
    presets = {name: preset_name(name, say).label for name in PRESETS}
    settings = {
        "lang": say.code,
        # A typed address, a bookmark or the page itself. A link on another site must wait for a tap.
        "trusted": request.headers.get("Sec-Fetch-Site") in ("none", "same-origin"),
        "today": TODAY,
        "level": USUAL_BOT,
        "mostEntries": MOST_VARIANTS,
        "largestRequest": LARGEST_REQUEST,
        "words": {key: say(f"page.live.{key}") for key in say.keys("page.live")},
    }
    return render_template(
        "page.html",
        say=say,
        settings=settings,
        languages={code: Language(code)("page.language") for code in LANGUAGES},
        presets=sorted(presets.items(), key=lambda own: (own[0] != "standard", own[1])),
        groups=controls(say),
        levels={bot: capital(say(f"names.bot.{bot}")) for bot in LEVELS},
        examples=_EXAMPLES,
    )


def _save_rules(place: int) -> dict[str, Any]:
    entries = _question().entries
    entry = entries[place] if place < len(entries) else abort(404)
    if entry.errors:
        raise SimdomError(_say()("page.error.in_form"))
    return {"toml": rules_file.to_toml(entry, request.form.get(f"n{place}", ""))}


def _referee() -> dict[str, Any]:
    typed = request.form.to_dict()
    text = typed.pop("text", "")
    return replies.on_deals(text, _sound_question(typed).entries[0].named, _say())


def _refuse_other_sites() -> None:
    own_origin = f"{request.scheme}://{request.host}"  # reading the host refuses a foreign one
    if request.method not in ("GET", "HEAD") and (
        OWN_HEADER not in request.headers or request.headers.get("Origin", own_origin) != own_origin
    ):
        abort(403)


def _protect(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


def _explain(error: HTTPException) -> tuple[dict[str, str], int]:
    say, code = _say(), error.code or 500
    key = str(code) if str(code) in say.keys("page.refusal") else "other"
    return {"error": say(f"page.refusal.{key}", waiting=MOST_WAITING, size=LARGEST_REQUEST // 1000)}, code
