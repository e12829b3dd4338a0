from simdom.bots.base import Reads, Recipe
from simdom.bots.search.options import search_options
from simdom.bots.search.searcher import Searcher

RECIPE = Recipe(
    "samples hidden hands that fit every pass, and has tuned play each move out in them",
    Searcher,
    search_options(samples=200, player="tuned"),
    rung=80,
    reads=Reads.RULES | Reads.SCORE,
    leans_on=("tuned",),
)
