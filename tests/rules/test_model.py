import copy
import dataclasses
import json
import pickle
import re

import numpy as np
import pytest

from simdom.errors import SimdomError
from simdom.rules import FIELDS, PRESETS, Rules, differences, label, parse_field


def test_rules_are_a_frozen_value_of_exactly_the_fields():
    rules = Rules.preset("quinientos")
    assert tuple(field.name for field in dataclasses.fields(rules)) == FIELDS
    with pytest.raises(dataclasses.FrozenInstanceError):
        rules.target = 5
    assert dataclasses.replace(rules, target="1e3").target == 1000
    assert rules.replace(target=7).target == 7
    assert Rules.preset("quinientos").target == 500


@pytest.mark.parametrize("name", PRESETS)
def test_round_trips(name):
    rules = Rules.preset(name).replace(double_blank=13)
    assert Rules.from_dict(json.loads(json.dumps(rules.to_dict()))) == rules
    for twin in (pickle.loads(pickle.dumps(rules)), copy.deepcopy(rules), eval(repr(rules))):
        assert (twin, hash(twin), label(twin)) == (rules, hash(rules), f"{name}, double_blank=13")


def test_the_origin_names_rules_but_does_not_tell_them_apart():
    changed, colombia = Rules.preset("mexico").replace(tie="blocker"), Rules.preset("colombia")
    assert len({changed, colombia}) == 1
    assert label(changed) == "mexico, tie=blocker"
    assert label(changed.replace(tie="opener")) == "mexico"
    assert label(Rules.from_dict(changed.to_dict())) == "colombia"
    assert label(Rules(target=500, scoring="all", first_opener="draw")) == "fid, target=500"
    assert repr(Rules()) == "Rules()"
    assert differences(Rules.preset("mexico"), colombia) == {"tie": ("opener", "blocker")}


@pytest.mark.parametrize(
    ("typed", "value", "field", "read"),
    [
        ("Tie", "Blocker", "tie", "blocker"),
        ("tie", None, "tie", "none"),
        ("next-opener", "double-six", "next_opener", "double_six"),
        ("Capicúa bonus", np.int8(25), "capicua_bonus", 25),
        ("target", "1,000", "target", 1000),
        ("target", 200.0, "target", 200),
        ("streak", "Sí", "streak", True),
        ("streak", np.False_, "streak", False),
        ("redeal_doubles", "never", "redeal_doubles", 0),
        ("deal_bonuses", "100,75", "deal_bonuses", (100, 75)),
        ("deal_bonuses", "[100, 75]", "deal_bonuses", (100, 75)),
        ("deal_bonuses", np.array([100, 0, 5]), "deal_bonuses", (100, 0, 5)),
        ("deal_bonuses", 50, "deal_bonuses", (50,)),
        *[("deal_bonuses", empty, "deal_bonuses", ()) for empty in ("", "[]", [], None, "none")],
    ],
)
def test_ordinary_spellings(typed, value, field, read):
    assert parse_field(typed, value) == (field, read)
    for rules in (Rules(**{typed: value}), Rules().replace(**{typed: value})):
        assert repr(getattr(rules, field)) == repr(read)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"targte": 5}, 'Did you mean "target"?'),
        ({"self": 5}, "is not a rule field"),
        ({"tie": "blokker"}, 'tie = "blokker" is not a tie rule. Did you mean "blocker"?'),
        ({"tie": "none", "Tie": "opener"}, "given twice"),
        ({"target": 0}, "from 1 to 100,000"),
        ({"target": 100_001}, "from 1 to 100,000"),
        ({"target": True}, "whole number"),
        ({"double_blank": 101}, "from 0 to 100,"),
        ({"pass_bonus": -1}, "from 0 to 10,000"),
        ({"draw_if_losers_below": 10_001}, "from 0 to 10,000"),
        ({"redeal_doubles": 3}, "4, 5, 6 or 7"),
        ({"redeal_doubles": 8}, "4, 5, 6 or 7"),
        ({"streak": "maybe"}, "true or false"),
        ({"deal_bonuses": [100, 2.5]}, '"2.5"'),
        ({"deal_bonuses": "1,000"}, "two ways"),
        ({"deal_bonuses": {100, 75}}, "must be a list"),
        ({"deal_bonuses": [1] * 10_001}, "limit is 10,000"),
    ],
)
def test_bad_fields_are_refused(fields, message):
    for make in (lambda: Rules(**fields), lambda: Rules().replace(**fields), lambda: Rules.from_dict(fields)):
        with pytest.raises(SimdomError, match=re.escape(message)):
            make()


def test_a_preset_given_to_the_constructor_points_to_preset():
    with pytest.raises(SimdomError, match=r"Rules\.preset"):
        Rules("mexico")
