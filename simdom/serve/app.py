"""The page's routes. Only a POST from the page itself can start work."""

import mimetypes
from typing import Any

from flask import Flask, Response, abort, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from simdom.errors import SimdomError
from simdom.language import Language
from simdom.questions.publish import page_alone
from simdom.serve import answers, form, home, referee, rules_file, sheet
from simdom.serve.address import Asked
from simdom.serve.guard import Shared, guard, visitor
from simdom.serve.jobs import Jobs, PageJob
from simdom.serve.questions import DEAL, FORMS, FUNCTIONS

LARGEST_REQUEST, LARGEST_SHEET = 300_000, 2_000_000
LARGEST_QUESTION = 2 * LARGEST_SHEET  # which comes in base 64

# Windows takes these from its registry, where any program may have changed them, and browsers are strict.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_app(jobs: Jobs, shared: Shared | None = None) -> Flask:
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    app = Flask(__name__)
    app.config.update(MAX_CONTENT_LENGTH=LARGEST_REQUEST, MAX_FORM_MEMORY_SIZE=None)
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    guard(app, shared)
    app.register_error_handler(SimdomError, lambda error: ({"error": _say().translated(error.args[0])}, 422))
    app.register_error_handler(HTTPException, _explain)
    limits = {"largestRequest": LARGEST_REQUEST, "largestSheet": LARGEST_SHEET}
    app.get("/", endpoint="home")(lambda: home.document(_say(), **limits))
    app.post("/form", endpoint="form")(lambda: form.on_form(_asked(), _say()))
    app.post("/rules/load", endpoint="load")(lambda: rules_file.from_toml(request.get_data(), _say()))
    app.post("/rules/save/<int:place>")(_save_rules)
    app.post("/deal")(_referee)
    app.post("/sheet")(_read_sheet)

    def found(job_id: str) -> PageJob:
        return jobs.get(job_id) or abort(404)

    @app.post("/cards")
    def start() -> dict[str, Any]:
        request.max_content_length = LARGEST_QUESTION
        asked = _asked().check(say := _say())
        function = FUNCTIONS.get(asked.question) or abort(404)
        if asked.seed is None:
            raise SimdomError(say("page.error.seed"))
        arguments = FORMS[asked.question].arguments(asked, request.form, say) | {"seed": asked.seed}
        return {"id": (jobs.submit(function, arguments, visitor()) or abort(429)).id}

    @app.get("/cards/<job_id>")
    def status(job_id: str) -> dict[str, Any]:
        return answers.on_job(found(job_id), _say())

    @app.post("/cards/<job_id>/cancel")
    def cancel(job_id: str) -> dict[str, Any]:
        job = found(job_id)
        jobs.stop(job if job.owner == visitor() else abort(403, "others"))
        return {}

    @app.get("/cards/<job_id>/card.png")
    def image(job_id: str) -> Response:
        job = found(job_id)
        return Response(answers.image_of(job, _say()).png, mimetype="image/png") if job.result else abort(404)

    @app.get("/cards/<job_id>/report.html")
    def report(job_id: str) -> Response:
        html = page_alone(found(job_id).result or abort(404), _say())
        return Response(html, headers={"Content-Disposition": "attachment"})

    return app


def _say() -> Language:
    return Language.preferred(request.accept_languages.values(), request.args.get("lang", ""))


def _asked(**fixed: str) -> Asked:
    return Asked.read(request.form.to_dict() | fixed, _say())


def _save_rules(place: int) -> dict[str, Any]:
    entries = _asked().entries
    entry = entries[place] if place < len(entries) else abort(404)
    if entry.errors or not entry.is_as_typed:
        raise SimdomError(_say()("page.error.in_form"))
    return {"toml": rules_file.to_toml(entry, request.form.get(f"n{place}", ""))}


def _referee() -> dict[str, Any]:
    asked = _asked(q=DEAL).check(_say())
    named = asked.inputs["under"] or asked.entries[0].named
    return referee.on_deals(request.form.get("text", ""), named, _say())


def _read_sheet() -> dict[str, Any]:
    request.max_content_length = LARGEST_QUESTION
    return sheet.on_sheet(request.form, _asked().entries[0].named.rules, _say())


def _explain(error: HTTPException) -> ResponseReturnValue:
    """In the words that the description names, or else in those for the code."""
    say, code = _say(), error.code or 500
    key = next(own for own in (error.description, str(code), "other") if own in say.keys("page.refusal"))
    words = say(f"page.refusal.{key}", size=say.number((request.max_content_length or 0) // 1000))
    if request.accept_mimetypes.best_match(("application/json", "text/html")) == "text/html":
        return render_template("refusal.html", say=say, words=words), code
    return {"error": words}, code
