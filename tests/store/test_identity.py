"""What a stored run may be extended with, now and as simdom grows."""

import dataclasses
import json
import shutil
from pathlib import Path

import pytest

import simdom
from simdom import Measure, SimdomError
from simdom.bots import ladder, lineup
from simdom.measures import built_in
from simdom.measures.built_in import DISTRIBUTIONS
from simdom.measures.selection import read_measures
from simdom.runs.execute.chunk import play_chunk
from simdom.runs.plan.job import Job, Variant

RELEASED = Path(__file__).parents[1] / "release" / "format-1" / "run"
BOTS = {
    "keyword default": "def play(view, rng, *, k=KNOB): return view.legal[k]",
    "list in a closure": "play = (lambda ks: lambda view, rng: view.legal[ks[0]])([KNOB])",
    "global": "K = KNOB\ndef play(view, rng): return view.legal[K]",
    "bound object": "class B:\n def m(s, v, r): return v.legal[s.k]\nb = B(); b.k = KNOB; play = b.m",
    "fast": "import simdom\nK = KNOB\nplay = simdom.fast_bot(lambda moves: moves.pips * K)",
}


def bot(source, knob):
    scope = {"__name__": "__main__"}
    exec(source.replace("KNOB", str(knob)), scope)
    return scope["play"]


def store(folder, bots="heavy", deals=2, **more):
    return simdom.simulate(bots=bots, deals=deals, seed=1, jobs=1, out=folder, **more)


@pytest.mark.parametrize("where", BOTS)
def test_a_changed_bot_is_refused_unless_it_is_vouched_for(tmp_path, where):
    store(tmp_path, bot(BOTS[where], 0))
    store(tmp_path, bot(BOTS[where], 0), 3)
    with pytest.raises(SimdomError, match=r"(?s)as its code was.*--same-bots"):
        store(tmp_path, bot(BOTS[where], -1), 4)
    with pytest.raises(SimdomError, match="as they were then"):
        simdom.load(tmp_path).replay(0, bots=bot(BOTS[where], -1))
    store(tmp_path, bot(BOTS[where], -1), 4, same_bots=True)
    store(tmp_path, bot(BOTS[where], -1), 5)
    assert simdom.load(tmp_path).summary().n["blocked"] == 5


def test_a_change_after_the_bot_was_made_is_seen(tmp_path):
    places = [0]
    mine = simdom.bot(lambda view, rng: view.legal[places[0]])
    store(tmp_path, mine)
    places[0] = -1
    with pytest.raises(SimdomError, match="as its code was"):
        store(tmp_path, mine, 3)


