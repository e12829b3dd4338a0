"""When a sample is precise enough. Only an interval's width is looked at, never where it lies."""

import math

FIRST_LOOK = 400
_MARGIN = 1.1  # aiming a little past the need usually saves another look
_MOST_GROWTH = 25


def next_look(units: int, half_width: float, wanted: float) -> int | None:
    """The sample size at which to look again, or `None` if `units` are enough."""
    if half_width <= wanted:
        return None
    growth = _MOST_GROWTH if math.isnan(half_width) else _MARGIN * min(half_width / wanted, 1e3) ** 2
    return math.ceil(units * min(growth, _MOST_GROWTH))
