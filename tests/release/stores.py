"""The calls that made the stored results, and that extend them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import simdom
from tests.release.pins import FIRST, SECOND
from tests.release.samples import MEASURES, club_bots, house_code


class Store(NamedTuple):
    """It was played to each of `sizes` in turn, which leaves a part for each."""

    call: Callable
    sizes: list[dict]
    larger: dict

    def play(self, size, out=None, seed=7):
        return self.call(**size, out=out, seed=seed, jobs=1)


def _growing(call, unit, *sizes):
    *stored, larger = ({unit: size} for size in sizes)
    return Store(call, stored, larger)


def _with_functions(**options):
    club = club_bots()
    bots = [club["whimsical"], simdom.bot(club["lightest"], wants_open=club["is_heavy"], mistakes=0.1)]
    return simdom.simulate(simdom.Rules(cede="any_deal"), bots, **options)


_run = partial(simdom.simulate, "quinientos", "tuned,suit:mistakes=0.1", keep="moves")
_deals = partial(simdom.simulate, "fid", "expert:samples=4:aim=deal,rollout:samples=4:aim=deal")
_precise = partial(simdom.simulate, "milo")
_from_file = partial(simdom.simulate, "club.toml", "club.py:whimsical,club.py:lightest:lead=double")
_comparison = partial(
    simdom.compare,
    ["mexico", simdom.Rules.preset("mexico").replace(tie="blocker")],
    lineups=["heavy", "suit,random"],
    keep="matches",
)
_sweep = partial(
    simdom.sweep,
    "fid",
    {"tie": ["none", "blocker"], "target": [50, 100]},
    metrics=["blocked"],
    matters={"blocked": "1%"},
)
_tournament = partial(simdom.tournament, ["random", "heavy", "tuned"], "sudan")

_FIRST_STORES = {
    "run": _growing(_run, "matches", 2, 5, 9),
    "single-deals": _growing(_deals, "deals", 12, 20),
    "precision": _growing(_precise, "precision", "4%", "2%"),
    "bot-file": _growing(_from_file, "matches", 6, 10),
    "bot-function": _growing(_with_functions, "matches", 6, 10),
    "comparison": _growing(_comparison, "matches", 20, 35),
    "sweep": _growing(_sweep, "matches", 10, 20, 35),
    "tournament": _growing(_tournament, "matches", 30, 50),
    "study": _growing(simdom.study, "path", "study.toml", "study-larger.toml"),
}


def _with_fingerprints(**options):
    house = house_code()
    bots = [simdom.fast_bot(house["block_when_behind"], then="adept"), "club.py:lightest"]
    return simdom.simulate("mexico", bots, measures={"pace": simdom.Measure(house["pace"])}, **options)


_measured = partial(simdom.simulate, "cuba", "adept", measures=MEASURES, keep="moves")
_chain = partial(simdom.simulate, "fid", "adept,tuned", method="chain", measures=MEASURES)
_chain_sweep = partial(
    simdom.sweep,
    "dominican",
    {"target": [100, 200], "capicua_bonus": [0, 30]},
    "adept",
    method="chain",
    metrics=["deals_per_match"],
)
_auto = partial(simdom.compare, ["mexico", "colombia"], "tuned", method="auto", metrics=["blocked"])
_auto_played = partial(simdom.tournament, ["heavy", "adept"], "six-love", method="auto")

_SECOND_STORES = {
    "measures": _growing(_measured, "matches", 3, 5),
    "fingerprints": _growing(_with_fingerprints, "matches", 6, 10),
    "chain": _growing(_chain, "deals", 1000, 2000, 3000),
    "chain-sweep": _growing(_chain_sweep, "deals", 2000, 4000),
    "auto": _growing(_auto, "precision", "2%", "0.5%"),
    "auto-played": _growing(_auto_played, "matches", 10, 20),
    "study": _growing(simdom.study, "path", "chain-study.toml", "chain-study-larger.toml"),
}
STORES = {FIRST: _FIRST_STORES, SECOND: _SECOND_STORES}
