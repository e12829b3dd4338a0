"""The page in Chromium, against the real server, at both widths and in both languages."""

import os
import shlex
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from simdom.language import Language
from tests.browser import chromium
from tests.serve.running import serving

QUICK = "r0=sudan&r1=today&r1.target=30&level=heavy&seed=5"
SLOW = "r0=spain&r0.target=5000&r1=today&r1.tie=blocker&seed=5"
HOSTILE = "Peña <b> $5"
COMPILING = 240_000  # milliseconds
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def address():
    with serving() as (address, _):
        yield address


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium())


class Visit:
    def __init__(self, context, address, lang, width):
        self.context, self.address, self.say, self.width = context, address, Language(lang), width
        self.page, self.problems = context.new_page(), []
        self.page.on("pageerror", lambda error: self.problems.append(error))
        self.page.on(
            "request", lambda sent: sent.url.startswith((address, "data:")) or self.problems.append(sent.url)
        )

    def open(self, query=""):
        self.page.goto(f"{self.address}?{query}")
        self.settled()

    def settled(self):
        expect(self.page.locator("#question")).to_have_attribute("aria-busy", "false")

    def tap(self, key, place=0):
        self.page.get_by_text(self.say(f"page.{key}"), exact=True).locator("visible=true").nth(place).click()

    def status_is(self, key):
        expect(self.page.locator("#status")).to_have_text(self.say(f"page.live.{key}"))

    def card(self):
        expect(self.page.locator("#result")).to_be_visible(timeout=COMPILING)
        expect(self.page.locator("#working")).to_be_hidden(timeout=COMPILING)
        return self.page.inner_text("#text")

    def fits(self, state):
        """With SIMDOM_SCREENSHOTS, each state is also saved there to be looked at."""
        assert self.page.evaluate("document.documentElement.scrollWidth") <= self.width
        if folder := os.environ.get("SIMDOM_SCREENSHOTS"):
            self.page.wait_for_function("() => [...document.images].every(image => image.complete)")
            self.page.screenshot(
                path=Path(folder, f"{state}-{self.width}-{self.say.code}.png"), full_page=True
            )

    def download(self, key):
        with self.page.expect_download() as waited:
            self.tap(key)
        return waited.value.path()


CROSSED = [pytest.param(own, marks=pytest.mark.slow) for own in ((375, "en"), (1280, "es"))]


@pytest.fixture(params=[(375, "es"), (1280, "en"), *CROSSED], ids=str)
def visit(request, browser, address):
    width, lang = request.param
    size, allowed = {"width": width, "height": 800}, ["clipboard-read", "clipboard-write"]
    with browser.new_context(viewport=size, locale=lang, permissions=allowed) as context:
        yield (own := Visit(context, address, lang, width))
        assert own.problems == []


def test_one_tap_gives_the_commands_card_to_keep_and_share(visit, simdom_command, tmp_path):
    page, say = visit.page, visit.say
    visit.context.add_init_script("Math.random = () => 0")  # one seed, which the server plays only once
    visit.open()
    visit.fits("first")
    visit.tap("example.capicua")
    text = visit.card()
    visit.fits("card")
    assert say("names.change.capicua_bonus.off") in text
    assert say("page.alt") in page.get_attribute("#card", "alt")
    visit.tap("copy")
    assert page.evaluate("navigator.clipboard.readText()") == text
    assert b"<table>" in visit.download("download.report").read_bytes()
    image = visit.download("download.image").read_bytes()
    if visit.width == 375:
        done = simdom_command(*shlex.split(page.inner_text("#command"))[1:], "--out", tmp_path / "card.png")
        assert done.out.splitlines()[0] == text
        assert (tmp_path / "card.png").read_bytes() == image
    assert page.locator("#figures th[scope=row]").count() >= 6


def test_a_club_enters_its_rules_by_keyboard_and_saves_and_loads_them(visit):
    page, say = visit.page, visit.say
    visit.open("level=heavy")
    controls = page.locator("select, textarea, input:not([hidden])")
    assert all(controls.evaluate_all("all => all.map(own => own.labels[0]?.textContent.trim())"))
    page.select_option("#r0-preset", "sudan")
    page.fill("#r0-name", HOSTILE)
    page.locator(".words > summary").first.press("Enter")
    expect(page.locator(".words").first).to_contain_text(say("rules.target.on", n=51))
    assert page.locator(".idle #r1-capicua_ends").count() == 1
    page.fill("#r1-capicua_bonus", "25")
    expect(page.locator(".differences").nth(1)).to_contain_text(say("rules.capicua_bonus.on", n=25))
    assert page.locator(".idle #r1-capicua_ends").count() == 0

    page.fill("#r1-target", "many")
    page.press("#r1-target", "Enter")
    expect(page.locator("#r1-target-error")).to_have_text(say("page.error.whole", low=1, high=100_000))
    assert [page.input_value(own) for own in ("#r1-target", "#r0-name")] == ["many", HOSTILE]
    visit.fits("error")
    page.fill("#r1-target", "30")
    page.press("#r1-target", "Enter")
    assert HOSTILE in visit.card()
    assert page.locator("main b").count() == 0

    saved = visit.download("save")
    visit.tap("add")
    visit.tap("add")
    expect(page.locator("#add")).to_be_hidden()
    page.locator("[type=file]").nth(3).set_input_files(saved)
    expect(page.locator("#r3-name")).to_have_value(HOSTILE)
    expect(page.locator("#r3-preset")).to_have_value("sudan")
    visit.tap("remove", 1)
    expect(page.locator("#r2-name")).to_have_value(HOSTILE)
    visit.status_is("stale")
    visit.fits("stale")


