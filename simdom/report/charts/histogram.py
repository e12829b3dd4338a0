"""How often each value occurs: one histogram, or several on a common scale, one above another."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from simdom.report.charts.canvas import Chart, as_text
from simdom.report.charts.colours import COLOURS
from simdom.report.charts.lettering import wrap
from simdom.report.charts.scale import Scale
from simdom.stats.quantiles import least_covering

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Counts = Sequence[Sequence[int]]  # (value, count), in order
SHOWN = 0.995  # a long tail would squeeze the rest into a corner
_MOST_BARS = 70


def histogram(
    name: str,
    title: str,
    footer: str,
    counts: Mapping[str, Counts],
    scale: Scale,
    share: Callable[[float], str],
) -> Chart:
    last = max(least_covering(own, SHOWN) for own in counts.values())
    step = math.ceil((last + 1) / _MOST_BARS)
    bars = [_bars(own, step, last // step + 1) for own in counts.values()]
    labels = [wrap(label) for label in counts]
    row = max(0.17 * max(label.count("\n") + 1 for label in labels) + 0.1, min(0.9, 2.6 / len(labels)))

    def draw(ax: "Axes") -> None:
        edges = [step * bar - 0.5 for bar in range(len(bars[0]) + 1)]
        rise = 1.12 * max(map(max, bars))
        floors = [rise * place for place in reversed(range(len(bars)))]
        for floor, own in zip(floors, bars, strict=True):
            ax.stairs([floor + bar for bar in own], edges, baseline=floor, fill=True, color=COLOURS[0])
            ax.axhline(floor, color=COLOURS[0], linewidth=0.5)
        if len(bars) > 1:
            ax.set_yticks([floor + rise * 0.4 for floor in floors], labels)
        else:
            Scale("", share).apply(ax.yaxis)
        ax.tick_params(axis="y", length=0)
        ax.spines["left"].set_visible(False)
        ax.set(xlabel=scale.label, xlim=(edges[0], edges[-1]), ylim=(0, rise * len(bars)))
        scale.apply(ax.xaxis, ticks=min(5, max(last, 1)))
        as_text(ax)

    return Chart(name, title, footer, draw, (row * len(bars) if len(bars) > 1 else 2.2) + 0.6)


def _bars(counts: Counts, step: int, bars: int) -> list[float]:
    binned: Counter[int] = Counter()
    for value, count in counts:
        binned[value // step] += count
    return [binned[bar] / binned.total() for bar in range(bars)]
