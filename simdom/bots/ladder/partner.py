from simdom.bots import preferences as advice
from simdom.bots.base import Recipe
from simdom.bots.common_options import LEADS
from simdom.bots.strategy import ClubStrategy
from simdom.engine.table import Needs

_ADVICE = [advice.doubles, advice.own_strong_suit, advice.not_partners_passes]
_ADVICE += [advice.partners_suit, advice.keep_a_way_on, advice.heaviest]

RECIPE = Recipe(
    "as suit, and feeds the partner's suit and avoids what the partner passed on",
    lambda: ClubStrategy(prefer=_ADVICE, lead=LEADS["suit"].lead, needs=Needs.RECORD),
    rung=60,
)
