import csv
import re
import shlex
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import matplotlib
import pytest
from matplotlib.figure import Figure
from playwright.sync_api import sync_playwright

import simdom
from simdom.language import Language
from simdom.questions.pages import page_of
from simdom.report.formats.markdown import to_markdown
from simdom.report.formats.web import to_html
from simdom.rules import PRESETS
from tests.browser import chromium
from tests.report.legibility import assert_legible

QUICK = {"matches": 400, "seed": 1, "jobs": 1}
HOSTILE = ["<b>x</b><script>", "$5 & $9", "[red]é|ñ", "=1+1", "_hidden", "../../up"]
DEAL = simdom.read_deals(Path(__file__).parents[2] / "examples" / "example-out.txt")[0]
BOTS = [f"heavy:mistakes={n / 20}" for n in range(20)]
RESULTS = {
    "run": lambda: simdom.simulate("south-american", "heavy", **QUICK),
    "one match": lambda: simdom.compare(["fid", "jamaica"], "random", matches=1, seed=1),
    "2 variants": lambda: simdom.compare(["mexico", "colombia"], "random", **QUICK),
    "20 variants": lambda: simdom.compare(PRESETS, "random", metrics="first_opener_match_share", **QUICK),
    "line-ups": lambda: simdom.compare(
        ["fid", "latin-match"], lineups=["heavy,random", "suit,heavy"], metrics="team0_match_share", **QUICK
    ),
    "2 cells": lambda: simdom.sweep("fid", {"tie": ["none", "opener"]}, "random", metrics="blocked", **QUICK),
    "20 cells": lambda: simdom.sweep(
        "fid",
        {"target": [50, 100, 150, 200, 500], "redeal_doubles": [0, 4, 5, 6]},
        "random",
        metrics="shutout",
        **QUICK,
    ),
    "2 bots": lambda: simdom.tournament(BOTS[:2], **QUICK),
    "20 bots": lambda: simdom.tournament(BOTS, deals=100, seed=1, jobs=1),
    "equity": lambda: simdom.equity("jamaica", "heavy", matches=100, seed=1),
    "analysis": lambda: simdom.analyse(DEAL, samples=200, seed=1),
    "advice": lambda: simdom.analyse_hand(DEAL.hands[0], DEAL.moves[:3], samples=200, seed=1),
    "solution": lambda: simdom.solve(DEAL.to_dict() | {"moves": []}),
    "replay": lambda: simdom.simulate(deals=1, seed=1).replay(0),
    "card": lambda: simdom.card(["mexico", "colombia"], "heavy", **QUICK),
}
RESULTS = {name: cache(make) for name, make in RESULTS.items()}


@pytest.mark.parametrize("name", RESULTS)
def test_every_result_shows_itself_with_no_label_clipped_or_overlapping(name):
    result = RESULTS[name]()
    assert "nan" not in repr(result).lower().split()
    assert "<h4>" in result._repr_html_()
    own = Figure()
    assert result.plot(ax=own.add_subplot()) is own
    page = page_of(result._data, Language("es"))  # whose words are the longer
    for chart in page.charts:
        assert_legible(chart)
    html = to_html(page, {chart.name: b"" for chart in page.charts}, Language("es"))
    assert html.count("<img ") == len(page.charts) > 0
    assert not re.search(r"[A-Z]\w+\(\w+=|&lt;function|0x[0-9a-f]{6}", html + to_markdown(page))


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_same_seed_and_a_redraw_give_the_same_bytes(tmp_path, simdom_command):
    for jobs in (1, 2):
        simdom.compare(["fid", "spain"], "heavy", matches=3000, seed=1, jobs=jobs).report(
            tmp_path / str(jobs)
        )
    assert simdom_command("report", tmp_path / "1", "--out", tmp_path / "again").code == 0
    first = files_in(tmp_path / "1")
    assert {path.suffix for path in first} == {".html", ".md", ".json", ".csv", ".svg", ".png"}
    assert first == files_in(tmp_path / "2") == files_in(tmp_path / "again")


