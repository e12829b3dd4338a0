import gc
import re
import shlex
import sys
from math import sqrt
from pathlib import Path

import numpy as np
import pytest

import simdom
from simdom import SimdomError, fast_bot
from simdom.bots import lineup
from simdom.bots.fast.move_arrays import ARRAYS
from simdom.bots.stored import Likeness, likeness, store_bot
from simdom.tiles import DOUBLE_SIX_SET, mask_of

BUSY = simdom.Rules.preset("dominican").replace(
    target=60, first_opener="draw", cede="any_deal", redeal_doubles=4, redeal="on_request"
)
IN_A_FILE = """
import simdom

@simdom.fast_bot
def heaviest(moves):
    return moves.pips

@simdom.fast_bot(then="heavy")
def fragile(moves):
    return (moves.pips + 1) / (moves.own_tiles > 2) * 0
"""


def heaviest(moves):
    return moves.pips


def moves_of(bots, matches=20):
    return simdom.simulate(BUSY, bots, matches=matches, seed=1, keep="moves", jobs=1).moves


def summary_of(bots, **more):
    return simdom.simulate(bots=bots, **{"matches": 300, "seed": 1, "jobs": 1} | more).summary()


def entry_for(view, move):
    """Every array's entry, from a plain bot's view and the rules of the game."""
    passed, showed, ends = [set() for _ in range(4)], [set() for _ in range(4)], []
    for seat, earlier in view.history:
        if earlier is None:
            passed[seat].update(ends)
        elif earlier.end is None:
            ends = list(earlier.tile)
            showed[seat].update(ends)
        else:
            ends[ends.index(earlier.end)] = earlier.tile.pips - earlier.end
            showed[seat].add(earlier.tile.pips - earlier.end)
    tile, is_lead = move.tile, move.end is None
    made, kept = tile if is_lead else (tile.pips - move.end, sum(ends) - move.end)
    rest = set(view.hand) - {tile}
    unseen = (
        set(DOUBLE_SIX_SET.tiles) - set(view.hand) - {earlier.tile for _, earlier in view.history if earlier}
    )
    entry = {
        **{name: getattr(tile, name) for name in ("low", "high", "pips", "is_double")},
        **{"tile": mask_of([tile]), "hand": mask_of(view.hand), "unseen": mask_of(unseen)},
        **{"is_lead": is_lead, "made": made, "kept": kept, "covered": -1 if is_lead else move.end},
        **{"score": view.scores[view.seat % 2], "their_score": view.scores[1 - view.seat % 2]},
        **{"seat": view.seat, "own_tiles": len(view.hand)},
        "closes": not any(made in other or kept in other for other in rest | unseen),
    }
    for end, pip in (("made", made), ("kept", kept)):
        entry[f"held_{end}"] = sum(pip in other for other in rest)
        entry[f"unseen_{end}"] = sum(pip in other for other in unseen)
        for later, player in enumerate(("next", "partner", "previous"), 1):
            seat = (view.seat + later) % 4
            entry[f"{player}_tiles"] = view.counts[seat]
            entry[f"{player}_passed_{end}"] = pip in passed[seat]
            entry[f"{player}_showed_{end}"] = pip in showed[seat]
    return entry


@pytest.fixture(scope="module")
def watched():
    """What a fast bot in seats 1 and 3 was shown, and what a plain bot was shown at the same decisions."""
    batches, views = [], []

    def first_legal(view, rng):
        views.append(view)
        return view.legal[0]

    moves_of(["heavy", fast_bot(lambda moves: batches.append(moves) or 0, then=first_legal)], 40)
    return batches, [entry_for(view, move) for view in views for move in view.legal]


def test_each_array_is_what_a_plain_bot_would_work_out(watched):
    batches, entries = watched
    columns = [np.concatenate([getattr(moves, name) for moves in batches]).tolist() for name in ARRAYS]
    assert set(entries[0]) == set(ARRAYS)
    assert set(zip(*columns, strict=True)) == {tuple(entry[name] for name in ARRAYS) for entry in entries}
    assert all(len(set(column)) > 1 for column in columns)
    assert {entry["seat"] for entry in entries} == {1, 3}
    assert {moves.rules for moves in batches} == {BUSY}


@pytest.mark.parametrize("name", ARRAYS)
def test_an_array_is_read_only_plainly_typed_and_in_the_manual(watched, name):
    (moves, *_), (entry, *_) = watched
    values = getattr(moves, name)
    assert (values.dtype, values.shape) == (bool if type(entry[name]) is bool else np.int64, (len(moves),))
    assert not values.flags.writeable
    assert f"`{name}`" in (Path(__file__).parents[2] / "docs" / "bots.md").read_text("utf-8")


