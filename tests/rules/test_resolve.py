import re
from pathlib import Path

import pytest

from simdom.errors import SimdomError
from simdom.questions.compare.plan.design import design_sweep, read_lineups
from simdom.questions.compare.plan.focus import Focus
from simdom.rules import Rules, resolve_rules


def name_and_rules(*arguments):
    named = resolve_rules(*arguments)
    return named.name, named.rules


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_names():
    assert name_and_rules("Venezuela", ["Tie = Blocker"]) == ("venezuela, tie=blocker", Rules(tie="blocker"))
    assert resolve_rules(Rules.preset("fid"), ["target=1", "target=1e3"]).name == "fid, target=1000"
    assert resolve_rules(Rules()).name == "standard"
    assert resolve_rules(resolve_rules("venezuela"), ["target=5"]).name == "venezuela, target=5"


def test_files_extend_presets_and_files_beside_them():
    Path("club").mkdir()
    Path("club/base.toml").write_bytes(
        b'\xef\xbb\xbfextends = "M\xc3\xa9xico"\r\nname = "Pe\xc3\xb1a"\r\ntarget = 150\r\n'
    )
    Path("club/friday.toml").write_text('Pass-Bonus = 5\nextends = "base.toml"\n')
    base = Rules.preset("mexico").replace(target=150)
    assert name_and_rules(Path("club/base.toml")) == ("Peña", base)
    assert name_and_rules("club/friday.toml", ["streak=yes"]) == (
        "friday, streak=true",
        base.replace(pass_bonus=5, streak=True),
    )


def test_the_set_and_the_hand_size_are_checked_together():
    nine = Rules(tile_set="double_nine", hand_size=10)
    Path("club.toml").write_text('hand_size = 10\ntile_set = "double_nine"')
    assert resolve_rules("club.toml").rules == nine
    assert resolve_rules("standard", ["hand_size=10", "tile_set=double_nine"]).rules == nine
    assert nine.replace(tile_set="double_six", hand_size=7) == Rules()
    for alone in ({"tile_set": "double_six"}, {"hand_size": 6}):
        with pytest.raises(SimdomError, match="does not fit"):
            nine.replace(**alone)


def test_a_sweep_checks_only_the_cells_that_it_plays():
    def sweep(**vary):
        return design_sweep(
            resolve_rules("cuba"), vary, read_lineups(None, None), False, Focus.read(False, None)
        )

    assert sweep(tile_set=["double_six"], hand_size=[6, 7]).base == "cuba, tile_set=double_six"
    with pytest.raises(SimdomError, match="hand_size = 10 does not fit tile_set = double_six"):
        sweep(tile_set=["double_nine", "double_six"])


def test_a_file_does_not_shadow_a_preset():
    Path("mexico").write_text("target = 7")
    assert resolve_rules("mexico").rules.target == 100
    assert resolve_rules("./mexico").rules.target == 7


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('# ours\n\ntarget = 5\ntie = "blokker"', 'club.toml line 4: tie = "blokker" is not a tie rule. Did'),
        ('extend = "fid"', 'line 1: "extend" is not a rule field. Did you mean "extends"?'),
        ('\nextends = "mexcio"', 'line 2: "mexcio" is not a preset. Did you mean "mexico"?'),
        ('extends = "gone.toml"', "line 1: gone.toml: there is no such file"),
        ('extends = "./club.toml"', "loop: club.toml -> club.toml"),
        ('extends = "other.toml"', "loop: club.toml -> other.toml -> club.toml"),
        ("extends = 3", "must be text"),
        ('name = "a\\u001b[31m"', "control character"),
        ("target = 1.000", "can be read two ways"),
        ("target = 5\nTarget = 6", "line 2: target is given twice"),
        ("[rules]\ntarget = 5", 'line 1: "rules" is a table'),
        ('target = 5\nHand-Size = 10\ntie = "opener"', "club.toml line 2: hand_size = 10 does not fit"),
        ('extends = "cuba"\n\ntile_set = "double_six"', "club.toml line 3: hand_size = 10 does not fit"),
        ("# nothing", "has no rules"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(text, message):
    Path("club.toml").write_text(text)
    Path("other.toml").write_text('extends = "club.toml"')
    with pytest.raises(SimdomError, match=re.escape(message)):
        resolve_rules("club.toml")


@pytest.mark.parametrize(
    ("spec", "settings", "message"),
    [
        ("club", [], 'Did you mean "club.toml"?'),
        ("clubb.toml", [], 'Did you mean "club.toml"?'),
        ("mexico.", [], 'Did you mean "mexico"?'),
        ("", [], "is not a preset"),
        ("x" * 5000, [], "is not a preset"),
        (7, [], "a preset's name, a TOML file"),
        ("fid", ["tie"], "FIELD=VALUE"),
        ("fid", ["tie=opener,target=5"], "its own --set"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_specs(spec, settings, message):
    Path("club.toml").write_text("target = 5")
    with pytest.raises(SimdomError, match=re.escape(message)):
        resolve_rules(spec, settings)
