import errno
import json
import os
import random
import shutil
from functools import cache, reduce
from operator import getitem
from pathlib import Path

import duckdb
import pandas as pd
import pytest

import simdom
from simdom import SimdomError
from simdom.runs.execute import schedule, task
from simdom.runs.store.files import locked

ASKED = {"rules": "mexico", "bots": "heavy,random", "matches": 300, "seed": 5, "keep": "moves", "jobs": 1}
TABLES = ("matches", "deals", "moves")


@pytest.fixture(autouse=True)
def small_parts(monkeypatch):
    monkeypatch.setattr(schedule.Pace, "size", 70)


@pytest.fixture
def played(monkeypatch):
    """The numbers of the matches that are really played."""
    numbers, play = [], task.play_chunk
    monkeypatch.setattr(
        task, "play_chunk", lambda job, matches: numbers.extend(matches) or play(job, matches)
    )
    return numbers


def simulate(**changes):
    return simdom.simulate(**ASKED | changes)


@cache
def unstored():
    return simulate()


def assert_same_table(found, right):
    # On whole tables, this takes longer than playing them.
    pd.testing.assert_frame_equal(found.head(), right.head())
    assert found.equals(right)


def assert_whole(folder):
    right, loaded = unstored(), simdom.load(folder)
    assert loaded.to_dict() == right.to_dict()
    for table in TABLES:
        assert_same_table(loaded.read(table), right.read(table))
        assert_same_table(pd.read_parquet(folder / table), right.read(table))


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.name != "_lock"}


def test_a_stored_run_opens_in_simdom_pandas_and_duckdb(tmp_path):
    run = simulate(out=tmp_path)
    assert_whole(tmp_path)
    query = f"select count(*), count(tile), sum((tile = '[6-6]')::int) from '{tmp_path}/moves/*.parquet'"
    assert duckdb.sql(query).fetchall()[0] == (
        len(run.moves),
        run.moves.tile.count(),
        (run.moves.tile == "[6-6]").sum(),
    )


def test_a_table_can_be_read_by_columns_or_by_parts(tmp_path):
    run = simulate(out=tmp_path)
    parts = list(run.parts("deals", ["lead", "winner"]))
    assert len(parts) > 3
    pd.testing.assert_frame_equal(pd.concat(parts, ignore_index=True), run.deals[["lead", "winner"]])
    assert run.read("deals", run.deals.columns[:2]).equals(run.deals[["match", "deal"]])
    with pytest.raises(SimdomError, match='Did you mean "winner"'):
        run.read("deals", ["winer"])


def test_a_larger_sample_extends_and_a_smaller_loses_nothing(tmp_path, played):
    simulate(out=tmp_path, matches=100)
    simulate(out=tmp_path, seed=None)
    assert played == list(range(300))
    smaller = simulate(out=tmp_path, matches=150)
    assert smaller.to_dict() == simulate(matches=150).to_dict()
    assert smaller.moves.equals(simulate(matches=150).moves)
    assert_whole(tmp_path)


def test_stopping_for_precision_is_the_same_after_an_earlier_run(tmp_path):
    simulate(out=tmp_path, matches=500, keep="matches")
    asked = {"precision": "2%", "matches": 10**5, "keep": "matches"}
    assert (
        simulate(out=tmp_path, **asked).to_dict()
        == simulate(**asked).to_dict()
        == simdom.load(tmp_path).to_dict()
    )


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"rules": "colombia"}, "the rule tie=opener, not tie=blocker"),
        ({"bots": "heavy"}, 'the bots "heavy,random,heavy,random", not "heavy,heavy'),
        ({"seed": 6}, "seed 5, not 6"),
        ({"keep": "deals"}, "keep moves, not deals"),
        ({"matches": None, "deals": 300}, "unit matches, not deals"),
    ],
)
def test_other_settings_are_refused_by_name(tmp_path, changes, said):
    simulate(out=tmp_path)
    before = snapshot(tmp_path)
    with pytest.raises(SimdomError, match=said):
        simulate(out=tmp_path, **changes)
    assert snapshot(tmp_path) == before


def rewrite(folder, **changes):
    manifest = folder / "_manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | changes))


def test_another_engine_or_a_newer_format_is_refused(tmp_path):
    simulate(out=tmp_path)
    rewrite(tmp_path, engine_version=0)
    with pytest.raises(SimdomError, match="engine version 0, not"):
        simulate(out=tmp_path)
    rewrite(tmp_path, format_version=3)
    with pytest.raises(SimdomError, match="format 3, which is newer"):
        simdom.load(tmp_path)


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *{"variants": 3, "about": None, "seed": "x", "pairs": [1], "stored": None}.items(),
        *{"precision": "x", "stopped": "tired", "keep": "all", "flips": [[0, 5]], "metrics": ["fun"]}.items(),
    ],
)
def test_a_damaged_manifest_is_named_with_its_field(tmp_path, field, value):
    simulate(out=tmp_path, matches=5)
    rewrite(tmp_path, **{field: value})
    for use in (simdom.load, lambda folder: simulate(out=folder)):
        with pytest.raises(SimdomError, match=rf"_manifest\.json is damaged.* at `\$\.{field}"):
            use(tmp_path)


