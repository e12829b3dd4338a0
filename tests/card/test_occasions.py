"""What a card says of a rule when it comes up."""

import re

import pytest

import simdom
from simdom.language import LANGUAGES, Language
from simdom.questions.card import page
from simdom.rules import FIELDS, Rules
from simdom.rules.about import Concern
from simdom.rules.fields import DECLARED
from tests.card.test_card import assert_fits, numbers
from tests.marks import slow

QUICK = {"seed": 1, "jobs": 1}
EN = Language()
# For each field, rules under which it is argued about, and the usual change.
USUAL = {
    "tile_set": ("standard", "double_nine"),
    "hand_size": ("standard", 6),
    "redeal_doubles": ("mexico", 5),
    "redeal_suit": ("mexico", 6),
    "redeal": ("south-american", "on_request"),
    "opening_double": ("standard", "one"),
    "first_opener": ("standard", "draw"),
    "next_opener": ("standard", "winner"),
    "after_no_winner": ("standard", "same"),
    "cede": ("standard", "later_deals"),
    "lead": ("fid", "double"),
    "block_winner": ("dominican", "team"),
    "tie": ("mexico", "blocker"),
    "scoring": ("standard", "all"),
    "block_points": ("standard", "all"),
    "double_blank": ("standard", 25),
    "rounding": ("standard", "down_to_ten"),
    "capicua_factor": ("standard", 2),
    "block_bonus": ("standard", 25),
    "lost_block_factor": ("standard", 2),
    "lost_block_bonus": ("standard", 25),
    "tie_carry": ("standard", "double"),
    "min_entry": ("kozel", 0),
    "deal_bonuses": ("standard", (50, 25)),
    "capicua_bonus": ("dominican", 0),
    "capicua_ends": ("quinientos", None),
    "chuchazo_bonus": ("standard", 50),
    "chuchazo_ends": ("quinientos", None),
    "double_bonus": ("standard", 25),
    "dominao_bonus": ("standard", 25),
    "milo_bonus": ("standard", 25),
    "pass_bonus": ("standard", 10),
    "first_pass_bonus": ("standard", 25),
    "round_pass_bonus": ("standard", 25),
    "opening_pass_bonus": ("standard", 25),
    "opening_pass": ("dominican", "flat"),
    "pass_bonus_limit": ("dominican", True),
    "pass_bonus_may_reach": (Rules(pass_bonus=25, pass_bonus_limit=True), True),
    "target": ("standard", 150),
    "max_deals": ("standard", 4),
    "draw_if_losers_below": ("standard", 1),
    "draw_if_losers_reach": ("standard", 80),
    "streak": (Rules(scoring="wins", target=3), True),
    "one_all": (Rules(scoring="wins", target=3, streak=True, tie_carry="plus_one"), True),
}
ONE_OF_EACH_KIND = (
    "redeal_suit",
    "lead",
    "tie_carry",
    "round_pass_bonus",
    "min_entry",
    "draw_if_losers_reach",
)


def usual_change(field):
    today, value = USUAL[field]
    today = Rules.preset(today) if isinstance(today, str) else today
    if value is None:
        (value,) = {*DECLARED[field].kind.words} - {getattr(today, field)}
    return [today, today.replace(**{field: value})]


@pytest.mark.parametrize("field", FIELDS)
def test_every_field_declares_what_it_is_about(field):
    about, both = DECLARED[field].about, usual_change(field)
    assert isinstance(about, Concern)
    occasions = list(about.occasions(*both)) if about.occasions else []
    assert occasions or (about.metrics and not about.occasions)
    for own in occasions:
        simdom.Measure(f"{own.figure} where {own.when}")
        for say in map(Language, LANGUAGES):
            assert say(f"occasions.often.{own.key}", x="1", size=1, n=1)
            assert say(f"occasions.who.{own.key}")


@pytest.mark.parametrize("field", [own if own in ONE_OF_EACH_KIND else slow(own) for own in FIELDS])
def test_no_title_is_true_by_definition_or_leads_with_a_side_effect(field):
    card = simdom.card(usual_change(field), "heavy", matches=3000, **QUICK)
    title, occasions = page.title(card._data, EN), card.occasions()
    assert not re.search("score nothing|come back|shuffled again|Nothing changes|Too few", title)
    assert bool(DECLARED[field].about.occasions) == (not occasions.empty)
    if len(occasions) == 1:
        some, among = map(int, re.search(r"(\d+) deals? in ([\d]+)", title.replace(",", "")).groups())
        assert some / among == pytest.approx(occasions.how_often[0], rel=0.1)
    for lang in LANGUAGES:
        assert_fits(card._data, lang)