@pytest.mark.parametrize("name", ["run", "line-ups", "20 cells", "2 bots", "equity"])
def test_the_command_in_the_method_gives_the_same_figures(simdom_command, name):
    result = RESULTS[name]()
    document = result.to_dict()
    again = simdom_command(
        *shlex.split(list(page_of(result._data, Language()).blocks)[-1].text)[1:], "--json"
    ).json
    key = next(key for key in ("summary", "table", "check") if key in document)
    assert again[key] == document[key]


def test_a_report_in_spanish_uses_the_players_words(simdom_command):
    out = simdom_command("compare", "mexico", "colombia", "--matches", 3000, "--lang", "es").out
    assert all(word in out for word in ("tranque", "sale", "Margen"))
    assert not {"the", "of", "and", "with"} & set(out.lower().split())


@pytest.mark.usefixtures("blank_charts")
def test_a_users_files_are_never_overwritten(tmp_path, simdom_command):
    (tmp_path / "README.md").write_text("mine")
    done = simdom_command("run", "--matches", 10, "--out", tmp_path)
    assert (done.code, done.out) == (2, "")
    assert files_in(tmp_path) == {Path("README.md"): b"mine"}
    (tmp_path / "README.md").rename(tmp_path / "notes.md")
    run = simdom.simulate(deals=10, seed=1)
    run.report(tmp_path, compact=True)
    (tmp_path / "tables" / "summary.csv").write_text("edited")
    with pytest.raises(simdom.SimdomError, match=r"summary\.csv was not written by simdom"):
        run.report(tmp_path, compact=True)
    assert (tmp_path / "notes.md").read_text() == "mine"


@pytest.fixture(scope="module")
def hostile(tmp_path_factory):
    result, folder = (
        simdom.compare(dict(zip(HOSTILE, PRESETS, strict=False)), "random", **QUICK),
        tmp_path_factory.mktemp("r"),
    )
    result.report(folder / "a" / "b")
    return result, folder / "a" / "b"


def test_names_stay_text_and_choose_no_path(hostile):
    result, folder = hostile
    chart = ElementTree.parse(folder / "charts" / "opener_deal_share.svg")
    with (folder / "tables" / "table.csv").open(encoding="utf-8-sig") as stream:
        cells = {row["variant"] for row in csv.DictReader(stream)}
    assert cells == {*HOSTILE} - {"=1+1"} | {"'=1+1"}
    assert {*HOSTILE} <= {text.strip() for text in chart.getroot().itertext()}
    assert all(name in repr(result) for name in HOSTILE)
    markdown = (folder / "README.md").read_text("utf-8").rpartition("```text")[0]
    assert "<script>" not in markdown
    assert r"\$5 &amp; \$9" in markdown
    assert all(folder in path.parents for path in folder.parents[1].rglob("*") if path.is_file())


def test_the_page_in_a_real_browser(hostile, tmp_path):
    address = (hostile[1] / "index.html").as_uri()
    with sync_playwright() as playwright:
        page, requests = playwright.chromium.launch(executable_path=chromium()).new_page(), []
        page.on("request", lambda request: requests.append(request.url))
        for width in (360, 1280):
            page.set_viewport_size({"width": width, "height": 800})
            page.goto(address)
            page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
            assert page.evaluate("document.documentElement.scrollWidth") <= width
            drawn = page.evaluate("[...document.images].map(image => image.naturalWidth > 0 && image.width)")
            assert len(drawn) >= 5
            assert min(drawn) > 340
        assert all(name in page.inner_text("main") for name in HOSTILE)
        assert page.locator("b, script").count() == 0
        assert {url for url in requests if not url.startswith("data:")} == {address}
        assert page.pdf().startswith(b"%PDF")


def test_threads_that_draw_at_once_disturb_neither_each_other_nor_the_user(tmp_path):
    run = simdom.simulate(**QUICK)

    def chart(name):
        return run.report(tmp_path / f"{name}.html").read_bytes()

    with matplotlib.rc_context({"font.size": 23}):
        alone, settings = chart("alone"), dict(matplotlib.rcParams)
        with ThreadPoolExecutor(3) as threads:
            assert list(threads.map(chart, range(3))) == [alone] * 3
        assert dict(matplotlib.rcParams) == settings
