"""Right figures that would mislead, and what is said of them instead."""

import re

import pytest

import simdom
from simdom.language import LANGUAGES, Language
from simdom.questions.pages import page_of
from simdom.rules import PRESETS, Rules

QUICK = {"seed": 1, "jobs": 1}
NO_BLOCK_WON = Rules(block_winner="none")


def on_the_image(card, lang="en"):
    return " ".join(own.get_text() for own in card.plot(lang=lang).axes[0].texts).replace("\n", " ")


def claims(result):
    found = page_of(result._data, Language())
    return " ".join([*found.answer, *(chart.title for chart in found.charts)])


def test_a_card_gives_draws_and_outright_wins_where_matches_are_drawn():
    card = simdom.card("latin-match", "heavy", **QUICK)
    played = simdom.simulate("latin-match", "heavy", matches=40_000, **QUICK).summary().estimate
    drawn, won = (int(re.search(own, card.text())[1]) for own in (r"draw ends (\d+)", r"openers win (\d+)"))
    assert abs(drawn - 100 * played.match_draw) < 1.5
    assert abs(won - 100 * played.first_opener_match_win) < 1.5
    assert f"{drawn} matches in 100 are drawn" in on_the_image(card)


@pytest.mark.parametrize(
    ("make", "unit"),
    [
        (lambda: simdom.simulate("latin-match", "heavy", matches=500, **QUICK), "matches"),
        (lambda: simdom.simulate("south-american", "heavy,random", matches=500, **QUICK), "matches"),
        (lambda: simdom.simulate(NO_BLOCK_WON, "heavy", deals=500, **QUICK), "deals"),
        (lambda: simdom.compare(["fid", "latin-match"], "heavy", matches=500, **QUICK), "matches"),
        (lambda: simdom.compare(["standard", NO_BLOCK_WON], "heavy", deals=5000, **QUICK), "deals"),
        (lambda: simdom.tournament("random,tuned", "latin-match", matches=500, **QUICK), "matches"),
        (lambda: simdom.equity("latin-match", "heavy", matches=100, seed=1), "matches"),
    ],
)
def test_a_share_with_many_halves_is_never_a_count_of_wins(make, unit):
    said = claims(make())
    assert "the equivalent of" in said
    assert not re.search(rf"(?<!back to )\bwins? [\d.]+( to [\d.]+| more| fewer|% of)? {unit}", said)


def test_a_few_ties_need_no_such_words():
    assert "equivalent" not in claims(simdom.compare(["fid", "sudan"], "heavy", matches=500, **QUICK))


@pytest.mark.parametrize("change", [{"target": 100_000}, {"streak": True, "target": 250}], ids=str)
def test_nothing_is_concluded_from_unfinished_matches(change, monkeypatch):
    monkeypatch.setattr("simdom.runs.plan.job.MOST_DEALS", 100)
    variants = ["standard", Rules(**change)]
    card, compared = (ask(variants, "heavy", matches=6, **QUICK) for ask in (simdom.card, simdom.compare))
    for said in (card.text(), on_the_image(card), repr(compared).replace("\n", " ")):
        assert "nothing can be said of whole matches" in said
        assert not re.search("get rarer|get more common|score nothing in|come back to win", said)
    rows = compared.table().set_index("metric").loc[["shutout", "comeback", "deals_per_match"]]
    assert rows.verdict.isna().all()
    assert rows.note.tolist().count("unfinished") == 3
    assert repr(compared.runs[rows.variant.iloc[1]]).count("The pair that opens") == 1


@pytest.mark.parametrize("matches", [1, 20])
def test_a_portrait_from_a_few_matches_says_that_they_are_too_few(matches):
    card = simdom.card("standard", "heavy", matches=matches, **QUICK)
    assert all("sample is too small" in said for said in (card.text(), on_the_image(card)))
    assert "100" not in card.text()


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_card_says_when_its_players_cannot_see_the_change(lang):
    card, say = (
        simdom.card(["kozel", Rules.preset("kozel").replace(min_entry=0)], deals=4000, **QUICK),
        Language(lang),
    )
    caution = say("summary.unseen", rules=say("rules.field.min_entry"))
    assert all(caution in said for said in (card.text(lang), on_the_image(card, lang)))
    assert say("card.rest.if_blind", finding="").capitalize() in card.text(lang)


