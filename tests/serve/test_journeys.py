"""Each question from its first tap to its downloads, in Chromium."""

import re
import shlex
import sys
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from simdom.serve.app import LARGEST_SHEET
from tests.marks import slow
from tests.release.test_page import QUICK as RELEASED
from tests.serve.running import serving
from tests.serve.visit import HOSTILE, Visit

SEASON = Path(__file__).parents[2] / "examples" / "season.csv"


@pytest.fixture
def as_the_command(simdom_command, tmp_path):
    """The page gives what the command that it shows does. Drawing is slow, so the screens share the work."""

    def compare(visit):
        text, page = visit.answer(), visit.page
        expect(page.locator("#card")).to_be_in_viewport()
        assert "simdom" not in page.inner_text("#answer")
        image = visit.download("download.image").path().read_bytes()
        assert image.startswith(b"\x89PNG")
        if visit.width == 375:
            done = simdom_command(
                *shlex.split(page.text_content("#command").splitlines()[-1])[1:], "--out", tmp_path / "a.png"
            )
            # The page has a button in place of a last sentence that offers a command.
            printed = re.sub(r"(?<=\.) [^.]*: simdom find .*", "", done.out.splitlines()[0])
            assert (printed, (tmp_path / "a.png").read_bytes()) == (text, image)
        else:
            assert b"<table>" in visit.download("download.report").path().read_bytes()
        return text

    return compare


@pytest.mark.parametrize(
    "screen", [(375, "es"), (1280, "en"), slow((375, "en")), slow((1280, "es"))], ids=str
)
def test_one_tap_gives_a_card_to_copy(visit, as_the_command):
    page, say = visit.page, visit.say
    visit.context.grant_permissions(["clipboard-read", "clipboard-write"])
    visit.open("level=heavy")
    visit.set("pace", "2,5")
    visit.tap("example.capicua")
    text = as_the_command(visit)
    assert say("names.change.capicua_bonus.off") in text
    assert "--pace 2.5" in page.text_content("#command")
    minutes = re.findall(r"[\d.,]+", " ".join(figures(page)[say("metrics.minutes")]))
    assert {float(own.replace(",", ".")) % 2.5 for own in minutes} == {0}
    visit.tap("copy")
    expect(page.locator("#taken")).to_have_text(say("page.live.copied"))
    assert page.evaluate("navigator.clipboard.readText()") == text
    visit.fits("card")
    visit.set("pace", 3)
    expect(page.locator("#taken")).to_be_hidden()


def figures(page):
    """By its label, each row's figures, with the range of each after it."""
    rows = page.locator("#figures tr:has(td)").all_inner_texts()
    return {label: rest for label, *rest in (re.split(r"\s*[\n\t]\s*", own.strip()) for own in rows)}


def test_a_released_address_gives_the_figures_that_it_gave(browser, address):
    with Visit.of(browser, address) as visit:
        visit.open(RELEASED)
        visit.answer()
        assert {label: [own.strip(" ▲▼") for own in row] for label, row in figures(visit.page).items()} == {
            "Matches won after losing the first deal": ["29.1%", "28.8% to 29.4%", "29.7%", "29.4% to 30.0%"],
            "Points in a deal": ["19.7", "19.5 to 19.9", "20.4", "20.2 to 20.6"],
            "Deals in a match": ["2.7", "2.6 to 2.8", "2.6", "2.5 to 2.7"],
            "Matches won by the openers": ["51.9%", "51.5% to 52.3%", "51.8%", "51.4% to 52.2%"],
            "Matches won by the better pair": ["50.3%", "49.8% to 50.8%", "50.3%", "49.8% to 50.8%"],
            "Deals blocked": ["27.5%", "27.0% to 28.0%", "27.5%", "27.0% to 28.0%"],
            "Matches won to nil": ["48.5%", "48.0% to 48.9%", "49.0%", "48.6% to 49.5%"],
        }


@pytest.mark.slow
def test_four_regions_fit_a_phone_and_a_missing_letter_is_noted(browser, address, screen):
    with Visit.of(browser, address, *screen) as visit:
        visit.open("r0=dominican&r1=mexico&r2=doscientos&r3=sudan&n3=Club+%F0%98%AC%80&level=heavy&seed=5")
        visit.answer()
        assert visit.page.locator("#figures th[scope=col]").count() == 4
        expect(visit.page.locator("#notes")).to_contain_text(re.compile("Ninguna tipografía|No font"))
        visit.fits("regions")


def test_two_ways_to_play_are_explained(visit, as_the_command):
    visit.open("r0=sudan&level=heavy")
    visit.tap("question.explain.title")
    visit.set("r1.target", 30)
    visit.set("r1.next_opener", "double_six")
    visit.set("metric", "deals_per_match")
    visit.ask()
    assert visit.say("names.change.target.on", n=30) in as_the_command(visit)
    assert visit.page.locator("#figures th[scope=row]").count() == 2
    visit.fits("explain")


def test_rules_are_suggested_and_become_proposals(visit, as_the_command):
    visit.open("r0=sudan&r1=mexico&r2=cuba&level=heavy")
    visit.tap("question.find.title")
    visit.page.click("#ask")
    expect(visit.page.locator("#status")).to_have_text(visit.say("page.error.no_wish"))
    visit.set("minutes", 15)
    visit.status_is("empty")
    visit.ask()
    text = as_the_command(visit)
    visit.fits("find")
    visit.tap("question.find.next")
    assert (visit.fields["q"], visit.fields["r1"], "cuba" in visit.fields.values()) == (
        "card",
        "today",
        False,
    )
    assert visit.say("names.change.target.on", n=int(visit["r1.target"].input_value())) in text


