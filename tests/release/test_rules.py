"""`Rules` as a value, and what each preset stands for."""

import copy
import dataclasses
import pickle

import pytest

from simdom import Rules, SimdomError
from tests.release.pins import FIRST, RELEASES, SECOND, assert_holds, by_release, pinned

PRESETS = (
    "standard", "fid", "mexico", "colombia", "venezuela", "venezuela-winner-opens", "penalty", "tenths",
    "sudan", "sudan-101", "doscientos", "doscientos-chips", "quinientos", "south-american", "latin-match",
    "milo", "spain", "dominican", "jamaica", "brazil",
)  # fmt: skip
CHOICES = {
    "redeal_doubles": (0, 4, 5, 6, 7),
    "redeal": ("forced", "on_request"),
    "first_opener": ("double_six", "draw", "rotate"),
    "next_opener": ("rotate", "winner", "double_six"),
    "after_no_winner": ("usual", "same", "double_six"),
    "cede": ("never", "later_deals", "any_deal"),
    "lead": ("any", "double"),
    "block_winner": ("team", "individual", "duel", "none"),
    "tie": ("none", "opener", "more_tiles", "blocker", "against_blocker"),
    "scoring": ("losers", "all", "wins"),
    "block_points": ("winner", "both"),
    "rounding": ("none", "tenth", "down_to_ten", "nearest_ten"),
    "capicua_ends": ("any", "different"),
    "chuchazo_ends": ("any", "one_blank"),
}
SECOND_PRESETS = ("cuba", "pernambuco", "six-love", "kozel")
SECOND_CHOICES = {
    "tile_set": ("double_six", "double_nine"),
    "hand_size": (7, 5, 6),
    "redeal_suit": (0, 5, 6, 7),
    "opening_double": ("highest", "one", "blank"),
    "cede": ("never", "free_leads"),
    "block_points": ("winner", "losers", "all"),
    "capicua_factor": (1, 2, 3, 4),
    "tie_carry": ("none", "plus_one", "double", "multiply", "pips"),
    "opening_pass": ("by_lead", "flat", "partner_plays"),
}
ALL_PRESETS = {FIRST: PRESETS, SECOND: (*PRESETS, *SECOND_PRESETS)}


def club():
    return Rules.preset("mexico").replace(target=150, deal_bonuses=[50, 25])


def observe(release):
    return {
        "defaults": Rules().to_dict(),
        "presets": {name: Rules.preset(name).to_dict() for name in ALL_PRESETS[release]},
        "pickle": pickle.dumps(club(), protocol=4).hex(),
    }


@pytest.mark.parametrize("release", RELEASES)
def test_the_defaults_are_what_they_were(release):
    defaults = pinned("rules", release)["defaults"]
    assert_holds(Rules().to_dict(), defaults)
    assert {name: getattr(Rules(), name) for name in defaults} == defaults | {"deal_bonuses": ()}
    assert [field.name for field in dataclasses.fields(Rules) if field.name in defaults] == list(defaults)
    assert {f.name: f.default for f in dataclasses.fields(Rules) if f.name in defaults} == defaults | {
        "deal_bonuses": ()
    }


@pytest.mark.parametrize(("release", "name"), by_release(ALL_PRESETS))
def test_a_preset_is_its_released_fields_and_no_more(release, name):
    fields = pinned("rules", release)["presets"][name]
    assert_holds(Rules.preset(name).to_dict(), fields)
    assert Rules.preset(name) == Rules.from_dict(fields) == Rules(**fields)


@pytest.mark.parametrize(("field", "values"), [*CHOICES.items(), *SECOND_CHOICES.items()])
def test_a_field_takes_the_values_that_it_took(field, values):
    assert tuple(getattr(Rules(**{field: value}), field) for value in values) == values


def test_values_are_read_from_text_and_checked():
    typed = Rules(target="1,000", streak="yes", tie="Against Blocker", deal_bonuses="[100, 75]")
    assert typed == Rules(target=1000, streak=True, tie="against_blocker", deal_bonuses=(100, 75))
    for wrong in ({"target": 0}, {"tie": "nonsense"}, {"nonsense": 1}):
        with pytest.raises(SimdomError):
            Rules(**wrong)


def test_repr_is_the_code_that_makes_them():
    assert repr(Rules()) == "Rules()"
    assert repr(Rules(target=150)) == "Rules(target=150)"
    assert repr(Rules.preset("venezuela")) == "Rules.preset('venezuela')"
    assert repr(Rules(next_opener="winner", tie="opener")) == "Rules.preset('mexico')"
    assert repr(club()) == "Rules.preset('mexico').replace(deal_bonuses=(50, 25), target=150)"


def test_equal_fields_make_equal_rules_whatever_their_name():
    assert len({Rules(), Rules.preset("standard"), Rules.preset("venezuela"), Rules(target=100)}) == 1
    assert Rules() != Rules(target=101)


def test_they_are_a_frozen_dataclass():
    assert dataclasses.replace(club(), tie="blocker") == club().replace(tie="blocker") != club()
    assert dataclasses.asdict(club())["deal_bonuses"] == (50, 25)
    assert dataclasses.asdict(club()).keys() == club().to_dict().keys()
    assert Rules(**dataclasses.asdict(club())) == club()
    with pytest.raises(dataclasses.FrozenInstanceError):
        club().target = 1


@pytest.mark.parametrize("release", RELEASES)
def test_they_are_copied_and_pickled_whole(release):
    from_the_release = pickle.loads(bytes.fromhex(pinned("rules", release)["pickle"]))
    for again in (copy.deepcopy(club()), pickle.loads(pickle.dumps(club())), from_the_release):
        assert (again, hash(again), repr(again)) == (club(), hash(club()), repr(club()))
        assert again.replace(target=100).to_dict() == club().to_dict() | {"target": 100}
