"""What the sentences may and may not say."""

import re
from functools import cache

import pytest

import simdom
from simdom.bots.common_options import COMMON_OPTIONS
from simdom.bots.ladder import BUILT_IN, recipe
from simdom.language import LANGUAGES, Language
from simdom.measures.built_in import METRICS
from simdom.questions.pages import page_of
from simdom.report.words.digits import estimate_cells, figure
from simdom.report.words.names import Name, each_change, in_one_phrase, players, rules_name
from simdom.report.words.subjects import Claim
from simdom.report.words.voice import spread, state_range
from simdom.results.figures import Interval
from simdom.rules import CHOICES, FIELDS, PRESETS, Rules
from simdom.rules.words import in_brief
from tests.report.test_report import DEAL, QUICK, RESULTS

CLUB = Rules.preset("sudan-101").replace(capicua_bonus=25, tie="more_tiles")
MORE = {
    "unequal": lambda: simdom.simulate(CLUB, "tuned:lead=suit,heavy", **QUICK),
    "changes": lambda: simdom.compare(
        [CLUB, CLUB.replace(capicua_bonus=0, redeal_doubles=4)], lineups=["heavy", "tuned:lead=suit"], **QUICK
    ),
    "choices": lambda: simdom.sweep(
        "fid", {"tie": CHOICES["tie"], "first_opener": CHOICES["first_opener"]}, "heavy", **QUICK
    ),
    "ways": lambda: simdom.tournament(["heavy:lead=suit", "heavy:support=never", "heavy"], CLUB, **QUICK),
    "three on a card": lambda: simdom.card(
        [CLUB, "six-love", CLUB.replace(double_blank=0)], "heavy", **QUICK
    ),
    "written": lambda: simdom.solve(DEAL, CLUB),
}
# The rest of the presets' and bots' names are ordinary words.
IDENTIFIER = re.compile(
    r"\w_\w|\w=|\b(team|pareja) \d|\b(tuned|heavy|adept|rollout|omniscient|fid|mexico|colombia|spain|jamaica|"
    + "|".join(re.escape(name) for name in PRESETS if "-" in name)
    + r")\b"
)
EN = Language()


@cache
def made(name):
    return (RESULTS | MORE)[name]()._data


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", [*RESULTS, *MORE])
def test_no_headline_or_chart_title_has_an_identifier(name, lang):
    page = page_of(made(name), Language(lang))
    said = [
        page.title,
        *page.answer,
        *(own.heading for own in page.sections),
        *(own.title for own in page.charts),
    ]
    said += [
        item
        for block in page.blocks
        if not getattr(block, "folded_under", "")
        for item in getattr(block, "items", ())
    ]
    assert [text for text in said if IDENTIFIER.search(text)] == []


def test_the_search_for_identifiers_finds_them():
    assert all(map(IDENTIFIER.search, ["capicua_bonus", "tuned:lead=suit", "in sudan-101", "won by team 0"]))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_preset_change_bot_option_and_metric_has_its_words(lang):
    say = Language(lang)
    said = [rules_name(name, Rules.preset(name), say).where for name in PRESETS]
    rules = [
        *map(Rules.preset, PRESETS),
        *(Rules(**{field: own}) for field in CHOICES for own in CHOICES[field]),
    ]
    rules.append(Rules(lost_block_factor=2, lost_block_bonus=1, pass_bonus_may_reach=True))
    rules.append(Rules(redeal_suit=5, capicua_factor=2, block_bonus=1, pass_bonus_limit=True, max_deals=3))
    said += [in_brief(own, field, say) for own in rules for field in FIELDS]
    for bot in BUILT_IN:
        options = (recipe(bot).options | COMMON_OPTIONS).items()
        said += [
            players(f"{bot}:{key}={own}", say)
            for key, option in options
            for own in option.choices
            if own != option.default
        ]
    assert [text for text in said if IDENTIFIER.search(text)] == []
    assert {*METRICS} <= {*say.keys("metrics.clause")}


@pytest.mark.parametrize(
    ("values", "said"),
    [
        ((0.50, 0.55, 0.60), "we win 50 to 60 matches in 100: most in C; fewest in A"),
        ((0.50, 0.59, 0.60), "we win 50 to 60 matches in 100: most in C or in B; fewest in A"),
        ((0.50, 0.505, 0.51), "we win 50 to 51 matches in 100, with no clear difference between them"),
    ],
)
def test_a_winner_is_named_only_if_it_can_be_told_from_the_runner_up(values, said):
    rows = [
        (Name(own, f"in {own}"), Interval(value, value - 0.01, value + 0.01))
        for own, value in zip("ABC", values, strict=True)
    ]
    assert spread(Claim("we win ", "", "matches"), rows, EN).text == said