@pytest.mark.parametrize(
    ("bots", "change", "unseen"),
    [
        ("adept", {"min_entry": 30}, ["min_entry"]),
        ("adept:mistakes=0.1", {"pass_bonus_limit": True, "capicua_bonus": 0}, ["pass_bonus_limit"]),
        ("adept", {"opening_pass": "flat", "target": 150, "next_opener": "rotate"}, []),
        ("adept", {"tie_carry": "double"}, []),  # every Dominican deal has a winner
        ("adept:assumes=standard", {"capicua_bonus": 0}, ["capicua_bonus"]),
        ("heavy", {"capicua_bonus": 0, "target": 150}, ["capicua_bonus"]),
        (lambda view, rng: view.legal[0], {"min_entry": 30}, []),
    ],
)
def test_the_changes_that_bots_cannot_adapt_to_are_listed(bots, change, unseen, tmp_path):
    rules = Rules.preset("dominican")
    compared = simdom.compare([rules, rules.replace(**change)], bots, matches=2, out=tmp_path, **QUICK)
    assert compared.to_dict()["unseen"] == simdom.load(tmp_path).to_dict()["unseen"] == unseen


@pytest.mark.parametrize(
    ("preset", "change", "same_play"),
    [
        ("dominican", {"pass_bonus_limit": True}, True),
        ("dominican", {"target": 150, "min_entry": 30}, True),
        ("dominican", {"capicua_bonus": 0}, False),
        ("quinientos", {"deal_bonuses": [10]}, False),
        ("standard", {"tie": "opener", "redeal": "on_request"}, True),
        ("mexico", {"tie": "more_tiles"}, False),  # another winner opens
        ("jamaica", {"target": 3}, True),
        ("jamaica", {"min_entry": 2, "tie_carry": "double", "max_deals": 9}, False),
    ],
    ids=str,
)
def test_same_play_is_whether_adept_lays_the_same_tiles(preset, change, same_play):
    rules = Rules.preset(preset)
    compared = simdom.compare([rules, rules.replace(**change)], "adept", matches=300, keep="moves", **QUICK)
    first, second = (run.moves.set_index(["match", "deal", "turn"]).tile for run in compared.runs.values())
    first, second = first.align(second, join="inner")
    assert compared.flips().same_play.tolist() == [same_play] * 2 == [first.equals(second)] * 2


@pytest.mark.parametrize(
    ("bots", "side"), [("heavy,heavy,partner,partner", "openers"), ("heavy,suit,partner,suit", "pair")]
)
def test_every_part_agrees_on_whether_the_teams_differ(bots, side):
    compared = simdom.compare(["fid", "sudan"], bots, matches=4000, **QUICK)
    for result in (compared, compared.runs["fid"]):
        winners = {
            own.split()[-1]
            for own in re.findall(r"won by the (?:openers|\w+ pair)", " ".join(repr(result).split()))
        }
        assert winners <= {side}
    assert compared.to_dict()["focus"][0].startswith("team0" if side == "pair" else "first_opener")


def test_a_redeal_is_named_as_what_saves_five_doubles():
    compared = simdom.compare(["standard", "south-american"], "heavy", matches=3000, **QUICK)
    assert "with a redeal, as in South America" in " ".join(repr(compared).split())


def test_shutouts_that_the_rules_guarantee_are_no_end_of_a_range():
    compared = simdom.compare(PRESETS, "heavy", matches=300, **QUICK)
    assert "score nothing" not in page_of(compared._data, Language()).answer[0]
    title = compared.plot("estimates", metric="shutout").get_suptitle().replace("\n", " ")
    assert "Where the rules do not settle it" in title
    assert not re.search("to 100 matches|Jamaica", title)


def test_a_bonus_far_beyond_what_adept_was_fitted_on_gets_a_caution():
    def outsized(rules, bots="adept"):
        return simdom.simulate(rules, bots, deals=1, **QUICK).to_dict()["outsized"]

    huge = Rules(opening_pass_bonus=1000)
    assert (outsized(huge), outsized(huge, "tuned")) == (["opening_pass_bonus"], [])
    assert outsized(huge, simdom.fast_bot(lambda moves: 0, then="adept")) == ["opening_pass_bonus"]
    assert [preset for preset in PRESETS if outsized(preset)] == []
    assert "may play badly" in simdom.card(huge, deals=400, **QUICK).text()
