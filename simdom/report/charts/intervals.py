"""Estimates or differences, a row for each, with their intervals."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from simdom.report.charts.canvas import Chart, as_text, style_of
from simdom.report.charts.colours import BAND, GREYS, INK, MUTED
from simdom.report.charts.lettering import wrap
from simdom.report.charts.scale import Point, Scale

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_LINE, _DOT = 0.17, 0.175  # inches for a line of a label, and for one series in a row


def interval_chart(
    name: str, title: str, footer: str, points: Sequence[Point], scale: Scale, in_order: bool = False
) -> Chart:
    """The rows are sorted by the last series, unless they are `in_order` already."""
    series = list(dict.fromkeys(point.series for point in points))
    last = {point.place: point.value for point in sorted(points, key=lambda own: series.index(own.series))}
    places = list(dict.fromkeys(point.place for point in points))
    rows = {
        place: wrap(place) for place in (places if in_order else sorted(places, key=lambda own: -last[own]))
    }
    heights = [max(_LINE * (label.count("\n") + 1), _DOT * len(series)) + 0.1 for label in rows.values()]
    middles, bottom = (
        {row: sum(heights[:i]) + heights[i] / 2 for i, row in enumerate(rows)},
        sum(heights) + 0.03,
    )
    keys = [wrap(label, 46, 2) for label in series] if len(series) > 1 else []
    # Room above the first row, where the key and the line's label cannot cover a point or meet the title.
    above = sum(0.05 + _LINE * (key.count("\n") + 1) for key in keys) + 0.24 * bool(scale.reference_label)

    def draw(ax: "Axes") -> None:
        ax.set_ylim(bottom, -above - 0.03)
        if scale.reference is not None:
            _draw_reference(ax, scale, scale.reference, bottom)
        handles: list[Any] = []
        for index, label in enumerate(series):
            style, shift = style_of(index, len(series)), (index - (len(series) - 1) / 2) * _DOT
            handles += ax.plot([], [], linestyle="", markersize=6, **style)
            for point in (point for point in points if point.series == label):
                is_grey = not keys and not point.marked and len(points) > 1
                _draw_point(
                    ax, point, middles[point.place] + shift, style | {"color": GREYS[0]} if is_grey else style
                )
        if keys:
            spacing = {"borderpad": 0, "handletextpad": 0, "labelspacing": 0.4, "borderaxespad": 0}
            ax.legend(
                handles, keys, loc="upper right", bbox_to_anchor=(1.1, 1), fontsize=9.5, **spacing
            ).set_in_layout(False)
        for edge in range(1, len(rows) if keys else 0):
            ax.axhline(sum(heights[:edge]), color=BAND, linewidth=0.6, zorder=0)
        ax.set_yticks(list(middles.values()), list(rows.values()))
        ax.tick_params(axis="y", length=0)
        ax.spines["left"].set_visible(False)
        ax.margins(x=0.1)
        ax.set_xlabel(wrap(scale.label, 30))
        scale.apply(ax.xaxis, ticks=3)
        ax.xaxis.grid(not above)
        ax.yaxis.grid(not keys)
        as_text(ax)

    label_lines = wrap(scale.label, 30).count("\n") + 1
    return Chart(name, title, footer, draw, bottom + above + _LINE * label_lines + 0.55)


def _draw_point(ax: "Axes", point: Point, place: float, style: dict[str, Any]) -> None:
    ax.plot([point.low, point.high], [place, place], color=style["color"], linewidth=2, solid_capstyle="butt")
    ax.plot([point.value], [place], markersize=6, **style)
    is_grey = style["color"] in GREYS
    ink: dict[str, Any] = {
        "color": MUTED if is_grey else style["color"],
        "weight": "normal" if is_grey else "bold",
    }
    ax.annotate(
        point.text, (1, place), (5, 0), ("axes fraction", "data"), "offset points", va="center", **ink
    )


def _draw_reference(ax: "Axes", scale: Scale, at: float, bottom: float) -> None:
    ax.plot([at, at], [0, bottom], color=INK, linewidth=0.9)
    if scale.reference_label:
        ax.annotate(scale.reference_label, (at, 0), (0, 3), "data", "offset points", ha="center", size=9.5)
    if scale.band:
        ax.fill_betweenx([0, bottom], at - scale.band, at + scale.band, color=BAND, linewidth=0, zorder=0)
