import pytest

from simdom.language import LANGUAGES, Language
from simdom.rules import CHOICES, FIELDS, Rules, describe, notes
from simdom.rules.words import explain


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("field", FIELDS)
def test_each_value_has_a_sentence_of_its_own(field, code):
    values = CHOICES.get(field) or {
        "target": (1, 7),
        "streak": (False, True),
        "deal_bonuses": ((), (7,)),
    }.get(field, (0, 7))
    sentences = {explain(Rules(**{field: value}), field, Language(code)) for value in values}
    assert len(sentences) == len(values)


def test_a_description_has_what_applies_and_nothing_idle():
    topics = describe(Rules.preset("quinientos").replace(block_winner="none"))
    assert topics["Blocked deals"] == ["Nobody wins a block."]
    assert "100, 75, 50, 25" in topics["Going out"][0]
    assert "Passes" not in topics
    assert "El tranque" in describe(Rules(), "es")


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"target": 10}, "scoring=wins"),
        ({"scoring": "wins"}, "very long"),
        ({"rounding": "tenth"}, "tens of pips"),
        ({"scoring": "wins", "target": 6, "block_points": "both"}, "a block scores pips"),
        ({"scoring": "wins", "target": 6, "capicua_bonus": 25}, "same units"),
        ({"draw_if_losers_below": 50, "draw_if_losers_reach": 50}, "Every match is a draw"),
        ({"draw_if_losers_below": 100}, "nearly every match"),
        ({"draw_if_losers_reach": 100}, "seldom or never"),
        ({"streak": True, "scoring": "wins", "target": 20}, "unfinished"),
        ({"redeal": "on_request"}, "redeal=on_request has no effect with redeal_doubles=0"),
        ({"tie": "opener", "block_winner": "none"}, "tie=opener has no effect with block_winner=none"),
        ({"lead": "double", "next_opener": "double_six"}, "lead=double has no effect"),
        ({"tie": "opener", "after_no_winner": "same"}, "after_no_winner=same has no effect with tie=opener"),
        ({"capicua_ends": "different"}, "capicua_bonus=0"),
    ],
)
def test_a_slip_gets_one_note(fields, words):
    (note,) = notes(Rules(**fields))
    assert words in note
    (spanish,) = notes(Rules(**fields), "es")
    assert spanish != note


def test_a_field_that_can_still_act_gets_no_note():
    assert notes(Rules(lead="double", next_opener="double_six", cede="any_deal")) == []
    assert notes(Rules(lead="double", next_opener="double_six", after_no_winner="same")) == []