@pytest.mark.parametrize(
    ("preset", "change", "how_often", "today", "proposed", "error"),
    [
        ("mexico", {"redeal_doubles": 5}, 0.0154, 0.34, 0.50, 0.045),
        ("mexico", {"tie": "blocker"}, 0.020, 1, 0.44, 0.045),
        slow("dominican", {"block_winner": "team"}, 0.329, 0.87, 0.80, 0.02),
        slow("dominican", {"capicua_bonus": 0}, 0.091, 65, 39, 1.5),
    ],
    ids=str,
)
def test_occasions_have_the_figures_of_long_runs(preset, change, how_often, today, proposed, error):
    """The expected values are from 400,000 deals of an earlier program."""
    card = simdom.card([preset, Rules.preset(preset).replace(**change)], **QUICK)
    (row,) = card.occasions().itertuples()
    assert row.how_often == pytest.approx(how_often, rel=0.1)
    assert (row.today, row.proposed) == pytest.approx((today, proposed), abs=error)
    assert row.diff_low - error / 2 < proposed - today < row.diff_high + error / 2
    said = numbers(card.text())
    assert today == 1 or {round(own * (100 if own < 1 else 1)) for own in (row.today, row.proposed)} <= {
        *said
    }


WITH_OCCASIONS = [own for own in FIELDS if DECLARED[own].about.occasions]


@pytest.mark.parametrize("field", [own if own in ONE_OF_EACH_KIND else slow(own) for own in WITH_OCCASIONS])
def test_each_occasion_is_a_measure_that_a_played_comparison_agrees_with(field):
    both = usual_change(field)
    for row in simdom.card(both, "heavy", **QUICK).occasions().itertuples():
        measures = {"often": row.occasion, "figure": f"{row.figure} where {row.occasion}"}
        played = simdom.compare(both, "heavy", matches=40_000, measures=measures, seed=2).table()
        often, figure = (played[played.metric == name] for name in measures)
        assert row.how_often == pytest.approx(often.estimate.iloc[0], rel=0.15)
        if not figure["diff"].isna().all():
            error = (figure.diff_se.iloc[1] ** 2 + ((row.diff_high - row.diff_low) / 3.92) ** 2) ** 0.5
            assert abs(row.proposed - row.today - figure["diff"].iloc[1]) <= 3.5 * error


def test_flips_are_of_the_same_tiles_scored_both_ways():
    both = [Rules.preset("dominican"), Rules.preset("dominican").replace(capicua_bonus=0)]
    card = simdom.card(both, matches=3000, **QUICK)
    today, proposed = (
        simdom.simulate(own, "adept:assumes=dominican", matches=3000, keep="matches", **QUICK).matches.winner
        for own in both
    )
    row = card.flips().set_index("level").loc["match"]
    assert row.flipped == pytest.approx((today != proposed).mean())
    assert row.low < 0.04 < row.high
    assert row.same_play
    assert numbers(page.title(card._data, EN))[-2:] == [round(100 * row.flipped), 100]


def test_no_match_is_said_to_flip_where_another_winner_opens_the_next_deal():
    card = simdom.card(usual_change("tie"), "heavy", matches=300, **QUICK)
    assert card.flips().level.tolist() == ["deal"]
    assert "would have won" not in card.text()


def test_an_occasion_that_hardly_comes_up_is_too_rare_to_judge():
    card = simdom.card(["standard", Rules(redeal_doubles=7)], "heavy", matches=2000, **QUICK)
    assert "too rare to judge" in page.title(card._data, EN)


@pytest.mark.parametrize("change", [{"tie_carry": "none"}, {"after_no_winner": "same"}])
def test_a_wipe_at_one_all_is_not_called_a_deal_with_no_winner(change):
    rules = simdom.Rules.preset("six-love")
    card = simdom.card([rules, rules.replace(**change)], "heavy", matches=200, seed=1, jobs=1)
    assert "a deal with no winner, or a wipe at one all" in card.text()
    assert "un uno a uno" in card.text("es")
