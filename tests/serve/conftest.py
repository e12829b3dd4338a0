from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium
from tests.marks import slow
from tests.serve.running import HAS_SECOND_HOST, SECOND_HOST, serving
from tests.serve.visit import Visit

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def served(tmp_path_factory):
    """One server for all, shared on a second loopback address if there is one: its address and its log."""
    log, flags = tmp_path_factory.mktemp("serve") / "log", ["--host", SECOND_HOST] * HAS_SECOND_HOST
    with log.open("w") as stderr, serving(*flags, stderr=stderr) as (printed, _):
        yield printed, log


@pytest.fixture
def address(served):
    return f"http://127.0.0.1:{urlsplit(served[0]).port}/"


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def browser(playwright):
    return playwright.chromium.launch(executable_path=chromium(), args=["--disable-gpu"])


@pytest.fixture(params=[(375, "es"), *map(slow, [(1280, "en"), (375, "en"), (1280, "es")])], ids=str)
def screen(request):
    return request.param


@pytest.fixture
def visit(browser, address, screen):
    with Visit.of(browser, address, *screen) as own:
        yield own
