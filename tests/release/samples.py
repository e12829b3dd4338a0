"""One small example of each thing that the library hands to a program."""

import runpy
from functools import cache

import simdom
from tests.release.pins import FIRST, INPUTS, SECOND

SMALL = {"matches": 40, "seed": 1, "jobs": 1}
HAND = "6-6 6-2 6-1 3-3 2-2 0-0 6-5"
CHAIN = {"method": "chain", "deals": 600, "seed": 1, "jobs": 1}
MEASURES = {
    "strong lead": "opener_share where lead_suit_held >= 4",
    "by doubles": "opener_share by opener_doubles",
    "close": "match_margin < 10",
}


def club_bots():
    return runpy.run_path(str(INPUTS / "club.py"))


def house_code():
    return runpy.run_path(str(INPUTS / "house.py"))


def _deal():
    return simdom.read_deals("example-out.txt")[0]


def _unfinished_deal():
    whole = _deal().to_dict()
    return simdom.Deal.from_dict(whole | {"moves": whole["moves"][:11]})


def _view():
    views = []

    def watcher(view, rng):
        views.append(view)
        return view.legal[0]

    simdom.simulate("mexico", watcher, matches=1, seed=1, jobs=1)
    return next(view for view in views if any(view.scores) and None in dict(view.history).values())


def _measured_run():
    pace = simdom.Measure(house_code()["pace"], by="blocked", kind="share", fair=0.25, matters="1%")
    return simdom.simulate("cuba", "adept", measures=MEASURES | {"pace": pace}, keep="moves", **SMALL)


_FIRST_RESULTS = {
    "run": lambda: simdom.simulate("dominican", "heavy,suit", keep="moves", **SMALL),
    "run of deals": lambda: simdom.simulate(deals=40, seed=1, jobs=1, keep="deals"),
    "comparison": lambda: simdom.compare({"A": "mexico", "B": "colombia"}, "heavy", **SMALL),
    "comparison of line-ups": lambda: simdom.compare(["fid"], lineups=["heavy", "suit,random"], **SMALL),
    "sweep": lambda: simdom.sweep(
        "standard", {"tie": ["none", "blocker"], "target": [50, 100]}, metrics=["blocked"], **SMALL
    ),
    "tournament": lambda: simdom.tournament(["random", "heavy", "suit"], timed=True, **SMALL),
    "tournament of deals": lambda: simdom.tournament("random,heavy", deals=40, seed=1, jobs=1),
    "study": lambda: simdom.study("study.toml", jobs=1),
    "equity": lambda: simdom.equity("milo", "heavy", matches=200, seed=1),
    "analysis": lambda: simdom.analyse(_deal(), samples=100, seed=1),
    "advice": lambda: simdom.analyse_hand(HAND, samples=100, seed=1),
    "solution": lambda: simdom.solve(_unfinished_deal()),
    "replay": lambda: sample("run").replay(3),
}
_SECOND_RESULTS = {
    "card": lambda: simdom.card({"Ours": "dominican", "Theirs": "mexico"}, deals=4000, seed=1, jobs=1),
    "card of matches": lambda: simdom.card("six-love", "heavy", **SMALL),
    "run with measures": _measured_run,
    "run by the chain": lambda: simdom.simulate("pernambuco", "adept,tuned", measures=MEASURES, **CHAIN),
    "comparison with measures": lambda: simdom.compare(
        ["fid", "dominican"], lineups=["tuned", "adept"], measures=MEASURES, **SMALL
    ),
    "sweep by the chain": lambda: simdom.sweep(
        "dominican", {"target": [100, 150], "round_pass_bonus": [0, 30]}, "adept", measures=MEASURES, **CHAIN
    ),
    "tournament by the chain": lambda: simdom.tournament(["heavy", "adept"], "kozel", **CHAIN),
}
_VALUES = {
    "deal": _deal,
    "rules": lambda: simdom.Rules.preset("quinientos"),
    "tile": lambda: simdom.Tile(2, 5),
    "move": lambda: simdom.Move(simdom.Tile(2, 5), 5),
    "view": _view,
}
_SECOND_VALUES = {"measure": lambda: simdom.Measure("opener_share", "blocked", "opener_doubles", fair=0.5)}
_MAKERS = _FIRST_RESULTS | _VALUES | _SECOND_RESULTS | _SECOND_VALUES
SAMPLES = {FIRST: (*_FIRST_RESULTS, *_VALUES), SECOND: tuple(_MAKERS)}
RESULTS = {FIRST: tuple(_FIRST_RESULTS), SECOND: (*_FIRST_RESULTS, *_SECOND_RESULTS)}


@cache
def sample(name):
    return _MAKERS[name]()
