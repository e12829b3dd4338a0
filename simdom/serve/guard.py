"""Who may ask: the page itself, at an address of its own and, on a shared one, with the key."""

import secrets
from functools import partial
from typing import NamedTuple
from urllib.parse import urlencode

from flask import Flask, Response, abort, redirect, request, session
from werkzeug.wrappers import Response as AnyResponse

from simdom.serve.jobs import Visitor

# A header that another site cannot send without leave, which is never given.
OWN_HEADER = "X-Simdom"

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Shared(NamedTuple):
    """An address that other screens can reach."""

    host: str
    port: int
    key: str

    @property
    def url(self) -> str:
        return f"http://{self.host}:{self.port}/?key={self.key}"


def guard(app: Flask, shared: Shared | None) -> None:
    app.config["TRUSTED_HOSTS"] = [shared.host] if shared else ["127.0.0.1", "localhost"]
    app.before_request(_refuse_other_sites)
    app.after_request(_protect)
    if shared:
        # The cookie is signed, and does not hold the key. Cookies ignore ports, so its name has one.
        app.secret_key = secrets.token_bytes()
        app.config.update(SESSION_COOKIE_NAME=f"simdom-{shared.port}", SESSION_COOKIE_SAMESITE="Lax")
        app.before_request(partial(_admit, shared.key))


def visitor() -> Visitor | None:
    return Visitor(request.remote_addr or "", session["browser"]) if "browser" in session else None


def _admit(key: str) -> AnyResponse | None:
    if secrets.compare_digest(request.args.get("key", "").encode(), key.encode()):
        session.setdefault("browser", secrets.token_urlsafe())
    if not visitor():
        abort(403, "key")
    if request.endpoint == "home" and "key" in request.args:
        rest = urlencode({name: own for name, own in request.args.items() if name != "key"})
        return redirect(f"/?{rest}".removesuffix("?"))
    return None


def _refuse_other_sites() -> None:
    own_origin = f"{request.scheme}://{request.host}"  # reading the host refuses a foreign one
    if request.method not in ("GET", "HEAD") and (
        OWN_HEADER not in request.headers or request.headers.get("Origin", own_origin) != own_origin
    ):
        abort(403)


def _protect(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response
