from simdom.bots.base import Reads, Recipe
from simdom.bots.search.options import search_options
from simdom.bots.search.searcher import Expert

RECIPE = Recipe(
    "as rollout, with a larger network, and trusting the hands that best explain the choices seen",
    Expert,
    search_options(samples=2000, player="expert"),
    rung=90,
    reads=Reads.RULES | Reads.SCORE,
    leans_on=("tuned",),
)
