"""Estimates or differences, a row for each, with their intervals."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from simdom.report.charts.canvas import INK, MUTED, Chart, as_text, style_of, wrap
from simdom.report.charts.scale import Point, Scale

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_LINE, _DOT = 0.17, 0.165  # inches for a line of a label, and for one series in a row
_BAND = "#d9dee4"


def interval_chart(name: str, title: str, footer: str, points: Sequence[Point], scale: Scale) -> Chart:
    rows = {point.place: wrap(point.place) for point in points}
    series = list(dict.fromkeys(point.series for point in points))
    heights = [max(_LINE * (label.count("\n") + 1), _DOT * len(series)) + 0.12 for label in rows.values()]
    middles = {row: sum(heights[:i]) + heights[i] / 2 for i, row in enumerate(rows)}
    keys = series if len(series) > 1 else []
    columns = 3 if max(map(len, keys), default=0) <= 9 else 1
    key_lines = -(-len(keys) // columns) + bool(scale.band and scale.band_label)

    def draw(ax: "Axes") -> None:
        # Room above the first row for the key, which then cannot cover a point or meet the title.
        top = -0.22 * key_lines - 0.1 * bool(key_lines)
        ax.set_ylim(sum(heights) + 0.03, top - 0.03)
        if scale.reference is not None:
            ax.plot([scale.reference] * 2, [0, sum(heights) + 0.03], color=MUTED, linewidth=1)
        handles: list[Any] = []
        for index, label in enumerate(series):
            own = [point for point in points if point.series == label]
            places = [middles[point.place] + (index - (len(series) - 1) / 2) * _DOT for point in own]
            style = style_of(index)
            ax.hlines(places, [p.low for p in own], [p.high for p in own], style["color"], linewidth=2)
            handles += ax.plot([p.value for p in own], places, linestyle="", markersize=5.5, **style)
            for point, place in zip(own, places, strict=True):
                _write_value(ax, point.text, place, style["color"] if keys else INK)
        if keys:
            key = [wrap(label, 34, 1) for label in keys]
            spacing = {"borderpad": 0, "handletextpad": 0, "columnspacing": 0.6, "labelspacing": 0.4}
            ax.legend(handles, key, loc="upper left", ncols=columns, fontsize=9, **spacing)
        if scale.band:
            _draw_band(ax, scale, sum(heights) + 0.03)
        for edge in range(1, len(rows) if keys else 0):
            ax.axhline(sum(heights[:edge]), color=_BAND, linewidth=0.6, zorder=0)
        ax.set_yticks(list(middles.values()), list(rows.values()))
        ax.tick_params(axis="y", length=0)
        ax.spines["left"].set_visible(False)
        ax.margins(x=0.06)
        ax.set_xlabel(wrap(scale.label, 40))
        scale.apply(ax.xaxis)
        as_text(ax)

    label_lines = wrap(scale.label, 40).count("\n") + 1
    return Chart(name, title, footer, draw, sum(heights) + 0.22 * key_lines + _LINE * label_lines + 0.55)


def _write_value(ax: "Axes", text: str, place: float, colour: str) -> None:
    where = ("axes fraction", "data")
    ax.annotate(text, (1, place), (5, 0), where, "offset points", va="center", size=9, color=colour)


def _draw_band(ax: "Axes", scale: Scale, bottom: float) -> None:
    middle = scale.reference or 0
    ax.fill_betweenx(
        [0, bottom], middle - scale.band, middle + scale.band, color=_BAND, linewidth=0, zorder=0
    )
    where = ("axes fraction", "data")
    ax.annotate(scale.band_label, (0, 0), (6, 3), where, "offset points", va="bottom", size=9, color=MUTED)
