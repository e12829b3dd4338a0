"""The page's addresses and routes, through the real server. Its words and its figures are not promised."""

import json
import re
import shlex
import signal
import subprocess
import sys
import time
import tomllib
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from tests.release.pins import SECOND, assert_holds, pinned, shape

QUICK = "r0=sudan&n0=Club&r0.target=30&r1=today&r1.tie=blocker&level=heavy&seed=5"
SLOW = "r0=spain&r0.target=5000&r1=today&r1.tie=blocker&seed=5"
FULL = (
    "r0=dominican&n0=Pe%C3%B1a&r0.target=150&r1=today&r1.capicua_bonus=0&r1.deal_bonuses=50,25"
    "&r2=cuba&n2=Habana&r2.streak=true&r3=today&level=partner&seed=7&lang=es"
)
FAULTY = ("r0=nowhere", "r0=fid&r0.target=0", "r0=fid&level=expert", "r0=fid&seed=x", "r0=fid&r0.nonsense=1")
COMPILING_SECONDS = 300


@contextmanager
def serving():
    """A function that sends one request to the page."""
    command = [sys.executable, "-m", "simdom", "serve", "--port", "0", "--no-browser", "--json"]
    # Tests that run in the background inherit an ignored Ctrl-C.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, preexec_fn=heed) as server:
        try:
            printed = ""
            for line in server.stdout:
                printed += line
                if line.rstrip().endswith("}"):
                    break
            yield partial(_send, urlsplit(json.loads(printed)["url"]).netloc)
        finally:
            server.send_signal(signal.SIGINT)


def _send(host, path, body=None, kind="application/x-www-form-urlencoded"):
    with closing(HTTPConnection(host, timeout=COMPILING_SECONDS)) as connection:
        if body is None:
            connection.request("GET", path)
        else:
            connection.request("POST", path, body, {"X-Simdom": "1", "Content-Type": kind})
        response = connection.getresponse()
        kind, content = response.headers.get_content_type(), response.read()
    return response.status, kind, json.loads(content) if kind == "application/json" else content


def _outline(reply):
    status, kind, content = reply
    return {"status": status, "type": kind, "content": shape(content)}


def _document(reply):
    return _outline(reply) | {"lang": re.search(rb'<html[^>]* lang="(\w+)"', reply[2])[1].decode()}


def _form(reply):
    """What an address was taken to mean."""
    entries = [
        {"start": own["start"], "idle": own["idle"], "errors": list(own["errors"])}
        | {"differences": len(own["differences"])}
        for own in reply[2]["entries"]
    ]
    return _outline(reply) | {"sound": reply[2]["sound"], "entries": entries}


def _rules_files(send):
    saved = [send(f"/rules/save/{place}", FULL) for place in range(4)]
    loaded = [send("/rules/load", reply[2]["toml"].encode(), "application/toml") for reply in saved]
    return {
        # As pairs, since a key added to these would change the rules.
        "save": [_outline(own) | {"toml": sorted(tomllib.loads(own[2]["toml"]).items())} for own in saved],
        "load": [_outline(own) | {"rules": own[2], "changed": sorted(own[2]["changes"])} for own in loaded],
        "save of no entry": _outline(send("/rules/save/1", "r0=fid")),
        "load of no rules": _outline(send("/rules/load", b"target = 0", "application/toml")),
    }


def _deal(send, file):
    reply = send("/deal", urlencode({"r0": "mexico", "r0.target": 50, "text": Path(file).read_text("utf-8")}))
    return _outline(reply) | {"lines": [fault["line"] for fault in reply[2]["faults"]]}


def _card(send, started):
    path, deadline = f"/cards/{started[2]['id']}", time.monotonic() + COMPILING_SECONDS
    while (reply := send(path))[2]["state"] != "done":
        assert reply[2]["state"] in ("waiting", "starting", "compiling", "playing")
        assert time.monotonic() < deadline
        time.sleep(0.05)
    image = send(f"{path}/card.png")
    return {
        "start": _outline(started),
        "status": _outline(reply),
        "command": sorted(shlex.split(reply[2]["card"]["command"])),
        "card.png": _outline(image) | {"begins": image[2][:8].hex()},
        "report.html": _document(send(f"{path}/report.html?lang=es")),
    }


def _cancelled_card(send):
    path = f"/cards/{send('/cards', SLOW)[2]['id']}"
    cancel, status = send(f"{path}/cancel", ""), send(path)
    return {
        "cancel": _outline(cancel),
        "status": _outline(status) | {"state": status[2]["state"]},
        "card.png": _outline(send(f"{path}/card.png")),
    }


def observe():
    with serving() as send:
        started = send("/cards", QUICK)  # first, so that it is made while the rest is asked
        found = {
            "home": {query: _document(send(f"/?{query}")) for query in ("", QUICK, FULL)},
            "form": {query: _form(send("/form", query)) for query in ("", QUICK, FULL, *FAULTY)},
            "rules": _rules_files(send),
            "deal": {file: _deal(send, file) for file in ("example-block.txt", "bad-false-pass.txt")},
            "refused cards": {query: _outline(send("/cards", query)) for query in ("r0=fid", *FAULTY)},
            "unknown card": _outline(send("/cards/unknown")),
            "card": _card(send, started),
            "cancelled card": _cancelled_card(send),
        }
    return json.loads(json.dumps(found))


def test_the_page_answers_at_the_addresses_that_it_had():
    assert_holds(observe(), pinned("page", SECOND))
