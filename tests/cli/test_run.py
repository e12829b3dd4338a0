import subprocess
import sys

import pytest

import simdom


def test_the_answer_comes_first_with_its_interval(simdom_command):
    done = simdom_command("run", "mexico", "--matches", "2000", "--seed", 1)
    assert done.code == 0
    assert done.out.splitlines()[0] == "What is opening worth in Mexico?"
    assert "2,000 matches" in done.out
    assert "opens the match wins" in done.out.splitlines()[2]
    assert "95% interval" in done.out.splitlines()[2]


def test_json_is_the_python_summary(simdom_command):
    document = simdom_command(
        "run", "fid", "--bots", "heavy,random", "--matches", 500, "--seed", 3, "--json"
    ).json
    run = simdom.simulate("fid", ("heavy", "random"), matches=500, seed=3)
    assert document["summary"] == run.summary().to_dict("index")
    assert (document["rules"], document["seed"]) == (run.rules.to_dict(), 3)
    assert document["bots"] == ["heavy", "random", "heavy", "random"]


def test_what_one_match_leaves_undefined_is_null(simdom_command):
    assert simdom_command("run", "--matches", 1, "--json").json["summary"]["blocked"]["se"] is None
    assert "nan" not in simdom_command("run", "--matches", 1).out.lower()


@pytest.mark.parametrize("count", ["1e3", "1,000", "1_000", "1 000", "1000.0"])
def test_ordinary_spellings(simdom_command, count):
    settings = ["--set", "Tie=Blocker", "--set", "next-opener=double-six"]
    document = simdom_command(
        "run", "México", *settings, "--bots", "HEAVY", "--matches", count, "--json"
    ).json
    assert (document["matches"], document["bots"][0]) == (1000, "heavy")
    assert document["rules"] == simdom.Rules(tie="blocker", next_opener="double_six").to_dict()


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("mexcio", 'Did you mean "mexico"'),
        ("--set tei=none", 'Did you mean "tie"'),
        ("--set tie=blokker", 'Did you mean "blocker"'),
        ("--set target=0", "target"),
        ("--bots hevy", 'Did you mean "heavy"'),
        ("--bots heavy,heavy,random", "3 were given"),
        ("--bots nowhere.py:play", "nowhere.py"),
        ("--bots ~no-such-user/mine.py:play", "there is no file"),
        ("nowhere.toml", "no such file"),
        ("--matches 0", "from 1 to"),
        ("--matches 1.5", "whole number"),
        ("--matches 1.000", "two ways"),
        ("--matches 1e999999", "whole number"),
        ("--matches 10 --deals 10", "not both"),
        ("--seed -1", "seed"),
        ("--jobs 0", "jobs"),
        ("--keep dealz", 'Did you mean "deals"'),
        ("--matches 1e11 --keep moves", "GB of memory"),
        ("--lang fr", "not a language"),
    ],
)
def test_bad_input_is_named(simdom_command, arguments, said):
    done = simdom_command("run", *arguments.split())
    assert (done.code, done.out) == (2, "")
    assert said in done.err


@pytest.mark.parametrize("arguments", ["run --bots {}.py:play", "replay {}", "report {}"])
def test_an_overlong_path_is_bad_input(simdom_command, arguments):
    done = simdom_command(*arguments.format("x" * 300).split())
    assert (done.code, done.out) == (2, "")


def test_help_imports_nothing_heavy():
    code = "import sys, simdom.cli.app; print({'numba', 'numpy', 'pandas', 'matplotlib'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize("command", [["run", "--matches", 50, "--seed", 1], ["rules"]], ids=["run", "rules"])
def test_rules_may_carry_changes(command, simdom_command):
    carried = simdom_command(*command, "mexico,tie=blocker", "--json").json
    assert carried == simdom_command(*command, "mexico", "--set", "tie=blocker", "--json").json
    assert carried != simdom_command(*command, "mexico", "--json").json


def test_a_file_is_found_though_its_name_looks_like_a_change(tmp_path, simdom_command):
    (file := tmp_path / "club,target=7.toml").write_text('extends = "standard"\ntarget = 70')
    assert simdom_command("run", file, "--matches", 50, "--json").json["rules"]["target"] == 70