def places_in(value, place=()):
    yield place
    for key in (
        value if isinstance(value, dict) else range(min(len(value), 2)) if isinstance(value, list) else ()
    ):
        yield from places_in(value[key], (*place, key))


def test_any_value_in_a_manifest_gives_a_result_or_an_error(tmp_path):
    (tmp_path / "s.toml").write_text(
        'question = "?"\nmatches = 3\n[[section]]\nvary.tie = ["none", "opener"]\n'
        'measures.m = "points by lead"\nmatters.m = 1\nbreakdowns = "seat"\n'
        '[[section]]\ntournament = ["random", "heavy"]'
    )
    simdom.study(tmp_path / "s.toml", out=tmp_path / "out", seed=1, jobs=1)
    chance, refused = random.Random(1), 0
    for file in sorted((tmp_path / "out").rglob("_manifest.json")):
        sound = file.read_text()
        for *parents, key in (
            place for place in places_in(json.loads(sound)) if place and "rules" not in place[:-1]
        ):
            manifest = json.loads(sound)
            reduce(getitem, parents, manifest)[key] = chance.choice(
                [None, "x", -1, 7, 1e300, [], {}, ["x"], True]
            )
            file.write_text(json.dumps(manifest))
            try:
                repr(simdom.load(tmp_path / "out"))
            except SimdomError:
                refused += 1
        file.write_text(sound)
    assert refused > 100


@pytest.mark.parametrize("stored", [simdom.load, lambda folder: simulate(out=folder)], ids=["loaded", "made"])
def test_a_replaced_directory_does_not_lend_its_tables(tmp_path, stored):
    simulate(out=tmp_path / "run")
    simulate(out=tmp_path / "other", seed=6)
    run = stored(tmp_path / "run")
    shutil.copytree(tmp_path / "run", tmp_path / "copy")
    shutil.copytree(tmp_path / "other", tmp_path / "run", dirs_exist_ok=True)
    for use in (lambda: run.deals, lambda: next(run.parts("moves")), lambda: run.replay(0)):
        with pytest.raises(SimdomError, match="has changed since the run was opened"):
            use()
    shutil.copytree(tmp_path / "copy", tmp_path / "run", dirs_exist_ok=True)
    simulate(out=tmp_path / "run", matches=400)
    assert run.deals.equals(simulate().deals)


