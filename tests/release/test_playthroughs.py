"""The tiles that a seed plays: stored runs are resumed and replayed on that promise."""

import hashlib
import json
from pathlib import Path

import pytest

import simdom
from tests.release.pins import FIRST, SECOND, by_release, pinned
from tests.release.samples import club_bots, house_code
from tests.release.test_rules import CHOICES, PRESETS, SECOND_CHOICES, SECOND_PRESETS

# Each preset and each bot at its default settings, as the first release's own tests recorded them.
AT_DEFAULTS = json.loads(Path(__file__).with_name("playthroughs.json").read_bytes())
ENGINE_VERSION = AT_DEFAULTS.pop("engine_version")

FAST = ("random", "heavy", "doubles", "suit", "blocker", "partner", "tuned")
COMMON_OPTIONS = (
    *(f"partner:lead={lead}" for lead in ("suit", "double", "heaviest", "lone", "random")),
    "heavy:support=always",
    "partner:support=never",
    "tuned:mistakes=0.3:lead=lone:support=always",
)
MIXED = ("tuned,random", "heavy,blocker,suit:mistakes=0.1,doubles", "club.py:whimsical,partner")
SEARCHERS = tuple(
    f"{bot}:aim={aim}"
    for bot in ("rollout:samples=8", "expert:samples=8", "omniscient")
    for aim in ("match", "deal", "points")
)
ASKING = "mexico cede=any_deal redeal=on_request redeal_doubles=4"
HOUSE_RULES = (
    ASKING,
    "fid cede=later_deals lead=double redeal_doubles=4",
    "fid pass_bonus=5 first_pass_bonus=20 round_pass_bonus=30 opening_pass_bonus=10",
    "standard streak=true target=60",
    "mexico block_winner=none after_no_winner=same",
    "quinientos chuchazo_ends=one_blank",
)
EACH_CHOICE = tuple(f"sudan {field}={value}" for field, values in CHOICES.items() for value in values[1:])

_FIRST_CASES = [
    *((rules, bots, 20) for rules in PRESETS for bots in ("random", "blocker,heavy", "tuned")),
    *(
        (rules, bots, 10)
        for rules in ("fid", "dominican", "jamaica")
        for bots in (*FAST, *COMMON_OPTIONS, *MIXED)
    ),
    *((rules, bots, 20) for rules in HOUSE_RULES for bots in (*FAST, "plain")),
    *((rules, "partner", 60) for rules in EACH_CHOICE),
    *((rules, bots, 1) for rules in ("sudan", "milo") for bots in SEARCHERS),
    *((ASKING, bots, 2) for bots in ("rollout:samples=8:mistakes=0.1,expert:samples=8", "omniscient,heavy")),
]

ADEPTS = ("adept:assumes=sudan-101", "adept:mistakes=0.1,adept", "adept:lead=double:support=never", "fast")
SECOND_HOUSE_RULES = (
    *(f"dominican {field}={value}" for field, values in SECOND_CHOICES.items() for value in values[1:]),
    "standard double_blank=25 block_bonus=20 double_bonus=10 dominao_bonus=15",
    "standard min_entry=30 max_deals=6",
    "fid pass_bonus=20 opening_pass_bonus=25 opening_pass=partner_plays pass_bonus_limit=true",
    "standard draw_if_losers_below=20 draw_if_losers_reach=90",
)
_SECOND_CASES = [
    *((rules, "adept", 10) for rules in (*PRESETS, *SECOND_PRESETS, *HOUSE_RULES, *SECOND_HOUSE_RULES)),
    *((rules, "partner", 20) for rules in SECOND_HOUSE_RULES),
    *((rules, bots, 10) for rules in SECOND_PRESETS for bots in ("random", "partner,heavy", "tuned")),
    *((rules, bots, 10) for rules in ("mexico", "cuba") for bots in ADEPTS),
    ("cuba", "expert:samples=8", 2),
    ("pernambuco", "rollout:samples=8:player=adept", 2),
]
CASES = {FIRST: _FIRST_CASES, SECOND: _SECOND_CASES}
# The sample whose tables have each release's columns.
_TABLES_OF = {FIRST: "run", SECOND: "run with measures"}


def label(case):
    return " | ".join(map(str, case))


def play(rules, bots, matches):
    preset, *settings = rules.split()
    rules = simdom.Rules.preset(preset).replace(**dict(setting.split("=") for setting in settings))
    if bots == "plain":
        club = club_bots()
        opinions = {"wants_open": club["has_a_double"], "wants_redeal": club["is_heavy"]}
        bots = [simdom.bot(club["whimsical"], mistakes=0.1, **opinions), club["lightest"]]
    elif bots == "fast":
        bots = simdom.fast_bot(house_code()["block_when_behind"], then="tuned", mistakes=0.1)
    return simdom.simulate(rules, bots, matches=matches, seed=1, keep="moves", jobs=1)


def digest(run, tables=("matches", "deals", "moves"), release=FIRST):
    """Of the columns that the release had."""
    columns = {
        table: pinned("frames", release)[f"{_TABLES_OF[release]}: {table}"]["columns"] for table in tables
    }
    text = "".join(run.read(table, columns[table]).to_csv(lineterminator="\n") for table in tables)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def observe(release):
    return {label(case): digest(play(*case), release=release) for case in CASES[release]}


def test_the_engine_version_is_the_one_that_stored_runs_need(simdom_command):
    assert simdom_command("--version", "--json").json["engine_version"] == ENGINE_VERSION


@pytest.mark.parametrize("case", AT_DEFAULTS)
def test_a_seed_plays_what_it_did_at_the_defaults(case):
    run = play(*case.split(), matches=1 if "expert" in case else 10)
    assert digest(run, ("deals", "moves")) == AT_DEFAULTS[case]


@pytest.mark.parametrize(("release", "case"), by_release(CASES), ids=str)
def test_a_seed_plays_what_it_did(release, case):
    assert digest(play(*case), release=release) == pinned("playthroughs", release)[label(case)]
