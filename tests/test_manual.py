"""Every `sh` and `python` example in the manual runs, in order, page by page."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from typer.main import get_command

import simdom
from simdom.bots.ladder import BUILT_IN
from simdom.cli.app import app
from simdom.measures.built_in import BREAKDOWNS, METRICS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(sh|python|toml)\n(.*?)^```", re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize(
    "page", [p for p in PAGES if BLOCK.search(p.read_text("utf-8"))], ids=lambda p: p.name
)
@pytest.mark.usefixtures("blank_charts")
def test_the_examples_run(page, tmp_path, monkeypatch, simdom_command):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    for language, code in BLOCK.findall(page.read_text("utf-8")):
        if language == "python":
            exec(code, {})
        elif language == "toml":
            Path("example.toml").write_text(code, "utf-8")
        else:
            lines = code.replace("\\\n", "").splitlines()
            for program, *arguments in (shlex.split(line, comments=True) for line in lines):
                if program != "bin/test":
                    assert program in ("simdom", "bin/simdom")
                    done = simdom_command(*arguments)
                    assert (done.code, bool(done.out)) == (0, True), done.err


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", own).lower().replace(" ", "-") for own in headings]


@pytest.mark.parametrize(("page", "names"), [("results", [*METRICS, *BREAKDOWNS]), ("bots", BUILT_IN)])
def test_the_reference_leaves_nothing_out(page, names):
    text = (ROOT / "docs" / f"{page}.md").read_text("utf-8")
    assert [name for name in names if f"`{name}`" not in text] == []


def test_the_shared_options_are_those_that_several_commands_take():
    options = [own.opts[0] for command in get_command(app).commands.values() for own in command.params]
    text = (ROOT / "docs" / "commands.md").read_text("utf-8").partition("## Shared options")[2]
    listed = re.findall(r"^\| `(--[\w-]+)", text.partition("\n## ")[0], re.MULTILINE)
    assert set(listed) == {own for own in options if own.startswith("--") and options.count(own) > 1}


def test_the_written_deal_in_the_manual_is_read(tmp_path):
    text = re.search(
        r"```text\n(Saturday.*?)```", (ROOT / "docs" / "deals.md").read_text("utf-8"), re.DOTALL
    )[1]
    (tmp_path / "deal.txt").write_text(text)
    (deal,) = simdom.read_deals(tmp_path / "deal.txt")
    assert (deal.names[deal.opener], len(deal.moves), deal.title) == ("Beto", 6, "Saturday, table 3")


def test_every_public_name_is_there():
    assert all(getattr(simdom, name) for name in simdom.__all__)
