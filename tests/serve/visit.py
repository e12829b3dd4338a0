"""Somebody at the page, in a real browser."""

import os
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qsl

from playwright.sync_api import expect

from simdom.language import Language

QUICK = "r0=sudan&r1=today&r1.target=30&level=heavy&seed=5"
SLOW = "r0=spain&r0.target=5000&r1=today&r1.tie=blocker&seed=5"
HOSTILE = "Peña <b> $5"
COMPILING = 240_000  # milliseconds

# Whatever is wider than its place or than the screen, including the chosen option of a list.
_CUT_OFF = """() => {
  const ruler = document.createElement("canvas").getContext("2d");
  const isCut = (own) => {
    if (own.getBoundingClientRect().right > innerWidth + 1) return true;
    if (own.matches("input, textarea")) return false;
    if (!own.matches("select")) return own.clientWidth > 0 && own.scrollWidth > own.clientWidth + 1;
    ruler.font = getComputedStyle(own).font;
    return [...own.options].some(({ text }) => ruler.measureText(text).width > own.clientWidth - 32);
  };
  const shown = [...document.querySelectorAll("body *")].filter((own) => own.checkVisibility());
  return shown.filter(isCut).map((own) => own.outerHTML.slice(0, 100));
}"""


def fields_in(search):
    return dict(parse_qsl(search.removeprefix("?"), keep_blank_values=True))


class Visit:
    def __init__(self, context, address, width, lang):
        self.context, self.address, self.width, self.say = context, address, width, Language(lang)
        self.page, self.problems = context.new_page(), []
        own = (address.partition("?")[0], "data:", "blob:")
        self.page.on("pageerror", lambda error: self.problems.append(error))
        self.page.on("request", lambda sent: sent.url.startswith(own) or self.problems.append(sent.url))

    @classmethod
    @contextmanager
    def of(cls, browser, address, width=375, lang="en"):
        with browser.new_context(viewport={"width": width, "height": 800}, locale=lang) as context:
            # One seed, so that the server plays a question once for all the tests.
            context.add_init_script("Math.random = () => 5e-6")
            yield (own := cls(context, address, width, lang))
            assert own.problems == []

    @property
    def fields(self):
        return fields_in(self.page.evaluate("location.search"))

    def open(self, query=""):
        self.page.goto(f"{self.address}?{query}")
        self.settled()

    def settled(self):
        expect(self.page.locator("#question")).to_have_attribute("aria-busy", "false")

    def __getitem__(self, name):
        """The control for a field of the address."""
        return self.page.locator(f'[name="{name}"]')

    def reveal(self, name):
        unfold = "own => { while (own = own.parentElement.closest('details')) own.open = true }"
        self[name].first.evaluate(unfold)

    def set(self, name, value):
        self.reveal(name)
        match self[name].first.evaluate("own => own.type"):
            case "radio":
                self.page.check(f'[name="{name}"][value="{value}"]')
            case "text":
                self[name].fill(str(value))
            case _:
                self[name].select_option(value)

    def tap(self, key, place=0):
        button = self.page.get_by_text(self.say(f"page.{key}"), exact=True)
        button.locator("visible=true").nth(place).click()

    def ask(self):
        self.page.click("#ask")
        self.page.wait_for_function("() => history.state.asked")

    def status_is(self, *keys):
        expect(self.page.locator("#status")).to_have_text(
            " ".join(self.say(f"page.live.{own}") for own in keys)
        )

    def answer(self):
        """The sentences of one that is shown as current."""
        self.page.wait_for_selector("#working", state="hidden", timeout=COMPILING)
        assert self.page.is_visible("#result:not(.stale)"), self.page.inner_text("#status")
        return self.page.text_content("#text")

    def fits(self, state):
        self.settled()
        self.shoot(state)

    def shoot(self, state):
        """With SIMDOM_SCREENSHOTS, each state and download is also saved there to be looked at."""
        assert self.page.evaluate(_CUT_OFF) == []
        if folder := os.environ.get("SIMDOM_SCREENSHOTS"):
            self.page.wait_for_function("() => [...document.images].every(image => image.complete)")
            self.page.screenshot(
                path=Path(folder, f"{state}-{self.width}-{self.say.code}.png"), full_page=True
            )

    def download(self, key, place=0):
        with self.page.expect_download(timeout=COMPILING) as waited:
            self.tap(key, place)
        if folder := os.environ.get("SIMDOM_SCREENSHOTS"):
            waited.value.save_as(Path(folder, f"{self.say.code}-{waited.value.suggested_filename}"))
        return waited.value
