"""What each release stored opens whole, and extends to what a fresh run gives."""

import json
import shutil
import sys
from pathlib import Path

import pandas as pd
import pytest

import simdom
from tests.release.pins import FIRST, FIXTURES, SECOND, assert_holds, by_release, pinned, released_part
from tests.release.stores import STORES
from tests.release.test_playthroughs import digest


def copied(name, release=FIRST):
    return Path(shutil.copytree(FIXTURES[release] / "stored" / name, name))


def skip_unless_its_bots_are_known_here(folder):
    made_by = json.loads((folder / "_manifest.json").read_bytes())["libraries"]["python"]
    if folder.name in ("bot-function", "fingerprints") and not made_by.startswith(
        "{}.{}.".format(*sys.version_info)
    ):
        pytest.skip(f"A function is known by its bytecode, which is that of Python {made_by}.")


@pytest.mark.parametrize(("release", "name"), by_release(STORES))
def test_it_opens_with_the_results_that_it_had(release, name):
    assert_holds(simdom.load(copied(name, release)).to_dict(), pinned(f"results/{name}", release))


@pytest.mark.parametrize(("release", "name"), by_release(STORES))
def test_the_same_call_resumes_it_with_the_stored_seed(release, name):
    store, folder = STORES[release][name], copied(name, release)
    skip_unless_its_bots_are_known_here(folder)
    # A study's file has a seed of its own, which would be used instead.
    again = store.play(store.sizes[-1], folder, **{} if name == "study" else {"seed": None})
    assert_holds(again.to_dict(), pinned(f"results/{name}", release))


@pytest.mark.parametrize(("release", "name"), by_release(STORES))
def test_it_extends_to_what_a_fresh_run_gives_and_opens_again(release, name):
    store, folder, saved = STORES[release][name], copied(name, release), pinned("extended", release)[name]
    skip_unless_its_bots_are_known_here(folder)
    parts = {path: path.read_bytes() for path in folder.rglob("part-*")}
    extended, fresh = store.play(store.larger, folder), store.play(store.larger)
    assert_holds(fresh.to_dict(), saved)
    for result in (extended, simdom.load(folder)):
        assert released_part(result.to_dict(), saved) == released_part(fresh.to_dict(), saved)
    assert [path for path in parts if path.read_bytes() != parts[path]] == [], "played again, not extended"


def test_one_stopped_by_precision_extends_to_a_size():
    store, saved = STORES[FIRST]["precision"], pinned("results/precision")
    size = {"matches": saved["matches"] + 100}
    extended, fresh = store.play(size, copied("precision")), store.play(size)
    assert saved["stopped"] == "precision"
    assert released_part(extended.to_dict(), saved) == released_part(fresh.to_dict(), saved)


def test_the_command_line_extends_one_that_has_its_report_beside_it(simdom_command):
    options = ("--rules", "sudan", "--matches", 50, "--jobs", 1, "--out", copied("tournament"), "--json")
    finished = simdom_command("tournament", "random", "heavy", "tuned", *options)
    assert_holds(finished.json, pinned("extended")["tournament"])
    assert_holds(json.loads(Path("tournament/results.json").read_bytes()), pinned("extended")["tournament"])


def test_kept_tables_open_and_extend_whole():
    store, folder = STORES[FIRST]["run"], copied("run")
    assert digest(simdom.load(folder)) == digest(store.play(store.sizes[-1]))
    store.play(store.larger, folder)
    extended, fresh = simdom.load(folder), store.play(store.larger)
    assert digest(extended) == digest(fresh)
    assert extended.replay(4).deals == fresh.replay(4).deals
    assert extended.replay(8).deals == fresh.replay(8).deals


def test_kept_tables_of_double_nine_open_and_extend_whole():
    store, folder = STORES[SECOND]["measures"], copied("measures", SECOND)
    store.play(store.larger, folder)
    extended, fresh = simdom.load(folder), store.play(store.larger)
    assert digest(extended, release=SECOND) == digest(fresh, release=SECOND)
    assert extended.replay(1).deals == fresh.replay(1).deals


@pytest.mark.parametrize(("release", "name"), [(FIRST, "run"), (SECOND, "measures")])
@pytest.mark.parametrize("table", ["matches", "deals", "moves"])
def test_old_and_new_parts_read_as_one_parquet_dataset(table, release, name):
    store, folder = STORES[release][name], copied(name, release)
    before = pd.read_parquet(folder / table)
    extended = store.play(store.larger, folder)
    after = pd.read_parquet(folder / table)[list(before)]
    assert len(after) == len(extended.read(table)) > len(before)
    pd.testing.assert_frame_equal(after.head(len(before)), before, check_categorical=False)


def test_a_comparisons_kept_tables_extend_whole():
    store, folder = STORES[FIRST]["comparison"], copied("comparison")
    store.play(store.larger, folder)
    extended, fresh = (
        {key: digest(run, ["matches"]) for key, run in result.runs.items()}
        for result in (simdom.load(folder), store.play(store.larger))
    )
    assert extended == fresh


@pytest.mark.parametrize("name", ["single-deals", "bot-file"])
def test_a_match_is_played_again_where_no_moves_were_kept(name):
    store = STORES[FIRST][name]
    bots = store.call.args[1] if name == "bot-file" else None
    again = simdom.load(copied(name)).replay(3, bots=bots)
    assert again.deals == store.play(store.sizes[-1] | {"keep": "moves"}).replay(3).deals


def test_other_settings_are_still_refused():
    with pytest.raises(simdom.SimdomError):
        simdom.simulate("fid", precision="2%", jobs=1, out=copied("precision"))
    with Path("club.py").open("a") as file:
        file.write("lightest = whimsical\n")
    with pytest.raises(simdom.SimdomError):
        STORES[FIRST]["bot-file"].play({"matches": 10}, copied("bot-file"))


@pytest.mark.parametrize("change", [{"measures": None}, {"method": "play"}], ids=str)
def test_other_measures_or_another_method_are_still_refused(change):
    with pytest.raises(simdom.SimdomError):
        STORES[SECOND]["chain"].play({"deals": 3000} | change, copied("chain", SECOND))
