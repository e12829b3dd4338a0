"""What browsers do most differently: reloading, the history and downloads. It needs the `firefox` extra."""

import shutil
import tomllib

import pytest

from tests.serve.visit import COMPILING, QUICK

pytestmark = pytest.mark.slow


@pytest.fixture
def firefox(tmp_path):
    """Through Mozilla's own driver, since Playwright needs a Firefox of its own making."""
    marionette = pytest.importorskip("marionette_driver.marionette")
    program = (
        shutil.which("firefox-esr") or shutil.which("firefox") or pytest.skip("needs Firefox on the PATH")
    )
    prefs = {"browser.download.folderList": 2, "browser.download.dir": str(tmp_path)}
    driver = marionette.Marionette(bin=program, headless=True, prefs=prefs, gecko_log="-")
    try:
        driver.start_session()
        driver.timeout.implicit = COMPILING / 1000
        yield driver
    finally:
        driver.cleanup()


def test_reload_back_and_the_downloads(firefox, address, tmp_path):
    from marionette_driver import Wait

    def find(selector):
        return firefox.find_element("css selector", selector)

    def seen():
        text = find("#result:not(.stale, [hidden]) #text").text
        return *(find(f'[name="{name}"]').get_property("value") for name in ("n0", "r1.target")), text

    def downloaded(button, name):
        find(button).click()
        Wait(firefox, timeout=60).until(
            lambda _: (tmp_path / name).exists() and (tmp_path / name).stat().st_size
        )
        return (tmp_path / name).read_bytes()

    firefox.navigate(f"{address}?{QUICK}&n0=Club&lang=en")
    first = seen()
    find("#entry-1 .editor > summary").click()
    find('[name="r1.target"]').send_keys("0")
    firefox.refresh()
    find("#ask").click()
    name, target, text = seen()
    assert (name, target, "a target of 300" in text) == ("Club", "300", True)
    firefox.go_back()
    assert seen() == first
    assert downloaded("#image", "dominoes-card.png").startswith(b"\x89PNG")
    assert b"a target of 30," in downloaded("#report", "dominoes-card.html")
    assert tomllib.loads(downloaded(".save", "Club.toml").decode()) == {"extends": "sudan", "name": "Club"}
