"""Choosing the chain, being refused it, and what a run made with it can do."""

import html
import re
import shlex

import pytest

import simdom
from simdom import Rules, SimdomError
from simdom.runs.execute.task import Task

CHAIN = {"method": "chain", "deals": 2000, "seed": 5}


@simdom.fast_bot
def fast(moves):
    return moves.pips


REFUSED = {
    "a search bot": ({"bots": "expert"}, "score", "can look at the score"),
    "a fast bot": ({"bots": (fast, "random")}, "score", "can look at the score"),
    "a plain bot": ({"bots": lambda view, rng: view.legal[0]}, "score", "can look at the score"),
    "tables": ({"keep": "deals"}, "tables", "no deals table"),
    "the score": ({"measures": "blocked where opener_ahead > 0"}, "measure", "uses opener_ahead"),
    "the number": ({"measures": "blocked by deal"}, "measure", "uses deal"),
    "carried points": ({"rules": "kozel", "measures": "opener_net"}, "measure", "uses opener_net"),
    "a limit": ({"rules": Rules(pass_bonus=10, pass_bonus_limit=True)}, "rules", "pass_bonus_limit"),
    "long matches": ({"rules": Rules(target=100_000)}, "rules", "too long"),
    "a count": ({"matches": 500}, "count", "deals or as a precision"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_the_chain_is_refused_with_the_reason(case):
    asked, _, reason = REFUSED[case]
    with pytest.raises(SimdomError, match=reason):
        simdom.simulate(**asked, method="chain")


@pytest.mark.parametrize("case", ["a fast bot", "tables", "the score", "a limit", "a count"])
def test_auto_then_plays_and_says_so(case):
    asked, reason, _ = REFUSED[case]
    run = simdom.simulate(**asked, method="auto", precision="10%", seed=1)
    assert (run.to_dict()["method"], run.to_dict()["cautions"]) == ("play", [f"played_for_{reason}"])
    assert "Whole matches were played" in repr(run)
    assert run.summary().equals(simdom.simulate(**asked, precision="10%", seed=1).summary())


def test_auto_never_passes_first_deals_off_as_matches():
    with pytest.raises(SimdomError, match="Give a precision"):
        simdom.simulate(bots=fast, method="auto", deals=1000)


def test_auto_uses_the_chain_until_it_is_precise():
    run = simdom.simulate(method="auto", precision="0.5%", seed=1)
    result, share = run.to_dict(), run.summary().loc["opener_deal_share"]
    assert (result["method"], result["stopped"], result["matches"]) == ("chain", "precision", None)
    assert (share.high - share.low) / 2 <= 0.005
    assert share.n == result["deals"]


def test_matches_that_outlast_a_batch_are_never_passed_over(monkeypatch):
    streaks = Rules.preset("jamaica").replace(target=5)
    for rules in (streaks, Rules(min_entry=45)):
        assert simdom.simulate(rules, **CHAIN).to_dict()["cautions"] == ["chain"]
    monkeypatch.setattr("simdom.runs.plan.method.longest_match", lambda rules: 1)
    assert "deals_repeated" in simdom.simulate(streaks, **CHAIN).to_dict()["cautions"]
    with pytest.raises(SimdomError, match="matches run too long"):
        simdom.simulate(Rules(min_entry=45), **CHAIN)


def test_what_is_absent_says_so():
    compared = simdom.compare(["kozel", "standard"], **CHAIN)
    run = compared.runs["kozel"]
    for ask in (compared.flips, lambda: run.replay(0), lambda: run.deals):
        with pytest.raises(SimdomError, match="chain"):
            ask()
    with pytest.raises(SimdomError, match="chain has no distribution"):
        run.distribution("points_per_deal")


def test_a_size_is_rounded_up_aloud(caplog):
    assert simdom.simulate(method="chain", deals=450).to_dict()["deals"] == 600
    assert "450 becomes 600" in caplog.text


def test_the_figures_do_not_depend_on_how_the_work_is_cut(monkeypatch):
    asked = {"measures": ["capicua by lead_is_double", "match_margin"], **CHAIN, "deals": 20_000}
    whole = simdom.compare(["standard", "fid"], **asked, jobs=1)
    monkeypatch.setattr(Task, "largest_chunk", 7)
    cut = simdom.compare(["standard", "fid"], **asked, jobs=2)
    assert cut.to_dict() == whole.to_dict()
    assert cut.runs["fid"].to_dict() == whole.runs["fid"].to_dict()


def test_what_a_seed_draws_is_pinned():
    """A change here is a change of engine: stored runs would go on with other batches."""
    found = [simdom.simulate(name, "heavy", **CHAIN).summary() for name in ("fid", "quinientos", "six-love")]
    assert [round(own.estimate["deals_per_match"], 6) for own in found] == [16.903906, 17.147895, 37.335612]


def test_a_stored_run_is_extended_and_never_mixed(tmp_path):
    asked = {"rules": "mexico", "vary": {"target": [50, 100]}, "out": tmp_path, **CHAIN}
    simdom.sweep(**asked)
    longer = simdom.sweep(**asked | {"deals": 5000}).to_dict()
    assert longer == simdom.sweep(**asked | {"deals": 5000, "out": None}).to_dict()
    assert longer == simdom.load(tmp_path).to_dict()
    assert (longer["count"], longer["deals_played"]) == (5000, 10_000)
    with pytest.raises(SimdomError, match="method chain, not play"):
        simdom.sweep(**asked | {"method": "play", "deals": None, "matches": 100})


def test_ctrl_c_gives_what_was_played(monkeypatch):
    play, played = Task.__call__, []

    def once(task, batches):
        if played:
            raise KeyboardInterrupt
        played.append(batches)
        return play(task, batches)

    with monkeypatch.context() as patch:
        patch.setattr(Task, "__call__", once)
        patch.setattr("simdom.runs.execute.schedule.Pace.size", 10)
        with pytest.raises(simdom.Interrupted) as stop:
            simdom.simulate(**CHAIN | {"deals": 1e6}, jobs=1)
    assert stop.value.result.summary().equals(simdom.simulate(**CHAIN).summary())


def test_dask_gives_the_same():
    distributed = pytest.importorskip("distributed")
    with distributed.Client(processes=False, n_workers=1, dashboard_address=None) as client:
        assert simdom.simulate(**CHAIN, client=client).to_dict() == simdom.simulate(**CHAIN).to_dict()


def test_a_tournament_agrees_with_one_that_is_played():
    bots = ["random", "partner"]
    chain = simdom.tournament(bots, **CHAIN | {"deals": 40_000}).table().iloc[0]
    played = simdom.tournament(bots, matches=20_000, seed=1).table().iloc[0]
    assert abs(chain.match_share - played.match_share) < chain.high - chain.low < 0.03
    assert 4000 < chain.n < 7000


def test_a_study_file_chooses_its_methods(tmp_path):
    (path := tmp_path / "study.toml").write_text(
        'question = "Q?"\nmethod = "auto"\nprecision = "5%"\n'
        "[[section]]\nvary = { target = [50, 100] }\n"
        '[[section]]\ncompare = ["standard", "mexico"]\nanswer = "flips"\n'
        '[[section]]\ntournament = ["random", "heavy"]\nmethod = "chain"\ndeals = 1000\n'
    )
    done = simdom.study(path, quick=True, seed=1, out=tmp_path / "out").to_dict()
    assert [section["result"]["method"] for section in done["sections"]] == ["chain", "play", "chain"]
    assert simdom.load(tmp_path / "out").to_dict() == done
    with pytest.raises(SimdomError, match=r"section 2.*flips"):
        simdom.study(path, method="chain")


@pytest.mark.parametrize(
    ("command", "lang", "said"),
    [
        ("run fid", "es", "método de la cadena"),
        ("sweep --vary target=50,100 --bots partner,random", "en", "The chain was used"),
        ("tournament random heavy", "en", "The chain was used"),
    ],
)
@pytest.mark.usefixtures("blank_charts")
def test_a_report_says_how_it_was_made_and_how_to_repeat_it(simdom_command, tmp_path, command, lang, said):
    words = [*command.split(), "--method", "auto", "--precision", "5%", "--lang", lang]
    first = simdom_command(*words, "--out", tmp_path, "--json").json
    page = (tmp_path / "README.md").read_text()
    assert said in page
    again = shlex.split(html.unescape(re.findall(r"^simdom (.*)$", page, re.MULTILINE)[-1]))
    assert simdom_command(*again, "--json").json == first | {"stopped": "size", "precision": None}


def only_when_rare(deal):
    """No hand of a function's trial has five doubles, so the trial never sees `deal` being read."""
    rare = deal.opener_doubles >= 5
    return rare & (deal.deal > 1) if rare.any() else rare


FOUND_IN_PLAY = {
    "a fact": ({"measures": {"m": only_when_rare}}, "measure", "uses deal"),
    "a large value": ({"measures": "opener_hand"}, "measure", "limit is 1,000,000"),
    "long matches": ({"rules": Rules(block_winner="none", min_entry=45, target=2000)}, "rules", "too long"),
}


@pytest.mark.parametrize("case", FOUND_IN_PLAY)
def test_what_shows_only_in_play_refuses_the_chain_and_auto_goes_on_by_playing(case, tmp_path):
    asked, reason, said = FOUND_IN_PLAY[case]
    asked = asked | {"bots": "random", "seed": 1, "jobs": 1}
    with pytest.raises(SimdomError, match=f"(?s){said}.*method play"):
        simdom.simulate(**asked, method="chain", precision="5%")
    for precision in ("5%", "4%"):
        found = simdom.simulate(**asked, method="auto", precision=precision, out=tmp_path, same_bots=True)
        assert found.summary().equals(simdom.simulate(**asked, precision=precision).summary())
        assert f"played_for_{reason}" in simdom.load(tmp_path).to_dict()["cautions"]


def test_a_card_goes_on_by_playing_too():
    card = simdom.card(FOUND_IN_PLAY["long matches"][0]["rules"], "random", precision="10%", seed=1, jobs=1)
    assert card.to_dict()["method"] == "play"
