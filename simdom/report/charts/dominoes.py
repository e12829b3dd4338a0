"""Rows of tiles, drawn as dominoes."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from simdom.report.charts.canvas import Chart
from simdom.report.charts.colours import COLOURS, MUTED, ON_LIGHT
from simdom.report.charts.lettering import wrap
from simdom.tiles import SUIT_COUNT

if TYPE_CHECKING:
    from matplotlib.axes import Axes

PER_ROW = 7
_PITCH, _ROW, _MARGIN, _INCHES = 2.15, 1.75, 2.6, 0.32
_WIDTH = 6.0
_CORNERS, _SIDES = [(-1, -1), (1, 1), (-1, 1), (1, -1)], [(0, -1), (0, 1), (-1, 0), (1, 0)]
_SPOTS = [[*(_CORNERS + _SIDES)[: pips - pips % 2], *[(0, 0)] * (pips % 2)] for pips in range(SUIT_COUNT)]


class PlacedTile(NamedTuple):
    left: int
    right: int
    team: int | None = None  # None for a tile that is asleep
    caption: str = ""
    marked: bool = False


Row: TypeAlias = tuple[str, Sequence[PlacedTile]]  # with its label


def in_rows(label: str, tiles: Sequence[PlacedTile], per_row: int) -> list[Row]:
    return [("…" if at else label, tiles[at : at + per_row]) for at in range(0, len(tiles), per_row)]


def dominoes(name: str, title: str, footer: str, rows: Sequence[Row]) -> Chart:
    """The tiles are drawn smaller if a row has more than `PER_ROW`."""
    width = max(PER_ROW, *(len(tiles) for _, tiles in rows)) * _PITCH
    scale = PER_ROW * _PITCH / width

    def draw(ax: "Axes") -> None:
        for place, (label, tiles) in enumerate(rows):
            ax.text(
                -0.25, place * _ROW + 0.5, wrap(label, 9, 2), ha="right", va="center", size=9, weight="bold"
            )
            for column, tile in enumerate(tiles):
                draw_tile(ax, tile, column * _PITCH, place * _ROW)
        ax.set(xlim=(-_MARGIN / scale, width), ylim=(len(rows) * _ROW - 0.1, -0.1), aspect="equal")
        ax.set_axis_off()

    return Chart(name, title, footer, draw, len(rows) * _ROW * _INCHES * scale + 0.1, _WIDTH)


def draw_tile(ax: "Axes", tile: PlacedTile, x: float, y: float, size: float = 1) -> None:
    """`size` is the side of a half."""
    from matplotlib.collections import PatchCollection
    from matplotlib.patches import Circle, FancyBboxPatch
    from matplotlib.transforms import Affine2D

    placed: dict[str, Any] = {"transform": Affine2D().scale(size).translate(x, y) + ax.transData}
    colour, face = (MUTED, "#e4e4e4") if tile.team is None else (COLOURS[tile.team], "#fffdf7")
    face = "#ffe9a8" if tile.marked else face
    ax.add_patch(FancyBboxPatch((0.1, 0.1), 1.8, 0.8, "round,pad=0.1", fc=face, ec=colour, lw=1.4, **placed))
    ax.plot([x + size] * 2, [y + 0.12 * size, y + 0.88 * size], color=colour, linewidth=0.8)
    spots = [
        Circle((half + 0.5 + 0.27 * across, 0.5 + 0.27 * down), 0.09)
        for half, pips in enumerate((tile.left, tile.right))
        for across, down in _SPOTS[pips]
    ]
    ax.add_collection(PatchCollection(spots, facecolor=ON_LIGHT, linewidth=0, **placed), autolim=False)
    if tile.caption:
        ax.text(
            x + size, y + 1.1 * size, wrap(tile.caption, 11, 1), ha="center", va="top", size=7.5, color=MUTED
        )
