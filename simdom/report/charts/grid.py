"""A heat map: a sweep's cells, or a tournament's matrix."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from simdom.report.charts.canvas import INK, WIDTH, Chart, as_text, wrap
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
    down, across = [wrap(label, 22, 2) for label in rows[1]], [wrap(label, 24, 1) for label in columns[1]]
    margin = _LETTER * max(len(line) for label in down for line in label.split("\n")) + 0.8
    letters = max(len(line) for point in points for line in point.text.split("\n"))
    cell = max(letters * _LETTER + 0.06, (WIDTH - margin) / len(across))
    slanted = max(map(len, across)) * _LETTER > cell - 0.05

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
            ink = INK if 0.3 * red + 0.6 * green + 0.1 * blue > 0.5 else "white"
            place = columns[1].index(point.place), rows[1].index(point.series)
            ax.text(*place, point.text, ha="center", va="center", size=9, color=ink, in_layout=False)
        slant: dict[str, Any] = {"rotation": 50, "ha": "right", "rotation_mode": "anchor"} if slanted else {}
        ax.set_xticks(range(len(across)), across, **slant)
        ax.set_yticks(range(len(down)), down)
        ax.set(xlabel=columns[0], ylabel=rows[0], ylim=(len(down) - 0.5, -0.5))
        ax.tick_params(length=0)
        ax.spines[:].set_visible(False)
        as_text(ax)

    height = max(0.44 * len(down), 1.5) + 0.6 + (0.07 * max(map(len, across)) if slanted else 0)
    return Chart(name, title, f"{scale.label}. {footer}", draw, height, margin + cell * len(across))
