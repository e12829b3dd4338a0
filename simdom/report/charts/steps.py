"""A value that changes in steps, above or below 0, with labels where it moved."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from simdom.report.charts.canvas import Chart
from simdom.report.charts.colours import COLOURS, INK, MUTED
from simdom.report.charts.lettering import wrap
from simdom.report.charts.scale import Scale

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def step_chart(
    name: str,
    title: str,
    footer: str,
    values: Sequence[float],
    scale: Scale,
    across: Scale,
    marks: Mapping[int, str],
) -> Chart:
    """`marks` label some of the values. They stand upright above the plot, where they cannot collide."""

    def draw(ax: "Axes") -> None:
        places = [place - 0.5 for place in range(len(values) + 1)]
        for colour, side in zip(COLOURS, (max, min), strict=False):
            ax.stairs([side(value, 0) for value in values], places, fill=True, color=colour, alpha=0.35)
        ax.stairs(values, places, baseline=None, color=INK, linewidth=1.5)
        ax.axhline(0, color=MUTED, linewidth=1)
        for place, text in marks.items():
            ax.axvline(place, color=MUTED, linewidth=0.6, linestyle=":")
            where = ("data", "axes fraction")
            ax.annotate(
                wrap(text, 22, 1),
                (place, 1),
                (0, 3),
                where,
                "offset points",
                ha="center",
                va="bottom",
                rotation=90,
                size=7.5,
            )
        reach = 1.12 * max(*map(abs, values), 5)
        ax.set(
            xlabel=across.label,
            ylabel=wrap(scale.label, 30),
            xlim=(places[0], places[-1]),
            ylim=(-reach, reach),
        )
        scale.apply(ax.yaxis, ticks=6)
        across.apply(ax.xaxis, ticks=min(8, len(values)))
        ax.xaxis.grid(False)

    return Chart(name, title, footer, draw, 3.0 + 0.06 * min(max(map(len, marks.values()), default=0), 22))
