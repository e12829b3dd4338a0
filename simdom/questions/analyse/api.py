"""What each move was worth, and what to play."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from msgspec.structs import asdict

from simdom.bots.search.options import PLAYERS
from simdom.deals.analyse.decisions import analyse_deal
from simdom.deals.analyse.one_hand import advise
from simdom.deals.referee.deal import Deal, as_deal
from simdom.deals.results.analysis import USUAL_PLAYER, AdviceResult, AnalysisResult, SampledResult
from simdom.errors import SimdomError, choose
from simdom.numbers import whole_number
from simdom.options import Number
from simdom.questions.result import Result, frame_of
from simdom.rules import NamedRules, RulesLike, resolve_rules
from simdom.runs.plan.request import read_seed
from simdom.version import ENGINE_VERSION, __version__

if TYPE_CHECKING:
    import pandas as pd

USUAL_SAMPLES, FEWEST_SAMPLES, MOST_SAMPLES = 20_000, 100, 2_000_000
MOST_DEALS = 200
_SAMPLED = [name + end for name in ("points", "share", "loss") for end in ("", "_low", "_high")]


class Analysis(Result):
    _data: AnalysisResult | AdviceResult

    def table(self) -> "pd.DataFrame":
        """A row for each legal move at each decision, for the mover's team.

        `exact` is the difference in points with open hands. `points`, `share` (of deals won) and `loss`
        (points behind the best) are from what the player could know, each with its interval.
        """
        if isinstance(self._data, AdviceResult):
            return frame_of([worth.to_dict() for worth in self._data.moves], ["move", *_SAMPLED])
        rows = [
            {"deal": deal.place, **row}
            for deal in self._data.deals
            for own in deal.decisions
            for row in own.flatten()
        ]
        return frame_of(rows, ["deal", "turn", "round", "seat", "move", "played", "exact", *_SAMPLED])


def analyse(
    deals: Deal | Sequence[Deal] | Mapping[str, Any],
    rules: RulesLike | NamedRules = "standard",
    *,
    samples: Number = None,
    seed: Number = None,
    player: str = USUAL_PLAYER,
) -> Analysis:
    """Value every legal move at each decision of a deal, or of several. `samples` is for each decision.

    `player` plays each sample out, in all four seats. `adept` is the one that plays to the rules.
    """
    listed = map(as_deal, deals if isinstance(deals, list | tuple) else [deals])
    return analyse_placed(dict(enumerate(listed, 1)), resolve_rules(rules), samples, seed, player)


def analyse_placed(
    deals: Mapping[int, Deal], named: NamedRules, samples: Number, seed: Number, player: str
) -> Analysis:
    if not 0 < len(deals) <= MOST_DEALS:
        raise SimdomError(
            f"From 1 to {MOST_DEALS} deals are analysed at a time, not {len(deals):,}. Use --deal N."
        )
    asked = _asked(named, samples, seed, player)
    found = [analyse_deal(place, deal, asked) for place, deal in deals.items()]
    return Analysis(AnalysisResult(**asdict(asked), deals=found))


def analyse_hand(
    hand: object,
    moves: object = None,
    rules: RulesLike | NamedRules = "standard",
    *,
    samples: Number = None,
    seed: Number = None,
    player: str = USUAL_PLAYER,
) -> Analysis:
    """What to lead or play from `hand`, as in `"6-6 6-2 ..."`, and whether to ask for a redeal.

    `moves` are all the turns so far, passes included, after which the hand is to play.
    """
    return Analysis(advise(hand, moves, _asked(resolve_rules(rules), samples, seed, player)))


def _asked(named: NamedRules, samples: Number, seed: Number, player: str) -> SampledResult:
    samples = USUAL_SAMPLES if samples is None else samples
    return SampledResult(
        name=named.name,
        rules=named.rules,
        effort=whole_number(samples, "samples", FEWEST_SAMPLES, MOST_SAMPLES),
        seed=read_seed(seed),
        player=choose(player, PLAYERS, "a player for the play-outs"),
        version=__version__,
        engine_version=ENGINE_VERSION,
    )
