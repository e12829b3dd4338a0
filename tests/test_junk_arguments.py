"""Junk where an option goes is an error that says so, and is never taken for a yes."""

from functools import cache

import numpy as np
import pandas as pd
import pytest

import simdom
from simdom.numbers import truth

SMALL = {"matches": 4, "seed": 1, "jobs": 1}
JUNK = ["no", 3, float("nan"), pd.NA, pd.Index(["a", "b"])]


@cache
def run():
    return simdom.simulate(bots="random", **SMALL)


@cache
def sweep():
    return simdom.sweep("standard", {"tie": ["none", "opener"], "target": [50, 100]}, "random", **SMALL)


@pytest.mark.parametrize("junk", JUNK, ids=lambda junk: type(junk).__name__)
def test_a_flag_is_true_or_false(junk, tmp_path):
    calls = [
        ("progress", lambda: simdom.simulate(progress=junk, **SMALL)),
        ("progress", lambda: simdom.compare(["fid", "mexico"], progress=junk, **SMALL)),
        ("progress", lambda: simdom.tournament(["random", "heavy"], progress=junk, **SMALL)),
        ("progress", lambda: simdom.study(tmp_path, progress=junk)),
        ("timed", lambda: simdom.tournament(["random", "heavy"], timed=junk, **SMALL)),
        ("quick", lambda: simdom.study(tmp_path, quick=junk)),
        ("verify", lambda: simdom.load(tmp_path, verify=junk)),
        ("compact", lambda: run().report(tmp_path, compact=junk)),
    ]
    for name, call in calls:
        with pytest.raises(simdom.SimdomError, match=f"{name} must be True or False"):
            call()


def test_a_flag_may_be_a_number_or_numpys():
    flags = [truth(flag, "quick") for flag in (None, 0, np.False_, 1, np.True_)]
    assert flags == [False, False, False, True, True]


@pytest.mark.parametrize("junk", JUNK, ids=lambda junk: type(junk).__name__)
def test_a_charts_option_is_one_of_its_choices(junk):
    with pytest.raises(simdom.SimdomError, match="is not a distribution"):
        run().plot("distribution", of=junk)
    with pytest.raises(simdom.SimdomError, match="is not a line-up"):
        sweep().plot("heatmap", bots=junk)


def test_a_reports_path_has_no_null():
    with pytest.raises(simdom.SimdomError, match="needs the path of a directory"):
        run().report("a\0")
