import numpy as np
import pytest

from simdom.errors import SimdomError
from simdom.numbers import fraction, whole_number


@pytest.mark.parametrize(
    "typed",
    [
        10**6,
        1e6,
        np.int32(10**6),
        "1e6",
        "1E+06",
        " 1000000 ",
        "1,000,000",
        "1.000.000",
        "1_000_000",
        "1 000 000",
    ],
)
def test_a_million(typed):
    number = whole_number(typed, "matches", 1, 10**6)
    assert (number, type(number)) == (10**6, int)


def test_large_numbers_stay_exact():
    assert whole_number(str(2**64 - 1), "seed", 0, 2**64) == 2**64 - 1


@pytest.mark.parametrize(
    "typed", [0, 1001, 2.5, "1,5", "10,00", "", "ten", "nan", "inf", "1e999999999", True, None, [5]]
)
def test_what_is_not_a_whole_number_in_range(typed):
    with pytest.raises(SimdomError, match="matches must be a whole number from 1 to 1,000"):
        whole_number(typed, "matches", 1, 1000)


def test_a_dotted_thousand_is_not_guessed():
    with pytest.raises(SimdomError, match="write 5000"):
        whole_number("5.000", "matches", 1, 10**6)


@pytest.mark.parametrize("typed", [0.005, "0.005", "0,005", "5e-3", "0.5%", "0,5 %"])
def test_half_a_percent(typed):
    assert fraction(typed, "precision") == pytest.approx(0.005)


@pytest.mark.parametrize("typed", [-0.1, "101%", "%", "nan", "1e999", None, True])
def test_what_is_not_a_fraction_in_range(typed):
    with pytest.raises(SimdomError, match="precision must be a number from 0 to 1"):
        fraction(typed, "precision", high=1)
