"""The note on matches that cannot end: when it is true, and that it is said once, before play."""

import logging
from pathlib import Path

import pytest

import simdom
from simdom.cli.app import main
from simdom.language import LANGUAGES
from simdom.rules import Rules, notes
from simdom.rules.endless import obstacle_to_ending

WINS = Rules(scoring="wins", target=6, min_entry=2)
WORDS = "No match can end"


@pytest.mark.parametrize(
    ("fields", "obstacle"),
    [
        ({}, "never_enters"),
        ({"max_deals": 5}, "never_enters"),  # level teams play on
        ({"min_entry": 1}, None),
        ({"capicua_factor": 2}, None),
        ({"block_bonus": 1}, None),
        ({"block_bonus": 1, "block_winner": "none"}, "never_enters"),
        ({"lost_block_bonus": 1}, None),
        ({"lost_block_factor": 2}, None),
        ({"lost_block_factor": 2, "block_winner": "none"}, "never_enters"),
        ({"block_points": "all"}, None),
        ({"block_points": "all", "block_winner": "none"}, "never_enters"),
        ({"block_points": "both", "block_winner": "none"}, None),
        ({"pass_bonus": 1}, None),
        ({"pass_bonus": 1, "pass_bonus_limit": True, "target": 1}, "never_enters"),
        ({"pass_bonus": 1, "pass_bonus_limit": True, "pass_bonus_may_reach": True, "target": 1}, None),
        ({"min_entry": 3, "opening_pass_bonus": 1}, None),
        ({"min_entry": 3, "opening_pass_bonus": 1, "opening_pass": "flat"}, "never_enters"),
        ({"min_entry": 3, "capicua_bonus": 1, "double_bonus": 1}, "never_enters"),
        ({"min_entry": 3, "capicua_bonus": 1, "milo_bonus": 1}, None),
        ({"deal_bonuses": [1]}, "enters_only_early"),
        ({"first_pass_bonus": 1}, "enters_only_early"),
        ({"tie_carry": "double"}, "enters_only_by_carry"),
        ({"tie_carry": "double", "min_entry": 3}, "never_enters"),
        ({"tie_carry": "plus_one", "min_entry": 3}, "enters_only_by_carry"),
        ({"tie_carry": "double", "tie": "opener", "streak": True, "one_all": True}, "never_enters"),
        # The 14 heaviest tiles have 118 pips.
        ({"scoring": "losers", "min_entry": 118}, "seldom_enters"),
        ({"scoring": "losers", "min_entry": 119}, "never_enters"),
        ({"scoring": "losers", "min_entry": 119, "double_blank": 50}, "seldom_enters"),
        ({"scoring": "losers", "min_entry": 13, "rounding": "tenth"}, "never_enters"),
        ({"min_entry": 0, "target": 10_001}, "never_arrives"),
        ({"min_entry": 0, "target": 10_001, "max_deals": 9}, None),
        ({"min_entry": 0, "target": 20, "streak": True}, "long_streak"),
        ({"min_entry": 0, "target": 20, "streak": True, "max_deals": 9}, None),
    ],
    ids=str,
)
def test_what_keeps_a_match_from_ending(fields, obstacle):
    rules = WINS.replace(**fields)
    assert obstacle_to_ending(rules) == obstacle
    assert (WORDS in str(notes(rules))) == str(obstacle).startswith("never")
    assert len({len(notes(rules, code)) for code in LANGUAGES}) == 1


class PlayBeganError(Exception):
    pass


@pytest.fixture
def stopped_at_play(monkeypatch, tmp_path):
    def stop(*_, **__):
        raise PlayBeganError

    for player in (
        "run.api.play_run",
        "compare.api.play_design",
        "study.api.play_design",
        "tournament.api.play_round_robin",
        "equity.api.Equity",
    ):
        monkeypatch.setattr(f"simdom.questions.{player}", stop)
    monkeypatch.setattr(logging.getLogger("simdom"), "handlers", [])
    monkeypatch.chdir(tmp_path)
    Path("wins.toml").write_text('scoring = "wins"\ntarget = 6\nmin_entry = 2')
    for name, rules in (("a", "mexico"), ("b", "wins.toml")):
        Path(f"{name}.toml").write_text(f'question = "?"\n[[section]]\ncompare = ["fid", "{rules}"]')


@pytest.mark.usefixtures("stopped_at_play")
@pytest.mark.parametrize(
    ("play", "count"),
    [
        (lambda: simdom.simulate(WINS), 1),
        (lambda: simdom.simulate(WINS, deals=10), 0),
        (lambda: simdom.compare(["fid", WINS]), 1),
        (lambda: simdom.sweep(WINS, {"min_entry": [0, 2, 3]}), 2),
        (lambda: simdom.sweep(WINS, {"min_entry": [0, 1]}), 0),
        (lambda: simdom.tournament(["random", "heavy"], WINS), 1),
        (lambda: simdom.equity(WINS), 1),
        (lambda: simdom.study("b.toml"), 1),
    ],
)
def test_python_logs_it_before_playing(play, count, caplog):
    with pytest.raises(PlayBeganError):
        play()
    assert caplog.text.count(WORDS) == count


@pytest.mark.usefixtures("stopped_at_play")
@pytest.mark.parametrize(
    "line",
    [
        "run wins.toml",
        "compare fid wins.toml",
        "sweep wins.toml --vary min_entry=0,2",
        "tournament random heavy --rules wins.toml",
        "equity wins.toml",
        "study b.toml",
        "study a.toml b.toml",
        "study b.toml a.toml",
    ],
)
def test_a_command_says_it_once_in_its_language(line, capsys):
    with pytest.raises(PlayBeganError):
        main([*line.split(), "--lang", "es"])
    said = capsys.readouterr().err
    assert (said.count("Ninguna partida puede terminar"), said.count(WORDS)) == (1, 0)
