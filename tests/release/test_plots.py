"""The kinds and options of `.plot()`."""

import pytest
from matplotlib.figure import Figure

from tests.release.samples import sample

PLOTS = [
    ("run", "estimates", {"metric": "blocked"}),
    ("run", "breakdown", {"by": "ending"}),
    ("run", "distribution", {"of": "margin"}),
    ("comparison", "differences", {"metric": "blocked"}),
    ("comparison", "estimates", {"metric": "blocked"}),
    ("comparison", "flips", {}),
    ("sweep", "lines", {"metric": "blocked"}),
    ("sweep", "heatmap", {"metric": "blocked", "bots": "partner"}),
    ("tournament", "matrix", {}),
    ("tournament", "estimates", {}),
    ("tournament", "cost", {}),
    ("equity", "heatmap", {"opens": "they"}),
    ("run with measures", "breakdown", {"by": "by doubles"}),
    ("comparison with measures", "differences", {"metric": "close"}),
]
# These results' kinds are the names of their reports' charts.
NAMED = {
    "study": ("1-opener_deal_share-difference", "1-seat", "2-shutout-lines", "3-estimates"),
    "analysis": ("deal1-hands", "deal1-line"),
    "advice": ("hand",),
    "replay": ("deal2-line",),
}
PLOTS += [(result, kind, {}) for result, kinds in NAMED.items() for kind in kinds]
# What is drawn when less is asked for.
DEFAULTS = [
    ("run", None, "estimates", {}),
    ("run", "breakdown", "breakdown", {"by": "most_doubles"}),
    ("run", "distribution", "distribution", {"of": "deals_per_match"}),
    ("comparison", None, "differences", {}),
    ("comparison of line-ups", None, "estimates", {}),
    ("sweep", None, "lines", {}),
    ("tournament", None, "matrix", {}),
    ("equity", None, "heatmap", {"opens": "we"}),
    ("study", None, "1-opener_deal_share", {}),
    ("analysis", None, "deal1-advantage", {}),
    ("advice", None, "moves", {}),
    ("solution", None, "moves", {}),
    ("replay", None, "deal1-hands", {}),
]


def drawn(result, kind, **options):
    """Enough of a chart to tell it from another."""
    ax = Figure().subplots()
    assert sample(result).plot(kind, ax=ax, **options) is ax.figure
    shapes = len(ax.lines) + len(ax.patches) + len(ax.collections) + len(ax.images)
    return shapes, ax.get_xlabel(), ax.get_ylabel(), [text.get_text() for text in ax.texts]


@pytest.mark.parametrize(("result", "kind", "options"), PLOTS, ids=str)
def test_a_chart_takes_the_options_that_it_took(result, kind, options):
    shapes, *_ = drawn(result, kind, **options)
    assert shapes > 0


@pytest.mark.parametrize(("result", "asked", "kind", "options"), DEFAULTS, ids=str)
def test_the_default_chart_is_the_one_that_it_was(result, asked, kind, options):
    assert drawn(result, asked) == drawn(result, kind, **options)


def test_a_chart_makes_its_own_figure():
    assert isinstance(sample("run").plot(lang="es"), Figure)
    assert isinstance(sample("card").plot(lang="es"), Figure)
