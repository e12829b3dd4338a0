import numba
import numpy as np
import pytest
from scipy import stats

import simdom
from simdom.compiled.families import family_of
from simdom.engine.lanes import LANES
from simdom.engine.randomness import below, threefry
from simdom.engine.shuffle import shuffle
from simdom.engine.table import Needs, Setting, Table
from simdom.tiles import DOUBLE_SIX_SET


def shuffles(count, seed=1, first_match=0, deal=1):
    """Four rows of hands."""
    parts = []
    for start in range(0, count, LANES):
        table = Table(Setting(simdom.Rules(), seed, first_match + start), Needs.NOTHING)
        table.size = min(LANES, count - start)
        table.board.slot[:LANES], table.board.deal[:] = np.arange(LANES), deal
        shuffle(table)
        parts.append(table.hands[:, : table.size].copy())
    return np.concatenate(parts, axis=1)


@pytest.fixture(scope="module")
def many():
    return shuffles(3_000_000)


@pytest.mark.parametrize(
    ("counter", "key", "expected"),
    [  # the known answers published with Random123
        ([0] * 4, [0] * 4, [0x9C6CA96A, 0xE17EAE66, 0xFC10ECD4, 0x5256A7D8]),
        ([0xFFFFFFFF] * 4, [0xFFFFFFFF] * 4, [0x2A881696, 0x57012287, 0xF6C7446E, 0xA16A6732]),
        (
            [0x243F6A88, 0x85A308D3, 0x13198A2E, 0x03707344],
            [0xA4093822, 0x299F31D0, 0x082EFA98, 0xEC4E6C89],
            [0x59CD1DBB, 0xB8879579, 0x86B5D00C, 0xAC8B6D84],
        ),
    ],
)
def test_threefry_gives_its_published_answers(counter, key, expected):
    compiled = family_of(None).own(threefry)
    words = numba.njit(lambda counter, key: compiled(counter, key))(tuple(counter), tuple(key))
    assert [word & 0xFFFFFFFF for word in words] == expected


def test_a_bounded_draw_is_the_exact_product():
    in_32_bits = family_of(DOUBLE_SIX_SET).own(below)
    compiled = numba.njit(lambda word, bound: in_32_bits(word, bound))
    words = [0, 1, 2**31 - 1, 2**31, 2**32 - 1, *np.random.default_rng(1).integers(2**32, size=200).tolist()]
    for word in words:
        for bound in (1, 2, 7, 28, 5040):
            draw, rest = compiled(word, bound)
            assert (draw, rest & 0xFFFFFFFF) == divmod(word * bound, 2**32)


def test_every_shuffle_deals_all_tiles_seven_each(many):
    assert (np.bitwise_count(many) == 7).all()
    assert (np.bitwise_or.reduce(many) == 2**28 - 1).all()


def test_no_shuffle_repeats_in_millions(many):
    """There are 4.7e14 deals, so 3 million hold a repeat once in a hundred seeds."""
    low_bit, high_bit = (many[1] | many[3]).astype(np.int64), (many[2] | many[3]).astype(np.int64)
    assert (np.diff(np.sort(high_bit << 28 | low_bit)) > 0).all()


def test_each_tile_goes_to_each_seat_alike(many):
    counts = np.array([[np.count_nonzero(hand & 1 << tile) for tile in range(28)] for hand in many])
    expected = many.shape[1] / 4
    statistic = ((counts - expected) ** 2 / expected).sum() * 27 / 28  # hands have a fixed size
    assert 0.001 < stats.chi2.sf(statistic, 3 * 27) < 0.999


def test_any_two_tiles_share_a_hand_as_often_as_they_should(many):
    n = 500_000
    holds = [(hand[:n, None] >> np.arange(28) & 1).astype(np.float32) for hand in many]
    together = sum(held.T @ held for held in holds)[np.triu_indices(28, 1)]
    chance = 6 / 27
    z = (together - n * chance) / np.sqrt(n * chance * (1 - chance))
    assert np.abs(z).max() < 4.5
    assert z.std() == pytest.approx(1, abs=0.15)


def test_all_possible_hands_are_equally_likely(many):
    seen = np.unique(many[2], return_counts=True)[1]
    counts = np.pad(seen, (0, 1_184_040 - len(seen)))  # 28 choose 7
    assert 0.001 < stats.chisquare(counts).pvalue < 0.999


def test_every_part_of_the_key_changes_the_shuffle():
    keys = [{}, {"seed": 2}, {"seed": 1 + 2**32}, {"deal": 2}, {"first_match": 2**30}, {"first_match": 2**32}]
    assert len({shuffles(1, **key).tobytes() for key in keys}) == len(keys)


def test_match_numbers_carry_past_a_word():
    assert (shuffles(8, first_match=2**30 - 4)[:, 4:] == shuffles(4, first_match=2**30)).all()
