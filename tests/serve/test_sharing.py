"""`--share` and `--host`. They listen on loopback addresses only, and the machine's own are made up."""

import socket
from contextlib import ExitStack
from types import SimpleNamespace
from unittest.mock import Mock
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

import psutil
import pytest
import segno
from playwright.sync_api import expect
from waitress.server import BaseWSGIServer

from simdom.errors import SimdomError
from simdom.serve import network, server
from simdom.serve.app import create_app
from simdom.serve.guard import OWN_HEADER, Shared
from simdom.serve.jobs import PageJob
from tests.serve.running import HAS_SECOND_HOST, SECOND_HOST, serving
from tests.serve.visit import COMPILING, QUICK, Visit

SHARED, OWN = Shared(SECOND_HOST, 80, "the-key"), {OWN_HEADER: "1"}
listens = pytest.mark.skipif(not HAS_SECOND_HOST, reason="a Mac has only one loopback address")


@pytest.fixture
def jobs():
    jobs = Mock()
    jobs.submit.side_effect = lambda *asked: (
        setattr(jobs.get, "return_value", PageJob(b"", asked[-1])) or jobs.get()
    )
    return jobs


@pytest.fixture
def app(jobs):
    app = create_app(jobs, SHARED)
    app.config["SERVER_NAME"] = SECOND_HOST
    return app


def admitted(app):
    (client := app.test_client()).get("/?key=the-key")
    return client


@pytest.mark.parametrize("query", ["", "?key=", "?key=the-ke", "?key=%C3%B1"])
def test_without_the_key_everything_is_refused(app, query):
    client = app.test_client()
    replies = [client.get(path + query) for path in ("/", "/static/main.js", "/cards/x", "/nothing")]
    replies += [client.post(path + query, headers=OWN) for path in ("/form", "/cards", "/deal")]
    assert {own.status_code for own in replies} == {403}
    assert "escanea" in client.get("/", headers={"Accept": "text/html", "Accept-Language": "es"}).text


def test_the_key_sets_a_cookie_and_leaves_the_address(app):
    reply = (client := app.test_client()).get("/?r0=fid&key=the-key")
    assert (reply.status_code, reply.location) == (302, "/?r0=fid")
    assert "HttpOnly" in reply.headers["Set-Cookie"]
    home = client.get(reply.location)
    assert "not encrypted" in home.text
    assert "the-key" not in str(reply.headers) + home.text


def test_with_the_key_other_hosts_and_sites_are_still_refused(app):
    client = admitted(app)
    assert client.get("/?key=the-key", headers={"Host": "club.example"}).status_code == 400
    assert client.post("/form").status_code == 403
    assert client.post("/form", headers=OWN | {"Origin": "http://club.example"}).status_code == 403
    assert client.post("/form", headers=OWN).status_code == 200


def test_only_whoever_asked_can_cancel(app, jobs):
    mine, other = admitted(app), admitted(app)
    path = f"/cards/{mine.post('/cards', data={'seed': 1}, headers=OWN).json['id']}/cancel"
    assert (other.post(path, headers=OWN).status_code, jobs.stop.called) == (403, False)
    assert (mine.post(path, headers=OWN).status_code, jobs.stop.called) == (200, True)


def test_the_rooms_network_is_found_among_the_interfaces(monkeypatch):
    interfaces = {
        "lo": "127.0.0.1",
        "vEthernet (WSL)": "192.168.80.1",
        "Wi-Fi": "10.0.0.7",
        "en5": "169.254.3.3",
        "down": "192.168.1.9",
    }
    addresses = {
        name: [SimpleNamespace(family=socket.AF_INET, address=own)] for name, own in interfaces.items()
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {own: Mock(isup=own != "down") for own in addresses})
    assert network.local_addresses() == ["10.0.0.7", "192.168.80.1"]
    del addresses["Wi-Fi"], addresses["vEthernet (WSL)"]
    with pytest.raises(SimdomError, match="on no local network"):
        network.local_addresses()


@pytest.mark.parametrize("typed", ["0.0.0.0", "", "club.example", "::1", "127.0.0.1:80"])
def test_a_host_is_one_address(typed):
    with pytest.raises(SimdomError, match="--host takes one IPv4 address"):
        network.read_host(typed)


@listens
def test_share_prints_the_address_its_code_and_a_warning(simdom_command, monkeypatch):
    monkeypatch.setattr(network, "local_addresses", lambda: [SECOND_HOST, "127.0.0.3"])
    monkeypatch.setattr(server, "Jobs", Mock())
    monkeypatch.setattr(BaseWSGIServer, "run", lambda _: None)
    done = simdom_command("serve", "--share", "--port", 0, "--no-browser")
    first, *code = done.out.splitlines()
    url = urlsplit(first.split()[-1])
    dark = [[letter not in lit for letter in line] for line in code for lit in ("█▀", "█▄")]
    assert dark[:-1] == [[*map(bool, row)] for row in segno.make_qr(url.geturl()).matrix_iter()]
    assert url.hostname == SECOND_HOST
    assert "not encrypted" in done.err
    assert "--host 127.0.0.3" in done.err
    assert url.query.removeprefix("key=") not in done.err


@listens
def test_a_phone_scans_asks_and_copies_with_no_clipboard_interface(browser, served, screen):
    address, log = served
    _, place, _, key, _ = urlsplit(address)
    for host, code in ((place, "403"), ("localhost", "400")):
        with pytest.raises(HTTPError, match=code):
            urlopen(Request(f"http://{place}/", headers={"Host": host}))
    with Visit.of(browser, address, *screen) as visit:
        page, context = visit.page, visit.context
        context.grant_permissions(["clipboard-read"])
        context.add_init_script("window.kept = navigator.clipboard; delete Navigator.prototype.clipboard")
        page.goto(address.partition("?")[0])
        expect(page.locator("p")).to_have_text(visit.say("page.refusal.key"))
        visit.shoot("no-key")
        page.goto(f"{address}&{QUICK}")
        text = visit.answer()
        visit.tap("copy")
        expect(page.locator("#taken")).to_have_text(visit.say("page.live.copied"))
        assert page.evaluate("kept.readText()") == text
        visit.fits("shared")
        assert (
            key.removeprefix("key=") not in f"{page.url}{page.content()}{context.cookies()}{log.read_text()}"
        )


@listens
@pytest.mark.slow
@pytest.mark.parametrize("flags", [(), ("--host", SECOND_HOST)], ids=["local", "shared"])
def test_twelve_browsers_each_get_their_own_answer_or_are_told_to_wait(browser, flags):
    with serving(*flags) as (address, _), ExitStack() as stack:
        visits = {target: stack.enter_context(Visit.of(browser, address)) for target in range(31, 43)}
        for target, visit in visits.items():
            visit.page.goto(address)
            visit.set("r1.target", target)
        for visit in visits.values():
            visit.page.evaluate("document.getElementById('ask').click()")
        with Visit.of(browser, address) as late:
            late.page.goto(address)
            late.set("r0.scoring", "wins")
            expect(late.page.locator("#entry-0 .warnings")).to_contain_text("very long")
        answered = 0
        for target, visit in visits.items():
            visit.page.wait_for_selector("#result:not([hidden]), #status.notice", timeout=COMPILING)
            if visit.page.is_visible("#result"):
                assert f"a target of {target}," in visit.answer()
                answered += 1
            else:
                assert visit.page.inner_text("#status") == visit.say("page.refusal.429")
        assert answered >= 4
