"""Estimates along one axis, a line for each series, each labelled at its end."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from simdom.report.charts.canvas import Chart, as_text, style_of
from simdom.report.charts.colours import GREYS, MUTED
from simdom.report.charts.lettering import wrap
from simdom.report.charts.scale import Point, Scale

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_LINE = 0.17  # inches for a line of a label
_LETTERS_ACROSS = 26


def line_chart(
    name: str,
    title: str,
    footer: str,
    points: Sequence[Point],
    scale: Scale,
    across: str,
    places: Mapping[str, float],
    ticks: Mapping[str, float] | None = None,
) -> Chart:
    """`places` says where each point's place lies on the axis called `across`. They are its ticks too."""
    series = {point.series: wrap(point.series, 16, 4) for point in points}
    lines = max(label.count("\n") + 1 for label in series.values())
    marks = _spaced(ticks or places)
    slanted = _is_crowded(marks)
    plot_height = max(2.6, len(series) * (lines * _LINE + 0.04))

    def draw(ax: "Axes") -> None:
        ends = {}
        for index, label in enumerate(series):
            own = sorted((p for p in points if p.series == label), key=lambda p: places[p.place])
            xs, style = [places[p.place] for p in own], style_of(index, len(series))
            ax.vlines(xs, [p.low for p in own], [p.high for p in own], style["color"], linewidth=1.5)
            ax.plot(xs, [p.value for p in own], markersize=5, linewidth=1.5, **style)
            ends[label] = (xs[-1], own[-1].value, style["color"])
        if scale.reference is not None:
            ax.axhline(scale.reference, color=MUTED, linewidth=1, zorder=1)
            at = (0, scale.reference), (3, 2), ("axes fraction", "data"), "offset points"
            ax.annotate(scale.reference_label, *at, size=9, color=MUTED)
        slant: dict[str, Any] = {"rotation": 50, "ha": "right", "rotation_mode": "anchor"} if slanted else {}
        ax.set_xticks(list(marks.values()), [wrap(mark, 22, 1) for mark in marks], **slant)
        ax.set_xlabel(wrap(across, 28))
        ax.set_ylabel(wrap(scale.label, 32))
        ax.update_datalim([(place, 0) for place in marks.values()], updatey=False)
        ax.margins(0.08)
        scale.apply(ax.yaxis, ticks=5)
        as_text(ax)
        if len(series) > 1 or "" not in series:
            _label_ends(ax, ends, series, gap=(lines * _LINE + 0.02) / plot_height)

    below = 0.065 * min(max(map(len, marks)), 22) if slanted else 0
    return Chart(name, title, footer, draw, plot_height + below + 0.8)


def _spaced(ticks: Mapping[str, float]) -> dict[str, float]:
    """Without the ticks that would crowd the one before."""
    least, last, kept = (max(ticks.values()) - min(ticks.values())) / 12, -math.inf, {}
    for label, place in sorted(ticks.items(), key=lambda tick: tick[1]):
        if place - last >= least:
            kept[label], last = place, place
    return kept


def _is_crowded(marks: Mapping[str, float]) -> bool:
    """Whether the labels, set level, would run together anywhere."""
    letter = (max(marks.values()) - min(marks.values())) / _LETTERS_ACROSS
    return max(map(len, marks)) * len(marks) > _LETTERS_ACROSS or any(
        marks[b] - marks[a] < letter * ((len(a) + len(b)) / 2 + 1) for a, b in pairwise(marks)
    )


def _label_ends(
    ax: "Axes", ends: Mapping[str, tuple[float, float, str]], labels: Mapping[str, str], gap: float
) -> None:
    """Each label as near its line's end as `gap`, a share of the height, allows."""
    bottom, top = ax.get_ylim()
    order = sorted(ends, key=lambda series: ends[series][1])
    heights: list[float] = []
    for series in order:
        heights.append(max((ends[series][1] - bottom) / (top - bottom), heights[-1] + gap if heights else 0))
    for above, (series, height) in enumerate(zip(order[::-1], heights[::-1], strict=True)):
        x, y, colour = ends[series]
        place = (1.03, min(height, 1 - gap * (above + 0.5)))
        leader = {"arrowstyle": "-", "color": colour, "linewidth": 0.6, "linestyle": ":", "relpos": (0, 0.5)}
        ax.annotate(
            labels[series],
            (x, y),
            place,
            "data",
            "axes fraction",
            leader,
            va="center",
            size=9,
            color=MUTED if colour in GREYS else colour,
        )