def test_a_bot_that_cannot_be_known_again_needs_a_word_on_every_command(tmp_path, simdom_command):
    (tmp_path / "b.py").write_text(
        "import os\nplay = lambda view, rng: view.legal[int(os.getenv('PLACE', 0))]"
    )
    mine = f"{tmp_path / 'b.py'}:play"
    (tmp_path / "s.toml").write_text(
        'question = "?"\ndeals = 2\nbots = "b.py:play"\n[[section]]\ncompare = "fid"'
    )
    commands = {
        "run": ["--bots", mine],
        "compare": ["fid", "standard", "--bots", mine],
        "sweep": ["--vary", "tie=none,opener", "--bots", mine],
        "tournament": [mine, "heavy"],
        "study": [tmp_path / "s.toml"],
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("simdom.questions.output.write_report", lambda *_: None)
        for name, words in commands.items():
            words = [name, *words, *["--deals", 2] * (name != "study"), "--jobs", 1, "--out", tmp_path / name]
            assert simdom_command(*words).code == 0
            assert "cannot tell whether" in simdom_command(*words).err
            assert simdom_command(*words, "--same-bots").code == 0


def test_a_word_does_not_cover_a_built_in_bot_or_a_rule(tmp_path):
    store(tmp_path)
    for changes in ({"bots": "random"}, {"bots": bot(BOTS["global"], 0)}, {"rules": "fid"}):
        with pytest.raises(SimdomError, match="cannot be mixed"):
            store(tmp_path, same_bots=True, **changes)


def test_a_bot_known_only_by_its_digest_extends_with_a_note(tmp_path, caplog):
    store(tmp_path, bot(BOTS["global"], 0))
    manifest = json.loads((tmp_path / "_manifest.json").read_text())
    for seat in manifest["variants"][0]["bots"]:
        del seat["fingerprint"]
    (tmp_path / "_manifest.json").write_text(json.dumps(manifest))
    with pytest.raises(SimdomError, match="as its code was"):
        store(tmp_path, lambda view, rng: view.legal[1], 3)
    for deals in (3, 4):
        store(tmp_path, bot(BOTS["global"], 0), deals)
    assert caplog.text.count("would have gone unseen") == 1


def test_retraining_one_bot_strands_only_the_runs_that_lean_on_it(tmp_path, monkeypatch):
    specs = {"heavy": "heavy", "tuned": "tuned", "rollout": "rollout:samples=2:mistakes=0.1"}
    for name, spec in specs.items():
        store(tmp_path / name, spec)
    monkeypatch.setattr(ladder.tuned, "RECIPE", dataclasses.replace(ladder.recipe("tuned"), revision=2))
    monkeypatch.setattr(lineup, "_built_in", lineup._built_in.__wrapped__)
    assert store(tmp_path / "heavy", deals=3).summary().n["blocked"] == 3
    for name in ("tuned", "rollout"):
        assert simdom.load(tmp_path / name).summary().n["blocked"] == 2
        with pytest.raises(SimdomError, match="at revision 1, not 2"):
            store(tmp_path / name, specs[name], 3, same_bots=True)


def test_a_run_that_lacks_a_field_at_its_default_is_the_same_run(tmp_path):
    store(tmp_path)
    manifest = json.loads((tmp_path / "_manifest.json").read_text())
    del manifest["variants"][0]["rules"]["milo_bonus"]
    (tmp_path / "_manifest.json").write_text(json.dumps(manifest))
    assert store(tmp_path, deals=9).to_dict() == store(None, deals=9).to_dict()


def test_an_older_run_extends_with_the_measures_that_it_began_with(tmp_path, monkeypatch):
    asked = {"rules": "dominican", "bots": "heavy,random", "seed": 1, "keep": "moves", "jobs": 1}
    shutil.copytree(RELEASED, tmp_path / "1")
    simdom.simulate(**asked, matches=12, out=tmp_path / "2")
    right = simdom.simulate(**asked, matches=30).to_dict()
    monkeypatch.setitem(built_in.METRICS, "new", built_in._declare("new", "capicua"))
    monkeypatch.setitem(built_in.BREAKDOWNS, "newer", built_in._declare("newer", "blocked by deal"))
    fresh = simdom.simulate(**asked, matches=30)
    assert fresh.summary().n["new"] == fresh.breakdown("newer").n.sum() == right["deals"]
    for folder in (tmp_path / "1", tmp_path / "2"):
        assert simdom.simulate(**asked, matches=30, out=folder).to_dict() == right
        assert simdom.load(folder).to_dict() == right


@pytest.mark.parametrize("other", [None, {"b": "blocked"}, {"a": "blocked by deal"}])
def test_totals_with_different_columns_never_merge(other):
    variants = (Variant(simdom.Rules(), lineup.resolve_lineup("random")),)
    a, b = (
        play_chunk(Job(variants, 1, measures=read_measures(measures, False)), range(3)).totals
        for measures in ({"a": "blocked"}, other)
    )
    with pytest.raises(SimdomError, match="different columns"):
        a + b


def test_measures_are_stored_resumed_and_known_again(tmp_path):
    def measures(limit=4, by="lead", **more):
        return {"f": Measure("points", where=lambda deal: deal.opener_doubles < limit, by=by), **more}

    store(tmp_path, deals=100, measures=measures())
    right = store(None, deals=300, measures=measures())
    assert store(tmp_path, deals=300, measures=measures(by=" Lead")).to_dict() == right.to_dict()
    assert simdom.load(tmp_path).to_dict() == right.to_dict()
    refusals = {
        'the measure "f" as its code was': measures(limit=3),
        'the measure "f" as "points where': measures(by="turns"),
        r'the measures \["f"\], not \["f", "g"\]': measures(g="tied"),
        r'the measures \["f"\], not \[\]': None,
    }
    for said, changed in refusals.items():
        with pytest.raises(SimdomError, match=said):
            store(tmp_path, deals=400, measures=changed)
    store(tmp_path, deals=400, measures=measures(limit=3), same_bots=True)


def test_a_distribution_that_is_added_strands_no_stored_run(tmp_path, monkeypatch):
    asked = {"bots": "heavy", "seed": 1, "jobs": 1}
    with monkeypatch.context() as before_it_was_added:
        before_it_was_added.delitem(DISTRIBUTIONS, "margin")
        simdom.simulate(matches=20, out=tmp_path, **asked)
    assert simdom.load(tmp_path).distribution("deals_per_match")["count"].sum() == 20
    extended = simdom.simulate(matches=50, out=tmp_path, **asked)
    assert extended.summary().equals(simdom.simulate(matches=50, **asked).summary())
    assert [*simdom.load(tmp_path).to_dict()["distributions"]] == ["deals_per_match", "points_per_deal"]
