"""The address is the page's only state, and nothing on the page says otherwise than it does."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from simdom.language import Language
from simdom.serve.answers import on_job
from simdom.serve.jobs import PageJob
from tests.serve.running import serving
from tests.serve.visit import HOSTILE, QUICK, SLOW, Visit

CLUB = "r0=mexico&r0.target=150&n0=Club&r1=today&level=heavy"


def test_a_clubs_rules_outlast_a_reload(visit):
    visit.open()
    visit.fits("first")
    for name, value in {"r0": "mexico", "r0.target": 150, "r0.tie": "blocker", "n0": HOSTILE}.items():
        visit.set(name, value)
    visit.page.reload()
    assert [visit[name].input_value() for name in ("r0", "r0.target", "n0")] == ["mexico", "150", HOSTILE]
    assert visit.page.input_value('[name="r0.tie"]:checked') == "blocker"
    expect(visit.page.locator("#entry-0 h2")).to_contain_text(HOSTILE)
    assert visit.page.locator("main b").count() == 0


def test_back_and_forward_give_each_question_its_own_card(visit):
    page = visit.page
    visit.open(QUICK)
    first = visit.answer()
    visit.set("r1.target", 4)
    visit.status_is("stale")
    visit.fits("stale")
    visit.set("r1.target", 30)
    assert visit.answer() == first
    visit.set("r1.target", 40)
    visit.ask()
    second = visit.answer()
    assert visit.say("names.change.target.on", n=40) in second.lower()
    for move, target, text in ((page.go_back, "30", first), (page.go_forward, "40", second)):
        move()
        expect(visit["r1.target"]).to_have_value(target)
        assert (visit.fields["r1.target"], visit.answer()) == (target, text)


def test_an_example_leaves_the_clubs_rules_one_step_away_and_marks_the_old_card(visit):
    page = visit.page
    visit.open(QUICK + "&n0=Club")
    text, own = visit.answer(), visit.fields
    page.route("**/cards/*", lambda route: route.fulfill(json={"state": "playing", "done": 0.4}))
    page.route("**/cards?*", lambda route: route.fulfill(json={"id": "endless"}))
    visit.tap("example.tie")
    visit.fits("working")
    visit.tap("cancel")
    visit.status_is("cancelled", "stale")
    visit.fits("cancelled")
    expect(page.locator("#result")).to_have_class("stale")
    page.go_back()
    expect(visit["n0"]).to_have_value("Club")
    assert (visit.fields, visit.answer()) == (own, text)
    visit.tap("example.tie")
    visit.tap("example.target")
    visit.tap("restore")
    assert (visit.fields, visit.answer()) == (own, text)
    expect(page.locator("#displaced")).to_be_hidden()


def test_a_deals_score_keeps_its_rules_or_goes(visit):
    page = visit.page
    visit.open("q=deal&r0=standard&fbclid=abc")
    visit.tap("deal.try")
    visit.set("under", "fid")
    visit.ask()
    expect(page.locator(".verdict")).to_contain_text(visit.say("names.where.fid"))
    page.click(".language")
    visit.say = Language("es" if visit.say.code == "en" else "en")
    expect(page.locator(".verdict")).to_contain_text(visit.say("names.where.fid"))
    visit.set("under", "mexico")
    visit.status_is("stale")
    page.route("**/cards?*", lambda route: None)
    visit.tap("example.tie")
    expect(page.locator(".verdict")).to_be_hidden()


def test_a_change_that_outlives_its_region_is_listed_and_can_be_undone(visit):
    visit.open()
    visit.set("r0.target", 250)
    visit.set("r0", "brazil")
    expect(visit.page.locator("#entry-0 .changes")).to_contain_text(
        visit.say("names.change.target.on", n=250)[1:]
    )
    expect(visit.page.locator("#entry-0 .warnings")).to_contain_text("250")
    visit.fits("changed")
    visit.tap("live.undo")
    expect(visit["r0.target"]).to_have_value("6")
    expect(visit.page.locator("#entry-0 :is(.changes li, .warnings p)")).to_have_count(0)


def test_a_mistyped_rule_is_neither_saved_nor_described_nor_asked(visit):
    page, refusal = visit.page, visit.say("page.error.in_form")
    visit.open(CLUB)
    visit.set("r0.target", "15o")
    visit.tap("save", 1)
    expect(page.locator("#entry-1 .error.file")).to_have_text(refusal)
    expect(page.locator(".words dl").nth(1)).to_have_text(refusal)
    page.click("#ask")
    expect(visit["r0.target"]).to_be_focused()
    assert "seed" not in visit.fields
    visit.fits("error")
    visit.set("r0.target", 150)
    expect(page.locator(".error:visible")).to_have_count(0)


def test_what_is_typed_while_a_reply_is_slow_is_kept(visit):
    held = []
    visit.open("r0=dominican")
    visit.page.route("**/form?*", lambda route: held.append(route))
    visit.set("r0", "mexico")
    visit.set("r0.capicua_bonus", 25)  # as it was in the region before
    while len(held) < 2:
        visit.page.wait_for_timeout(10)
    for route in reversed(held):
        route.continue_()
    expect(visit.page.locator("#entry-0 .changes")).to_contain_text("25")
    assert visit["r0.capicua_bonus"].input_value() == visit.fields["r0.capicua_bonus"] == "25"


def test_without_the_server_nothing_is_lost(visit):
    page = visit.page
    visit.open(CLUB)
    page.route("**/*", lambda route: route.abort())
    visit.tap("add")
    expect(page.locator("#trouble")).to_have_text(visit.say("page.live.stopped"))
    assert [visit[name].input_value() for name in ("n0", "r0.target", "r2.target")] == ["Club", "150", "150"]
    visit.fits("stopped")
    page.unroute("**/*")
    expect(page.locator("#trouble")).to_be_hidden()


def test_no_control_moves_as_the_rules_change(browser, address, screen):
    places = "all => all.map(own => Math.round(own.getBoundingClientRect().top + scrollY))"
    with Visit.of(browser, address, *screen) as visit:
        visit.open()
        visit.page.locator("#entry-0 details").evaluate_all("all => all.forEach(own => own.open = true)")
        before = visit.page.locator("#entry-0 .editor input").evaluate_all(places)
        for name, value in {"r0.capicua_bonus": 25, "r0.block_winner": "none", "r0.scoring": "wins"}.items():
            visit.set(name, value)
        visit.fits("every-rule")
        assert visit.page.locator("#entry-0 .editor input").evaluate_all(places) == before
        expect(visit.page.locator('[data-name="r0.tie"]')).to_have_class(re.compile("idle"))


def test_a_field_that_means_nothing_can_be_taken_out(browser, address, screen):
    with Visit.of(browser, address, *screen) as visit:
        visit.open("r0=fid&r0.nonsense=1&seed=x&utm_source=chat")
        visit.fits("stray")
        visit.tap("take_out")
        assert visit.fields == {"r0": "fid"}


def test_a_failed_job_gives_its_reason_until_the_question_changes(browser, address, screen):
    with Visit.of(browser, address, *screen) as visit:
        failed = PageJob(b"", state="failed", notes={visit.say.code: [HOSTILE]})
        visit.page.route("**/cards/*", lambda route: route.fulfill(json=on_job(failed, visit.say)))
        visit.page.route("**/cards?*", lambda route: route.fulfill(json={"id": failed.id}))
        visit.open(QUICK)
        expect(visit.page.locator("#status")).to_have_text(HOSTILE)
        visit.fits("failed")
        visit.set("pace", 3)
        visit.status_is("empty")


def test_a_busy_computer_is_said_to_be_busy(browser, address, screen):
    with Visit.of(browser, address, *screen) as visit:
        busy = visit.say("page.refusal.429")
        visit.page.route("**/cards?*", lambda route: route.fulfill(status=429, json={"error": busy}))
        visit.open(QUICK)
        expect(visit.page.locator("#status")).to_have_text(busy)
        visit.fits("busy")


def test_a_link_on_another_site_fills_the_form_and_waits(browser, address, screen):
    with Visit.of(browser, address, *screen) as visit:
        page, posts = visit.page, []
        page.on("request", lambda sent: posts.append(sent.url) if "/cards" in sent.url else None)
        page.goto(f"data:text/html,<a href='{address}?{QUICK}'>link</a>")
        page.click("a")
        visit.status_is("from_elsewhere")
        page.reload()
        visit.fits("link")
        assert (visit["r1.target"].input_value(), posts) == ("30", [])
        page.click("#again")
        expect(page.locator("#result")).to_be_visible()


@pytest.mark.slow
def test_a_closed_tab_holds_up_nobody(browser, address, screen):
    with Visit.of(browser, address) as first, Visit.of(browser, address, *screen) as second:
        first.open(SLOW)
        first.status_is("playing")
        seed = screen[0] + (screen[1] == "es")  # or it would be answered already
        second.open(f"r0=sudan&r0.target=21&level=heavy&seed={seed}")
        second.status_is("waiting")
        second.fits("waiting")
        first.page.close()
        assert second.say("names.change.target.on", n=21) in second.answer()


@pytest.mark.slow
def test_downloads_outlast_a_restart(browser, screen):
    with serving() as (address, server), Visit.of(browser, address, *screen) as visit:
        visit.open(QUICK)
        text = visit.answer()
        server.terminate()
        server.wait()
        assert visit.download("download.image").path().read_bytes().startswith(b"\x89PNG")
        visit.tap("download.report")
        expect(visit.page.locator("#taken")).to_have_text(visit.say("page.live.unreached"))
        visit.fits("unreached")
        with serving(port=urlsplit(address).port):
            assert text[:30] in visit.download("download.report").path().read_text("utf-8")