def test_the_address_gives_the_card_again_in_either_language(visit):
    page, other = visit.page, Language("es" if visit.say.code == "en" else "en")
    visit.open(QUICK)
    first = visit.card()
    page.select_option("#r1-preset", "milo")
    visit.status_is("stale")
    page.click("#again")
    expect(page.locator("#text")).not_to_have_text(first)
    second = visit.card()
    page.reload()
    assert visit.card() == second
    page.go_back()
    expect(page.locator("#text")).to_have_text(first)
    expect(page.locator("#r1-preset")).to_have_value("today")
    page.click(".language")
    expect(page.locator("h1")).to_have_text(other("page.title"))
    assert other("names.change.target.on", n=30) in visit.card()


def test_a_link_on_another_site_fills_the_form_and_waits(visit):
    page, posts = visit.page, []
    page.on("request", lambda sent: posts.append(sent.url) if "/cards" in sent.url else None)
    page.goto(f"data:text/html,<a href='{visit.address}?{QUICK}'>link</a>")
    page.click("a")
    visit.status_is("from_elsewhere")
    assert (page.input_value("#r1-target"), posts) == ("30", [])
    visit.fits("link")
    page.click("#again")
    text = visit.card()
    page.reload()
    assert visit.card() == text


def test_a_deal_is_scored_or_its_wrong_line_shown(visit):
    page, say = visit.page, visit.say
    visit.open()
    visit.tap("deal.try")
    visit.tap("deal.ask")
    # Beto and Dani hold 12 and 19 pips, and the others 21 and 16.
    expect(page.locator(".verdict")).to_contain_text(
        say("deals.wins", team=say("deals.team", a="Beto", b="Dani"), points=37)
    )
    assert page.locator("#scored img").count() == 2
    visit.fits("deal")
    page.fill("#record", page.input_value("#record").replace("3-4 4-5 5-2", "3-4 4-5 3-3"))
    visit.tap("deal.ask")
    expect(page.locator("#faults pre")).to_have_text("3-4 4-5 3-3 2-0")
    assert page.inner_text("#faults .error").startswith(
        {"en": "Line 8, round 3", "es": "Línea 8, ronda 3"}[say.code]
    )
    visit.fits("fault")


def test_a_slow_card_shows_progress_holds_up_nothing_and_can_be_cancelled(visit):
    page, second = visit.page, Visit(visit.context, visit.address, visit.say.code, visit.width)
    visit.open(SLOW)
    expect(page.locator("progress")).to_be_visible()
    target = 20 + visit.width % 7 + len(visit.say("page.title"))  # a question that no other test has asked
    second.open(f"r0=sudan&r1=today&r1.target={target}&level=heavy&seed=6")
    second.status_is("waiting")
    page.select_option("#r0-preset", "mexico")
    expect(page.locator("#r0-tie")).to_have_value("opener")
    visit.fits("working")
    visit.tap("cancel")
    visit.status_is("cancelled")
    assert visit.say("names.change.target.on", n=target) in second.card()
    expect(page.locator("#result")).to_be_hidden()


def test_two_tabs_each_get_their_own_answer(browser, address):
    with browser.new_context(locale="en") as context:
        tabs = {target: Visit(context, address, "en", 1280) for target in (31, 77)}
        for target, tab in tabs.items():
            tab.open(f"r0=sudan&r1=today&r1.target={target}&level=partner&seed=8")
        assert all(f"a target of {target}," in tab.card() for target, tab in tabs.items())


def test_a_stopped_server_says_what_to_do(browser):
    with serving() as (address, server):
        tabs = [
            Visit(
                browser.new_context(viewport={"width": width, "height": 800}, locale=lang),
                address,
                lang,
                width,
            )
            for width in (375, 1280)
            for lang in ("en", "es")
        ]
        for tab in tabs:
            tab.open()
    assert server.returncode == 130
    for tab in tabs:
        tab.page.fill("#r0-name", HOSTILE)
        expect(tab.page.locator("#trouble")).to_have_text(tab.say("page.live.stopped"))
        assert tab.page.input_value("#r0-name") == HOSTILE
        tab.fits("stopped")
        tab.context.close()
