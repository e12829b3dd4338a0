"""The index, columns, dtypes and figures of every DataFrame."""

import json
from operator import attrgetter, methodcaller

import pandas as pd
import pytest

from tests.release.pins import FIRST, SECOND, assert_holds, by_release, pinned
from tests.release.samples import sample

BREAKDOWNS = (
    "seat", "lead", "opener_doubles", "double_six",
    "most_doubles", "most_doubles_dealt", "ending", "last_player",
)  # fmt: skip
DISTRIBUTIONS = ("deals_per_match", "points_per_deal", "margin")
COMPARISONS = ("comparison", "comparison of line-ups", "sweep")
TABLED = (*COMPARISONS, "tournament", "tournament of deals", "equity", "analysis", "advice")
_FIRST_FRAMES = {
    **{f"run: {table}": attrgetter(table) for table in ("matches", "deals", "moves")},
    **{f"run: breakdown {by}": methodcaller("breakdown", by) for by in BREAKDOWNS},
    **{f"run: distribution {of}": methodcaller("distribution", of) for of in DISTRIBUTIONS},
    **{f"{kind}: summary": methodcaller("summary") for kind in ("run", "run of deals")},
    **{f"{kind}: table": methodcaller("table") for kind in TABLED},
    **{f"{kind}: {name}": methodcaller(name) for kind in COMPARISONS for name in ("flips", "interactions")},
    "run: read": methodcaller("read", "deals", ["winner", "lead"]),
    "run: parts": lambda run: next(run.parts("moves", ["tile", "end"])),
    "run of deals: deals": attrgetter("deals"),
    "equity: check": methodcaller("check"),
}
_RUNS = ("run with measures", "run by the chain")
_COMPARISONS = ("comparison with measures", "sweep by the chain")
_TABLED = (*_COMPARISONS, "card", "card of matches", "tournament by the chain")
_SECOND_FRAMES = {
    **{f"run with measures: {table}": attrgetter(table) for table in ("matches", "deals", "moves")},
    **{f"{kind}: summary": methodcaller("summary") for kind in _RUNS},
    **{f"{kind}: table": methodcaller("table") for kind in _TABLED},
    **{
        f"{kind}: breakdown {by}": methodcaller("breakdown", by)
        for kind in (*_RUNS, *_COMPARISONS)
        for by in ("by doubles", "ending")
    },
    **{f"{kind}: distribution margin": methodcaller("distribution", "margin") for kind in _RUNS},
    "run with measures: breakdown pace": methodcaller("breakdown", "pace"),
    "run by the chain: distribution deals_per_match": methodcaller("distribution", "deals_per_match"),
    "comparison with measures: flips": methodcaller("flips"),
    "sweep by the chain: interactions": methodcaller("interactions"),
    "sweep by the chain: a run's summary": lambda sweep: [*sweep.runs.values()][-1].summary(),
}
FRAMES = {FIRST: _FIRST_FRAMES, SECOND: _SECOND_FRAMES}
# The kept tables are long, and the playthroughs pin their rows.
MOST_ROWS = 100


def dtype_of(column):
    if isinstance(column.dtype, pd.CategoricalDtype):
        return {"categories": list(column.dtype.categories), "ordered": column.dtype.ordered}
    # Which of these holds text depends on the version of pandas.
    return "text" if str(column.dtype) in ("object", "str") else str(column.dtype)


def described(release, case):
    frame = FRAMES[release][case](sample(case.partition(":")[0]))
    flat = frame.reset_index()
    rows = flat if "metric" in flat else flat.head(MOST_ROWS)
    return {
        "index": list(frame.index.names),
        "columns": list(frame.columns),
        "dtypes": {name: dtype_of(flat[name]) for name in flat},
        "attrs": frame.attrs,
        # A row's number moves when there are rows for a new metric.
        "rows": json.loads(
            rows.drop(columns="index", errors="ignore").to_json(orient="records", double_precision=15)
        ),
    }


def observe(release):
    return {case: described(release, case) for case in FRAMES[release]}


@pytest.mark.parametrize(("release", "case"), by_release(FRAMES))
def test_a_frame_has_what_it_had(release, case):
    assert_holds(described(release, case), pinned("frames", release)[case])