def test_a_spanish_range_follows_en_without_entre():
    es, column = Language("es"), [Interval(value, value - 0.01, value + 0.01) for value in (0.2, 0.5)]
    assert [state_range(Claim(own, "", "deals"), column, es) for own in ("hay tranque en ", "salen ")] == [
        "hay tranque en 20 a 50 de cada 100 manos",
        "salen entre 20 y 50 de cada 100 manos",
    ]


@pytest.mark.parametrize(
    ("changes", "lang", "said"),
    [
        ({"tile_set": "double_nine", "hand_size": 10}, "en", "with the double-nine set and 10 tiles each"),
        ({"tile_set": "double_nine", "hand_size": 10}, "es", "con el doble nueve y 10 fichas cada uno"),
        (
            {"first_opener": "draw", "pass_bonus": 5},
            "es",
            "sorteando la primera salida y con 5 por cada pase",
        ),
    ],
)
def test_changes_that_all_start_alike_say_so_once(changes, lang, said):
    say = Language(lang)
    assert in_one_phrase(each_change(Rules(**changes), [*changes], say), say) == said


def test_a_chart_says_who_was_playing_and_what_a_change_of_winner_is_from():
    flips = simdom.sweep("standard", {"tie": ["none", "opener", "blocker"]}, "heavy", **QUICK)._data
    (chart,) = (own for own in page_of(flips, EN).charts if own.name == "flips")
    assert "compared with play with nobody winning a tied block" in chart.footer
    assert all(own.title.startswith("Between beginners") for own in page_of(made("ways"), EN).charts)


def test_a_tournament_names_no_winner_among_equals():
    told = page_of(simdom.tournament(["heavy", "heavy:mistakes=0.001", "random"], **QUICK)._data, EN).answer
    assert told[0].startswith("It is too close to call between beginners")


def test_digits_stop_where_the_widest_interval_does():
    column = [
        Interval(0.61234, 0.61204, 0.61264),
        Interval(0.25012, 0.24712, 0.25312),
        Interval(0.0001, 0.00005, 0.0002),
    ]
    assert estimate_cells(column, True, EN) == [
        ("61.2%", "61.2% to 61.3%"),
        ("25.0%", "24.7% to 25.3%"),
        ("<0.1%", "0.0% to 0.1%"),
    ]


def test_changes_of_winner_are_shown_only_where_they_are_the_rules_own():
    def shown(*variants, bots="heavy"):
        compared = simdom.compare(variants, bots, **QUICK)
        page = page_of(compared._data, EN)
        assert len(compared.flips()) == 2
        return "winner changes" in repr(compared), "flips" in [own.name for own in page.charts]

    assert shown("standard", Rules(tie="blocker")) == (True, True)
    assert shown("standard", Rules(tie="blocker"), bots="adept") == shown("standard", "fid") == (False, False)


def test_no_default_chart_ranks_the_leads_by_how_they_fare():
    run = simdom.simulate("fid", "heavy", **QUICK)
    titles = {own.name: own.title for own in page_of(run._data, EN).charts}
    assert titles["lead"] == "These tiles are led most often"
    assert "no advice" in run.plot("breakdown", by="lead").get_suptitle().replace("\n", " ")


def test_the_short_view_leads_with_what_moves_and_all_shows_the_rest(simdom_command):
    asked = ["--bots", "heavy", "--matches", 20_000, "--seed", 1]
    for command in (["run"], ["compare", "sudan", "sudan,target=101"]):
        short, whole = (simdom_command(*command, *asked, *more).out for more in ([], ["--all"]))
        assert all(words in whole and words not in short for words in ("the first pair", "outright"))
        assert len(short.splitlines()) < 30
    assert short.splitlines()[2].startswith("Between beginners, a match lasts")


def test_a_share_is_rounded_neither_to_nothing_nor_to_certainty():
    shares = (0, 1 / 200, 3 / 200, 199 / 200, 1)
    assert [figure(own, True, 0, Language()) for own in shares] == ["0", "<1", "2", ">99", "100"]
