from simdom.bots import preferences as advice
from simdom.bots.base import Recipe
from simdom.bots.common_options import LEADS
from simdom.bots.strategy import ClubStrategy
from simdom.engine.table import Needs

_ADVICE = [advice.close_when_lighter, advice.doubles, advice.opponents_passes]
_ADVICE += [advice.own_strong_suit, advice.keep_a_way_on, advice.heaviest]

RECIPE = Recipe(
    "plays to what opponents passed on, and closes the line when it expects to win the count",
    lambda: ClubStrategy(prefer=_ADVICE, lead=LEADS["suit"].lead, needs=Needs.RECORD),
    rung=50,
)
