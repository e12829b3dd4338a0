"""What the public attributes hold, and how tiles, moves and deals behave as values."""

import pickle

import pytest

import simdom
from simdom import Deal, Move, Tile
from tests.release.pins import FIRST, RELEASES, SECOND, assert_holds, by_release, pinned
from tests.release.samples import RESULTS, sample

_FIRST_ATTRIBUTES = {
    "run": ("name", "bots", "seed", "rules"),
    "comparison": ("seed",),
    "tournament": ("seed",),
    "solution": ("value", "seat", "values", "best_moves", "line"),
    "replay": ("scores",),
    "deal": ("hands", "opener", "moves", "number", "first_pass_paid", "names", "title"),
    "tile": ("low", "high", "pips", "number", "is_double"),
    "move": ("tile", "end"),
    "view": ("seat", "hand", "ends", "legal", "history", "counts", "scores", "rules"),
}
ATTRIBUTES = {
    FIRST: _FIRST_ATTRIBUTES,
    SECOND: {
        "card": ("seed",),
        "measure": ("value", "where", "by", "kind", "fair", "matters"),
        "run with measures": ("name", "bots", "seed", "rules"),
    },
}
KEYED = ("comparison", "comparison of line-ups", "sweep")


def attributes(release, kind):
    """As `repr` gives them, which tells a tuple from a list and a `Tile` from a pair."""
    return {name: repr(getattr(sample(kind), name)) for name in ATTRIBUTES[release][kind]}


def run_keys():
    return {kind: list(map(repr, sample(kind).runs)) for kind in KEYED}


def written():
    deal = sample("deal")
    return {"dict": deal.to_dict(), "text": deal.to_text(), "es": deal.to_text("es")} | {
        "replay": sample("replay").to_text()
    }


def observe(release):
    return {
        "attributes": {kind: attributes(release, kind) for kind in ATTRIBUTES[release]},
        "runs": run_keys(),
        "written": written(),
        "to_dict": {kind: sample(kind).to_dict() for kind in RESULTS[release]},
    }


@pytest.mark.parametrize(("release", "kind"), by_release(ATTRIBUTES))
def test_its_attributes_hold_what_they_held(release, kind):
    assert attributes(release, kind) == pinned("values", release)["attributes"][kind]


@pytest.mark.parametrize(("release", "kind"), by_release(RESULTS))
def test_to_dict_gives_what_it_gave(release, kind):
    assert_holds(sample(kind).to_dict(), pinned("values", release)["to_dict"][kind])


def test_a_comparisons_runs_have_the_keys_that_they_had():
    assert run_keys() == pinned("values")["runs"]


@pytest.mark.parametrize("release", RELEASES)
def test_deals_are_written_as_they_were_and_read_back(release, tmp_path):
    saved = pinned("values", release)["written"]
    assert_holds(written(), saved)
    assert Deal.from_dict(saved["dict"]) == sample("deal")
    (tmp_path / "match.txt").write_text(saved["replay"], "utf-8")
    assert simdom.read_deals(tmp_path / "match.txt") == list(sample("replay").deals)


def test_tiles_and_moves_are_tuples():
    move = Move(Tile(low=2, high=5), end=5)
    assert move == ((2, 5), 5)
    assert hash(move) == hash(((2, 5), 5))
    assert pickle.loads(pickle.dumps(move)).tile.pips == 7
    assert (repr(move), str(Move(Tile(6, 6), None))) == ("[2-5] on 5", "[6-6]")


def test_a_hands_bits_stand_for_the_same_tiles():
    tiles = [f"[{low}-{high}]" for high in range(7) for low in range(high + 1)]
    assert [simdom.spell_hand(1 << bit) for bit in range(28)] == tiles
    assert simdom.spell_hand(0b101) == "[0-0] [1-1]"


def test_a_decorated_bot_can_still_be_called():
    @simdom.bot(wants_open=bool)
    def first(view, rng):
        return view.legal[0]

    assert (first.name, first(sample("view"), None)) == ("first", sample("view").legal[0])