def test_nothing_leads_from_the_moves_to_the_table_and_no_array_is_made_unasked():
    batches = []
    moves_of(fast_bot(lambda moves: batches.append(moves) or moves.pips, then="partner"), 2)
    waiting = [value for name, value in vars(batches[0]).items() if name != "rules"]
    assert set(vars(batches[0])) & set(ARRAYS) == {"pips"}
    while waiting:
        thing = waiting.pop()
        if isinstance(thing, np.ndarray):
            assert thing.size < 100  # a table's rows have thousands of lanes
            waiting += [thing.base] if isinstance(thing.base, np.ndarray) else []
        elif not isinstance(thing, type):
            assert isinstance(thing, tuple)
            waiting += gc.get_referents(thing)


def test_scoring_pips_gives_the_figures_of_heavy():
    """They come from 10 million deals of an independent program, and are rounded."""
    summary = simdom.simulate("standard", fast_bot(heaviest), deals=1_000_000, seed=3, jobs=1).summary()
    figures = (("opener_deal_win", 0.5806, 5e-5), ("blocked", 0.2749, 5e-5), ("points_per_deal", 12.52, 5e-3))
    for metric, theirs, rounding in figures:
        ours = summary.loc[metric]
        assert abs(ours.estimate - theirs) < 3.5 * ours.se * sqrt(1 + 1 / 10) + rounding


@pytest.mark.parametrize(
    "then",
    [
        "random",
        "tuned",
        "partner:mistakes=0.3:lead=lone:support=never",
        "rollout:samples=4:aim=deal",
        simdom.bot(lambda view, rng: view.legal[rng.integers(2)], wants_open=lambda view: view.seat < 2),
        fast_bot(heaviest, then="suit", mistakes=0.2),
    ],
    ids=str,
)
def test_scoring_all_moves_alike_leaves_the_play_to_then(then):
    alike = fast_bot(lambda moves: np.zeros(len(moves)), then=then)
    assert moves_of([alike, "doubles"]).equals(moves_of([then, "doubles"]))


@pytest.mark.parametrize(
    ("function", "same"),
    [
        (lambda moves: 7, "random"),
        (lambda moves: np.full(len(moves), -np.inf), "random"),
        (
            lambda moves: np.where(moves.is_double, np.inf, moves.pips),
            fast_bot(lambda m: m.is_double * 99 + m.pips * ~m.is_double),
        ),
        (lambda moves: moves.pips + 2**62, "heavy"),
        (lambda moves: moves.pips.astype(np.uint8), "heavy"),
        (lambda moves: moves.pips.astype(np.float32) - 99, "heavy"),
        (lambda moves: moves.pips.tolist(), "heavy"),
        (fast_bot(heaviest), "heavy"),
    ],
)
def test_any_kind_of_number_is_a_score(function, same):
    assert moves_of(fast_bot(function)).equals(moves_of(same))


def test_then_chooses_only_among_the_best():
    doubles_first = fast_bot(then="heavy")(lambda moves: moves.is_double)
    assert summary_of(doubles_first).equals(summary_of("doubles"))


def test_it_takes_the_common_options():
    bot = fast_bot(heaviest, mistakes=0.2, lead="lone", support="always")
    assert moves_of(bot).equals(moves_of("heavy:mistakes=0.2:lead=lone:support=always"))


def test_its_mistakes_are_among_all_moves_and_independent_of_those_of_then():
    """Half the leads are any of 7 tiles. Of the rest, half are either of the 2 best, and half the first."""

    def two_lowest(moves):
        return np.bitwise_count(moves.hand & (moves.tile - 1)) < 2

    bot = fast_bot(two_lowest, then=fast_bot(lambda moves: -moves.tile, mistakes=0.5), mistakes=0.5)
    deals = simdom.simulate("fid", bot, deals=8000, seed=1, keep="deals", jobs=1).deals
    hands = deals[["hand0", "hand1", "hand2", "hand3"]].to_numpy()[deals.index, deals.opener]
    ranks = np.bitwise_count(hands & ((1 << deals.lead.cat.codes.to_numpy(np.int64)) - 1))
    chances = np.array([1 / 4 + 1 / 8, 1 / 8, 0, 0, 0, 0, 0]) + 1 / 14
    assert (abs(np.bincount(ranks) / 8000 - chances) < 4 * np.sqrt(chances * (1 - chances) / 8000)).all()


