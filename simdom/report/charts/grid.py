"""A heat map: a sweep's cells, or a tournament's matrix."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from simdom.report.charts.canvas import WIDTH, Chart, as_text
from simdom.report.charts.colours import ON_LIGHT
from simdom.report.charts.lettering import wrap
from simdom.report.charts.scale import Point, Scale

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_LETTER = 0.085  # inches


def heat_map(
    name: str,
    title: str,
    footer: str,
    points: Sequence[Point],
    scale: Scale,
    rows: tuple[str, Sequence[str]],
    columns: tuple[str, Sequence[str]],
) -> Chart:
    """`rows` and `columns` are each a heading and labels: the points' series and places."""
    down = [wrap(label, 18) for label in rows[1]]
    margin = _LETTER * max(len(line) for label in down for line in label.split("\n")) + 0.8
    letters = max(len(line) for point in points for line in point.text.split("\n"))
    cell = max(letters * _LETTER + 0.06, (WIDTH - margin) / len(columns[1]))
    longest_word = max(len(word) for label in columns[1] for word in ["", *label.split()])
    cell = max(cell, min(longest_word, 12) * _LETTER + 0.1)
    across = [wrap(label, max(int((cell - 0.09) / _LETTER), 1), 8) for label in columns[1]]

    def draw(ax: "Axes") -> None:
        import numpy as np

        values = np.full((len(down), len(across)), np.nan)
        for point in points:
            values[rows[1].index(point.series), columns[1].index(point.place)] = point.value
        low, high, colours = np.nanmin(values), np.nanmax(values), "Blues"
        # Noise must not look like a pattern, so the colours span at least three times the widest interval.
        noise = max(*(point.high - point.low for point in points), scale.band, 1e-9)
        if scale.reference is None:
            high = max(high, low + 3 * noise)
        else:
            reach = max(abs(low - scale.reference), abs(high - scale.reference), 3 * noise)
            low, high, colours = scale.reference - reach, scale.reference + reach, "RdBu"
        edges = np.arange(len(across) + 1) - 0.5, np.arange(len(down) + 1) - 0.5
        mesh = ax.pcolormesh(*edges, values, cmap=colours, vmin=low, vmax=high, edgecolors="white")
        for point in points:
            red, green, blue, _ = mesh.to_rgba(np.array([point.value]))[0]
            ink = ON_LIGHT if 0.3 * red + 0.6 * green + 0.1 * blue > 0.5 else "white"
            place = columns[1].index(point.place), rows[1].index(point.series)
            ax.text(*place, point.text, ha="center", va="center", size=9, color=ink, in_layout=False)
        ax.set_xticks(range(len(across)), across)
        ax.set_yticks(range(len(down)), down)
        ax.set(xlabel=wrap(columns[0], 30), ylabel=wrap(rows[0], 30), ylim=(len(down) - 0.5, -0.5))
        ax.tick_params(length=0)
        ax.spines[:].set_visible(False)
        as_text(ax)

    row, foot = (0.17 * max(label.count("\n") + 1 for label in labels) for labels in (down, across))
    height = max((row + 0.1) * len(down), 0.34 * len(down), 1.5) + 0.5 + foot
    return Chart(name, title, f"{scale.label}. {footer}", draw, height, margin + cell * len(across))
