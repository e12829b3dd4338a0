import pytest

from simdom.language import LANGUAGES, Language
from simdom.rules import CHOICES, FIELDS, Rules, describe, notes
from simdom.rules.words import explain


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("field", FIELDS)
def test_each_value_has_a_sentence_of_its_own(field, code):
    values = CHOICES.get(field) or {
        "target": (1, 7),
        "hand_size": (5, 6, 7),
        **dict.fromkeys(("capicua_factor", "lost_block_factor"), (1, 2)),
        **dict.fromkeys(("streak", "one_all", "pass_bonus_limit", "pass_bonus_may_reach"), (False, True)),
        "deal_bonuses": ((), (7,)),
    }.get(field, (0, 7))
    sentences = {explain(Rules(**{field: value}), field, Language(code)) for value in values}
    assert len(sentences) == len(values)


def test_a_description_has_what_applies_and_nothing_idle():
    topics = describe(Rules.preset("quinientos").replace(block_winner="none"))
    assert topics["Blocked deals"] == ["Nobody wins a block."]
    assert "100, 75, 50 and 25" in topics["Going out"][0]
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
        ({"scoring": "wins", "target": 6, "block_points": "all"}, "block_points=all a block scores pips"),
        ({"scoring": "wins", "target": 6, "tie_carry": "pips"}, "carries pips"),
        ({"block_points": "losers"}, "no effect with scoring=losers"),
        ({"block_points": "all", "block_winner": "none"}, "no effect with block_winner=none"),
        ({"lost_block_factor": 2, "block_winner": "none"}, "no effect with block_winner=none"),
        ({"lost_block_bonus": 5, "block_winner": "none"}, "no effect with block_winner=none"),
        ({"pass_bonus": 5, "pass_bonus_may_reach": True}, "no effect with pass_bonus_limit=false"),
        ({"hand_size": 5, "redeal_suit": 6}, "no effect with hand_size=5"),
        ({"tie_carry": "double", "tie": "opener"}, "no effect with tie=opener"),
        ({"opening_double": "one", "first_opener": "draw"}, "opening_double=one has no effect"),
        ({"one_all": True, "streak": True, "tie_carry": "double", "min_entry": 2}, "with min_entry=2"),
    ],
)
def test_a_slip_gets_one_note(fields, words):
    (note,) = notes(Rules(**fields))
    assert words in note
    (spanish,) = notes(Rules(**fields), "es")
    assert spanish != note


@pytest.mark.parametrize(
    ("fields", "said", "unsaid"),
    [
        (
            {"pass_bonus": 5, "pass_bonus_limit": True, "pass_bonus_may_reach": True},
            ["past the target", "exactly on the target is paid"],
            ["the team to the target"],
        ),
        ({}, ["Whoever holds the double six"], ["asleep", "28"]),
        ({"opening_double": "one", "streak": True}, ["holds the double one", "double one opens"], ["six"]),
        (
            {"opening_double": "blank", "hand_size": 6},
            ["other 4 are asleep", "lowest double"],
            ["has a double"],
        ),
        ({"hand_size": 5}, ["other 8 are asleep", "If nobody has a double"], ["holds the double six"]),
        ({"tile_set": "double_nine"}, ["55", "takes 7", "other 27", "the double nine or"], ["six"]),
        ({"opening_pass_bonus": 25}, ["twice"], []),
        ({"opening_pass_bonus": 25, "opening_pass": "flat"}, ["earns 25"], ["twice"]),
    ],
)
def test_the_words_follow_the_other_fields(fields, said, unsaid):
    text = str(describe(Rules(**fields)))
    assert [words for words in said + unsaid if words in text] == said


def test_a_field_that_can_still_act_gets_no_note():
    assert notes(Rules(scoring="wins", target=1000, max_deals=8)) == []
    assert notes(Rules.preset("six-love").replace(tie="opener", after_no_winner="usual")) == []
    assert notes(Rules(lead="double", next_opener="double_six", cede="any_deal")) == []
    assert notes(Rules(lead="double", next_opener="double_six", after_no_winner="same")) == []