@pytest.mark.parametrize(
    ("function", "fault"),
    [
        (lambda moves: moves.pips[1:], r"returned an array of shape \(\d,\) for \d moves"),
        (lambda moves: moves.pips[:, None], r"returned an array of shape \(\d, 1\)"),
        (lambda moves: moves.pips.max(), "returned one NumPy number"),
        (lambda moves: None, 'returned "None"'),
        (lambda moves: [moves.pips, 1], "Return a number for each move"),
        (lambda moves: moves.pips * 1j, "Return a number for each move"),
        (lambda moves: moves.pips.astype(str), "Return a number for each move"),
        (lambda moves: np.where(moves.closes, np.nan, 0), "scored a move as NaN"),
        (lambda moves: {}["missing"], r"raised KeyError: 'missing' \(.*test_fast.py line \d+"),
        (lambda moves: sys.exit(0), r"called sys.exit\(0\)"),
        (lambda moves: moves.held_mad, r'test_fast.py line.*Did you mean "held_made"\?'),
        (lambda moves: moves.Pips, r'Did you mean "pips"\?'),
        (lambda moves: moves.pips.sort(), "read-only"),
    ],
)
def test_a_fault_names_the_bot_the_position_and_the_replay(function, fault):
    parts = ['The bot "<lambda>"', fault, r"Position: match \d+, deal \d+, turn \d+: seat", "simdom replay"]
    with pytest.raises(SimdomError, match="(?s)" + ".*".join(parts)):
        summary_of(fast_bot(function))


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_the_replay_command_meets_the_same_fault(tmp_path, simdom_command):
    (tmp_path / "mine.py").write_text(IN_A_FILE)
    run = simdom_command("run", "--bots", f"heavy,{tmp_path / 'mine.py'}:fragile", "--seed", 1, "--jobs", 1)
    replay = simdom_command(*shlex.split(run.err.split("To replay it: simdom")[1]))
    position = re.search(r"Position: .* seat [13] holding \S+ \S+, ends \d and \d", run.err)[0]
    assert (run.code, replay.code, position in replay.err) == (2, 2, True)


def test_a_function_with_no_file_is_not_named_in_the_replay_command():
    def heavy(moves):
        raise ValueError

    with pytest.raises(SimdomError, match=r"save your bot in a file.* --bots .random,FILE\.py:FUNCTION.$"):
        simdom.simulate("standard", ["random", fast_bot(heavy)], matches=10, jobs=1)


@pytest.mark.parametrize(
    "function",
    [
        lambda moves: moves.pips > moves.pips.mean(),
        lambda moves: np.arange(len(moves)),
        lambda moves: moves.next_passed_made * np.cumsum(moves.pips),
        lambda moves, rng=np.random.default_rng(1): rng.random(len(moves)),  # noqa: B008
    ],
)
def test_a_score_that_depends_on_the_batch_is_refused(function):
    with pytest.raises(SimdomError, match=r'"<lambda>" gave a move one score in a batch and another alone'):
        summary_of(fast_bot(function))


@pytest.mark.parametrize(
    ("function", "more", "message"),
    [
        ("tuned", {}, "Give another bot as then="),
        (heaviest, {"then": "tunde"}, 'then: "tunde" is not a bot. Did you mean "tuned"'),
        (heaviest, {"then": 3}, 'then: "3" is not a bot'),
        (heaviest, {"mistake": 0.1}, 'Did you mean "mistakes"'),
    ],
)
def test_bad_arguments_are_refused(function, more, message):
    with pytest.raises(SimdomError, match=message):
        fast_bot(function, **more)


def test_a_bot_in_a_file_takes_options_and_its_run_is_extended(tmp_path):
    (tmp_path / "mine.py").write_text(IN_A_FILE)
    spec, out = f"{tmp_path / 'mine.py'}:heaviest:mistakes=0.1", tmp_path / "run"
    summary_of(spec, matches=100, out=out)
    assert summary_of(spec, out=out).equals(summary_of("heavy:mistakes=0.1"))
    with pytest.raises(SimdomError):
        summary_of(fast_bot(heaviest, then="tuned", mistakes=0.1), out=out)


def test_it_is_compared_and_replayed_like_any_bot():
    asked, fast = {"matches": 100, "seed": 1, "jobs": 1}, fast_bot(heaviest)
    tables = [simdom.compare(["fid", "mexico"], bots=bot, **asked).table() for bot in (fast, "heavy")]
    assert tables[0].select_dtypes("number").equals(tables[1].select_dtypes("number"))
    replays = [simdom.simulate("fid", bot, **asked).replay(7).to_text() for bot in (fast, "heavy")]
    assert replays[0] == replays[1]


def test_it_is_known_again_by_its_function_and_its_then(monkeypatch):
    def stored(function=heaviest, then="tuned"):
        return store_bot(fast_bot(function, then=then))

    def plain(index):
        return lambda view, rng: view.legal[index[0]]

    first = stored()
    assert likeness(first, stored(lambda moves: moves.pips)) == Likeness.SAME
    assert likeness(stored(then=plain([0])), stored(then=plain([0]))) == Likeness.SAME
    assert likeness(stored(then=plain([0])), stored(then=plain([1]))) == Likeness.CHANGED
    for other in (stored(lambda moves: moves.low), stored(then="suit"), stored(then="tuned:lead=lone")):
        assert likeness(first, other) == Likeness.CHANGED
    assert (first.sees_all_hands, stored(then="omniscient").sees_all_hands) == (False, True)
    monkeypatch.setattr(lineup.resolve_bot("tuned"), "revision", first.revision + 1)
    assert likeness(first, stored()) == Likeness.REVISED
