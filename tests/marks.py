import pytest


def slow(*values):
    """A case that only `bin/test -m slow` runs. Keep a quick one of the same code beside it."""
    return pytest.param(*values, marks=pytest.mark.slow)