def test_a_season_is_checked_from_a_file_and_kept_nowhere(visit, as_the_command, monkeypatch):
    page, say = visit.page, visit.say
    monkeypatch.chdir(SEASON.parent)  # where the command that is shown finds it
    visit.open()
    visit.tap("question.check.title")
    page.click("#ask")
    expect(page.locator("#status")).to_have_text(say("page.sheet.fault.missing"))
    page.set_input_files("#sheet-file", SEASON)
    expect(page.locator("#sheet-said.error")).to_contain_text("100")
    visit.fits("check-other-rules")
    visit.set("r0", "dominican")
    expect(page.locator("#sheet-said")).to_contain_text(say("page.sheet.found", n=120)[1:])
    assert roles_shown(page) == SEASON.read_text().split()[0].split(",")
    visit.ask()
    assert say("check.usual", n=120)[1:] in as_the_command(visit)
    visit.fits("check")
    kept = page.evaluate("JSON.stringify([location, history.state, sessionStorage, localStorage])")
    assert "Centro" in page.inner_text("#figures")
    assert not re.search("Centro|season|cells|file", kept)
    visit.tap("question.check.next")
    assert (visit.fields["q"], visit["pace"].input_value()) == ("find", "3")
    page.go_back()
    visit.answer()
    page.select_option("[data-heading=opened]", "")
    visit.status_is("stale")
    page.reload()
    expect(page.locator("#columns")).to_be_hidden()


def test_the_columns_of_pasted_cells_are_corrected(visit):
    page, say = visit.page, visit.say
    visit.open("q=check&r0=sudan&r0.target=30")
    page.fill("#cells", f"{HOSTILE}\tAzules\tMesa\n31\t5\t1\n12\t44\t2\n9\t8\t3\n")
    expect(page.locator("#sheet-said")).to_have_text(say("page.sheet.fault.unclear"))
    visit.fits("check-unclear")
    first, second, third = page.locator("#columns select").all()
    third.select_option("score_a")
    expect(page.locator("#sheet-said")).to_have_text(say("page.sheet.fault.two_scores"))
    first.select_option("score_a")
    second.select_option("score_b")
    expect(page.locator("#sheet-said")).to_contain_text(say("page.sheet.found", n=2)[1:])
    assert (roles_shown(page), page.locator("main b").count()) == (["score_a", "score_b", ""], 0)
    with page.expect_request("**/cards?*") as asked:
        page.route("**/cards?*", lambda route: None)
        visit.ask()
    assert asked.value.post_data_json["column.score_a"] == HOSTILE


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it limits another process's files")
def test_the_largest_sheet_is_read_with_no_room_on_disk_and_a_larger_is_refused(browser):
    heading, rows = SEASON.read_bytes().split(b"\n", 1)
    times = LARGEST_SHEET // len(rows) - 1
    with serving() as (address, server), Visit.of(browser, address) as visit:
        visit.open("q=check&r0=dominican")
        psutil.Process(server.pid).rlimit(psutil.RLIMIT_FSIZE, (100_000, 100_000))
        for more, said in ((0, f"{120 * times:,} matches"), (2, visit.say("page.live.large_sheet"))):
            sheet = heading + b"\n" + rows * (times + more)
            visit.page.set_input_files("#sheet-file", {"name": "a.csv", "mimeType": "", "buffer": sheet})
            expect(visit.page.locator("#sheet-said")).to_contain_text(said)


def roles_shown(page):
    return page.locator("#columns select").evaluate_all("all => all.map(own => own.value)")


def test_a_deal_is_called_right_or_wrong_or_its_wrong_move_marked(visit):
    page, say = visit.page, visit.say
    visit.open()
    visit.tap("question.deal.title")
    visit.tap("deal.try")
    record = page.input_value("#record")
    # Beto and Dani hold 12 and 19 pips, and the others 21 and 16.
    for score, answer in (("37", "yes"), ("38", "no")):
        page.fill("#record", record.replace("37", score))
        visit.ask()
        verdict = say(f"page.deal.answer.{answer}", where=say("names.where.standard"))
        expect(page.locator(".verdict")).to_have_text(verdict)
        expect(page.locator(".verdict")).to_be_in_viewport()
    assert page.locator("#scored img").count() == 2
    visit.fits("deal")
    page.fill("#record", record.replace("3-4 4-5 5-2", "3-4 4-5 3-4"))
    visit.ask()
    expect(page.locator(".fault mark")).to_be_in_viewport()
    assert page.inner_html(".fault pre") == "3-4 4-5 <mark>3-4</mark> 2-0"
    visit.fits("fault")


def test_rules_are_saved_under_their_name_and_loaded(visit):
    page, name = visit.page, HOSTILE.replace("<b>", "B")
    visit.open("r0=sudan&r0.target=30&r1=today")
    controls = page.locator("select, textarea, input:not([hidden])")
    assert all(controls.evaluate_all("all => all.map(own => own.labels[0]?.textContent.trim())"))
    visit.set("n0", name)
    saved = visit.download("save")
    assert saved.suggested_filename == f"{name}.toml"
    visit.tap("add")
    visit.tap("add")
    expect(page.locator("#add")).to_be_hidden()
    page.locator("#entry-3 [type=file]").set_input_files(saved.path())
    expect(visit["n3"]).to_have_value(name)
    visit.tap("remove", 1)
    assert {key: own for key, own in visit.fields.items() if key[1] > "1"} == {
        "r2": "sudan",
        "n2": name,
        "r2.target": "30",
    }
    bad = {"name": "club.toml", "mimeType": "text/plain", "buffer": b'\ntie = "blokker"'}
    page.locator("#entry-0 [type=file]").set_input_files(bad)
    expect(page.locator("#entry-0 .error.file")).to_contain_text('"blocker"?')
    visit.fits("bad-file")
