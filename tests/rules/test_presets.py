"""The presets against the published table, written out a second time."""

import pytest

from simdom.rules import PRESETS, Rules, differences, label, notes, spell_value

DOSCIENTOS = "target=200 scoring=all next_opener=winner after_no_winner=double_six"
JAMAICA = (
    "scoring=wins target=6 streak=true next_opener=winner after_no_winner=double_six block_winner=individual"
)
PUBLISHED = {
    "standard": "",
    "fid": "target=200 scoring=all first_opener=draw",
    "mexico": "next_opener=winner tie=opener",
    "colombia": "next_opener=winner tie=blocker",
    "venezuela": "",
    "venezuela-winner-opens": "next_opener=winner after_no_winner=double_six",
    "penalty": "block_points=both",
    "tenths": "rounding=tenth target=10",
    "sudan": "scoring=all target=51",
    "sudan-101": "scoring=all target=101 double_blank=50",
    "doscientos": DOSCIENTOS,
    "doscientos-chips": f"{DOSCIENTOS} first_pass_bonus=20 pass_bonus=10 rounding=down_to_ten",
    "quinientos": f"{DOSCIENTOS} target=500 deal_bonuses=[100,75,50,25] capicua_bonus=100 chuchazo_bonus=100",
    "south-american": "scoring=wins target=10 redeal_doubles=5 draw_if_losers_below=5",
    "latin-match": "scoring=wins target=10 redeal_doubles=5 draw_if_losers_reach=5",
    "milo": "scoring=wins target=5 milo_bonus=1",
    "spain": "target=300 scoring=all first_opener=draw",
    "dominican": "target=200 scoring=all next_opener=winner block_winner=duel tie=blocker capicua_bonus=25 "
    "capicua_ends=different round_pass_bonus=25 opening_pass_bonus=25",
    "jamaica": JAMAICA,
    "brazil": "scoring=wins target=6 next_opener=winner block_winner=individual double_bonus=1 "
    "capicua_bonus=2 capicua_ends=different dominao_bonus=5",
    "cuba": "tile_set=double_nine hand_size=10 first_opener=draw next_opener=winner cede=any_deal "
    "block_winner=individual redeal_doubles=5 redeal=on_request",
    "pernambuco": "scoring=wins target=6 next_opener=winner block_winner=individual double_bonus=1 "
    "capicua_bonus=2 capicua_ends=different hand_size=6 dominao_bonus=3 after_no_winner=double_six "
    "tie_carry=multiply",
    "six-love": f"{JAMAICA} cede=free_leads tie_carry=double one_all=true",
    "kozel": "target=101 opening_double=one next_opener=winner after_no_winner=same min_entry=13 "
    "tie_carry=pips",
}


def test_the_presets_come_in_the_published_order():
    assert tuple(PUBLISHED) == PRESETS


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_has_its_published_fields_its_own_name_and_no_slip(name):
    rules = Rules.preset(name)
    changed = {field: spell_value(value) for field, (_, value) in differences(Rules(), rules).items()}
    assert changed == dict(setting.split("=") for setting in PUBLISHED[name].split())
    assert label(rules) == name
    assert notes(rules) == []


def test_the_defaults():
    assert {field: value for field, value in Rules().to_dict().items() if value} == {
        "tile_set": "double_six",
        "hand_size": 7,
        "redeal": "forced",
        "opening_double": "highest",
        "first_opener": "double_six",
        "next_opener": "rotate",
        "after_no_winner": "usual",
        "cede": "never",
        "lead": "any",
        "block_winner": "team",
        "tie": "none",
        "scoring": "losers",
        "block_points": "winner",
        "rounding": "none",
        "capicua_factor": 1,
        "lost_block_factor": 1,
        "tie_carry": "none",
        "capicua_ends": "any",
        "chuchazo_ends": "any",
        "opening_pass": "by_lead",
        "target": 100,
    }


@pytest.mark.parametrize(
    ("typed", "name"),
    [("México", "mexico"), ("FID", "fid"), (" Latin Match", "latin-match"), ("sudan_101", "sudan-101")],
)
def test_ordinary_spellings(typed, name):
    assert label(Rules.preset(typed)) == name
