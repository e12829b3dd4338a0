"""The command in a real process, with outputs that fail and bots that misbehave."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

NOISY = """
import os
print("loading")
def play(view, rng):
    print("thinking")
    os.write(1, b"loudly\\n")
    return view.legal[0]
"""


def command(*arguments, **streams):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    return subprocess.run([sys.executable, "-m", "simdom", *map(str, arguments)], text=True, **streams)


def test_a_reader_that_has_gone_does_not_cost_the_report(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    done = command("run", "--deals", 10, "--out", tmp_path, stdout=writer, stderr=writer)
    os.close(writer)
    assert done.returncode == 0
    assert (tmp_path / "index.html").is_file()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("arguments", ["--help", "rules", "rules --json"])
def test_output_that_cannot_be_written_is_an_error(arguments):
    with Path("/dev/full").open("w") as full:
        done = command(*arguments.split(), stdout=full)
    assert done.returncode == 2
    assert done.stderr == "error: The output cannot be written: No space left on device.\n"


def test_what_a_bot_prints_in_any_process_goes_to_stderr(tmp_path):
    (tmp_path / "noisy.py").write_text(NOISY)
    done = command("run", "--bots", f"{tmp_path / 'noisy.py'}:play", "--deals", 4, "--jobs", 2, "--json")
    assert json.loads(done.stdout)["deals"] == 4
    assert all(word in done.stderr for word in ("loading", "thinking", "loudly"))


def test_a_study_file_keeps_its_bots_off_stdout(tmp_path, simdom_command):
    (tmp_path / "noisy.py").write_text(NOISY)
    (tmp_path / "s.toml").write_text(
        'question = "?"\ndeals = 2\n[[section]]\ntournament = ["noisy.py:play", "heavy"]'
    )
    assert simdom_command("study", tmp_path / "s.toml", "--jobs", 1, "--json").json["kind"] == "study"


@pytest.mark.parametrize(
    "code",
    [
        "sys.exit(0)",
        "play = lambda view, rng: sys.exit(0)",
        "play = simdom.bot(lambda view, rng: view.legal[0], wants_open=lambda view: sys.exit(0))",
    ],
)
def test_a_bot_that_exits_is_an_error(tmp_path, simdom_command, code):
    (tmp_path / "quits.py").write_text(f"import sys, simdom\n{code}\n")
    bot = f"{tmp_path / 'quits.py'}:play"
    done = simdom_command("run", "--set", "cede=any_deal", "--bots", bot, "--deals", 2, "--jobs", 1)
    assert (done.code, done.out) == (2, "")
    assert "called sys.exit(0)" in done.err
    assert "quits.py line 2" in done.err


@pytest.mark.parametrize("arguments", ["run --out chart.png", "run --out page.html", "equity --out t.CSV"])
def test_a_file_name_is_not_made_a_directory(tmp_path, monkeypatch, simdom_command, arguments):
    monkeypatch.chdir(tmp_path)
    done = simdom_command(*arguments.split())
    assert (done.code, done.out, list(tmp_path.iterdir())) == (2, "", [])
    assert "--out takes a directory" in done.err


def test_equity_says_that_it_takes_one_bot(simdom_command):
    assert "one bot for all seats" in simdom_command("equity", "--bots", "tuned,random").err


def test_a_file_that_a_bot_leaves_open_is_written_by_the_end(tmp_path):
    log = tmp_path / "log.txt"
    (tmp_path / "logs.py").write_text(
        f"log = open({str(log)!r}, 'w')\nlog.write('loaded')\nplay = lambda view, rng: view.legal[0]\n"
    )
    done = command("run", "--bots", f"{tmp_path / 'logs.py'}:play", "--deals", 4, "--jobs", 1)
    assert (done.returncode, log.read_text()) == (0, "loaded")