def flip_a_byte(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    path.write_bytes(data)


DAMAGE = {"cut": lambda path: os.truncate(path, 50), "altered": flip_a_byte, "missing": Path.unlink}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize(("table", "part"), [("deals", 1), ("_totals", 0), ("_totals", -1)])
def test_a_damaged_part_is_named_and_played_again_alone(tmp_path, played, caplog, damage, table, part):
    simulate(out=tmp_path)
    path = sorted((tmp_path / table).iterdir())[part]
    start, stop = map(int, path.name.partition(".")[0].split("-")[1:])
    DAMAGE[damage](path)
    with pytest.raises(SimdomError, match=f"{path.name}|matches {start} to {stop - 1} is missing"):
        simdom.load(tmp_path)
    played.clear()
    simulate(out=tmp_path)
    assert played == list(range(start, stop))
    assert "played again" in caplog.text
    assert_whole(tmp_path)


def test_a_part_from_another_run_is_not_counted(tmp_path):
    simulate(out=tmp_path / "a")
    simulate(out=tmp_path / "b", seed=6)
    for table in (*TABLES, "_totals"):
        shutil.copy(min((tmp_path / "b" / table).iterdir()), tmp_path / "a" / table)
    with pytest.raises(SimdomError, match="does not belong"):
        simdom.load(tmp_path / "a")


def test_an_edited_manifest_costs_no_part(tmp_path):
    simulate(out=tmp_path)
    rewrite(tmp_path, seed=6)
    before = snapshot(tmp_path)
    with pytest.raises(SimdomError, match="does not belong"):
        simulate(out=tmp_path, seed=None)
    assert snapshot(tmp_path) == before


def test_a_changed_study_is_refused_before_anything_is_touched(tmp_path):
    text = 'question = "?"\nmatches = 9\n[[section]]\ncompare = ["fid"]\n[[section]]\ncompare = ["mexico"]'
    (tmp_path / "s.toml").write_text(text)
    simdom.study(tmp_path / "s.toml", out=tmp_path / "out")
    before = snapshot(tmp_path / "out")
    (tmp_path / "s.toml").write_text(text.replace("mexico", "colombia").replace("9", "20").replace("?", "!"))
    with pytest.raises(SimdomError, match="tie=opener, not tie=blocker"):
        simdom.study(tmp_path / "s.toml", out=tmp_path / "out")
    assert snapshot(tmp_path / "out") == before


@pytest.mark.parametrize("writes", range(7, 12))
def test_a_full_disk_at_any_write_loses_nothing(tmp_path, monkeypatch, writes):
    left = iter(range(writes))

    def sync(_descriptor):
        if next(left, None) is None:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", sync)
        with pytest.raises(SimdomError, match="No space left on device"):
            simulate(out=tmp_path)
    so_far = simdom.load(tmp_path)
    assert so_far.deals.equals(simulate(matches=len(so_far.matches)).deals)
    simulate(out=tmp_path)
    assert_whole(tmp_path)


def test_a_second_process_is_turned_away(tmp_path, start):
    with locked(tmp_path):
        second = start("-m", "simdom", "run", "--matches", 10, "--out", tmp_path)
        assert "Another simdom process" in second.communicate()[1]
    assert second.returncode == 2


def test_comparisons_tournaments_and_studies_resume_and_load(tmp_path, played):
    (tmp_path / "s.toml").write_text(
        'question = "?"\nmatches = 90\n[[section]]\nvary.tie = ["none", "opener"]\nanswer = "ties"'
    )
    vary = {"deal_bonuses": [[], [5, 5]], "streak": [False, True]}
    calls = {
        "compare": lambda **own: simdom.compare(
            ["fid", "mexico"], lineups=["random", "heavy"], keep="deals", matches=90, **own
        ),
        "sweep": lambda **own: simdom.sweep(
            "standard", vary, "random", matters={"blocked": 0.1}, matches=90, **own
        ),
        "tournament": lambda **own: simdom.tournament("random,heavy,suit", matches=90, **own),
        "study": lambda **own: simdom.study(tmp_path / "s.toml", **own),
    }
    for name, call in calls.items():
        right = call(seed=3, jobs=1).to_dict()
        call(seed=3, jobs=1, out=tmp_path / name)
        played.clear()
        assert call(out=tmp_path / name).to_dict() == simdom.load(tmp_path / name).to_dict() == right
        assert not played
        with pytest.raises(SimdomError, match="seed 3, not 4"):
            call(seed=4, out=tmp_path / name)
    stored = simdom.load(tmp_path / "compare").runs["mexico", "heavy"]
    assert stored.deals.equals(simdom.simulate("mexico", "heavy", matches=90, seed=3, keep="deals").deals)
    with pytest.raises(SimdomError, match="kind comparison, not run"):
        simulate(out=tmp_path / "compare")


@pytest.mark.usefixtures("blank_charts")
def test_a_bot_file_is_run_only_when_the_user_names_it(tmp_path, simdom_command):
    bot, marker, out = tmp_path / "mine.py", tmp_path / "imported", tmp_path / "run"
    bot.write_text(f"open({str(marker)!r}, 'w').close()\ndef play(view, rng):\n    return view.legal[0]\n")
    simdom.simulate(bots=f"{bot}:play", matches=3, seed=1, out=out, jobs=1)
    marker.unlink()
    assert simdom.load(out).bots[0] == f"{bot}:play"
    assert simdom_command("report", out, "--compact").code == 0
    assert "only if you name it" in simdom_command("replay", out, "--match", 1).err
    assert not marker.exists()
    assert simdom_command("replay", out, "--match", 1, "--bots", f"{bot}:play").code == 0
    bot.write_text(bot.read_text().replace("[0]", "[-1]"))
    with pytest.raises(SimdomError, match="as its code was"):
        simdom.simulate(bots=f"{bot}:play", matches=5, out=out)


def test_two_lambdas_are_not_the_same_bot(tmp_path):
    simdom.simulate(bots=lambda view, rng: view.legal[0], matches=2, out=tmp_path)
    simdom.simulate(bots=lambda view, rng: view.legal[0], matches=3, out=tmp_path)
    with pytest.raises(SimdomError, match="as its code was"):
        simdom.simulate(bots=lambda view, rng: view.legal[-1], matches=4, out=tmp_path)


def test_a_smaller_sample_that_ran_out_does_not_say_so_of_the_stored_one(tmp_path):
    simulate(out=tmp_path)
    assert simulate(out=tmp_path, matches=100, precision="1%").to_dict()["stopped"] == "budget"
    assert simdom.load(tmp_path).to_dict()["stopped"] == "size"
