"""The values on a chart, and the axis that measures them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from matplotlib.axis import Axis


class Point(NamedTuple):
    """An estimate at one `place` (a row, or a position on a line) in one `series`."""

    place: str
    series: str
    value: float
    low: float
    high: float
    text: str = ""
    marked: bool = False  # drawn in colour


@dataclass(frozen=True)
class Scale:
    label: str
    tick: Callable[[float], str]
    reference: float | None = None  # where "fair" or "no difference" lies
    reference_label: str = ""
    band: float = 0  # what is negligible, on either side of the reference

    def apply(self, axis: "Axis", ticks: int = 4) -> None:
        from matplotlib.ticker import FuncFormatter, MaxNLocator

        axis.set_major_locator(MaxNLocator(ticks, steps=[1, 2, 5, 10]))
        axis.set_major_formatter(FuncFormatter(lambda value, _: self.tick(value)))
        axis.grid(True)
