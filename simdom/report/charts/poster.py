"""An image that stands alone in a chat: a title, blocks from the top down, and small print."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol

from simdom.report.charts.canvas import WIDTH, Chart, new_figure
from simdom.report.charts.colours import BLUE, INK, MUTED
from simdom.report.charts.dominoes import PlacedTile, draw_tile
from simdom.report.charts.lettering import drawable, fit

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

TALLEST, _FLATTEST = 1.5, 0.7  # times its width
MARGIN = 0.2
_LEADING = 1.22 / 72  # inches a line, for each point of type
_LONG_TITLE = 75  # letters


class Sheet:
    """Things to draw, in inches from the top left. Each is measured, so that none can overlap."""

    def __init__(self, width: float) -> None:
        self.width, self.right, self.height = width, width - MARGIN, 0.0
        self._texts: list[Callable[[Axes, float], object]] = []
        self._boxes: list[tuple[int, list[tuple[float, float]], str]] = []

    def text(self, text: str, x: float, y: float, size: float, **style: Any) -> None:
        style = {"va": "top", "color": INK, "linespacing": 1.22, **style}
        self._texts.append(lambda ax, scale: ax.text(x, y, drawable(text), size=size * scale, **style))

    def paragraph(self, text: str, x: float, y: float, right: float, size: float, **style: Any) -> float:
        """Returns where it ends."""
        if not text:
            return y
        lines = fit(text, right - x, size, style.get("weight", "normal"))
        self.text(lines, x, y, size, **style)
        return y + _LEADING * size * (lines.count("\n") + 1)

    def box(self, x: float, y: float, width: float, height: float, colour: str, layer: int = 1) -> None:
        self._boxes.append(
            (layer, [(x, y), (x + width, y), (x + width, y + height), (x, y + height)], colour)
        )

    def band(self, y: float, height: float, colour: str) -> None:
        """From margin to margin, behind the rest."""
        self.box(MARGIN, y, self.right - MARGIN, height, colour, 0)

    def draw(self, ax: "Axes", scale: float) -> None:
        from matplotlib.collections import PolyCollection

        boxes = sorted(self._boxes, key=lambda own: own[0])
        ax.add_collection(
            PolyCollection([own[1] for own in boxes], facecolors=[own[2] for own in boxes], linewidths=0)
        )
        draw_tile(ax, PlacedTile(6, 3, 0), MARGIN, 0.17, 0.2)
        for text in self._texts:
            text(ax, scale)
        ax.set(xlim=(0, self.width), ylim=(self.height, 0), aspect="equal")
        ax.set_axis_off()


class PosterBlock(Protocol):
    def lay(self, sheet: Sheet, top: float) -> float:
        """Returns where it ends."""


@dataclass(frozen=True, kw_only=True)
class Poster(Chart):
    heading: str
    blocks: Sequence[PosterBlock]

    def _alone(self) -> "Figure":
        sheet = self._laid_out()
        figure = new_figure(figsize=(sheet.width, sheet.height), facecolor="white")
        sheet.draw(figure.add_axes((0, 0, 1, 1)), 1)
        return figure

    def _into(self, ax: "Axes") -> "Figure":
        sheet, figure = self._laid_out(), ax.figure.figure
        sheet.draw(ax, min(ax.bbox.width / sheet.width, ax.bbox.height / sheet.height) / figure.dpi)
        return figure

    def _laid_out(self) -> Sheet:
        """As narrow as lets it all fit, since a phone then shows it largest."""
        width = WIDTH
        while (sheet := self._sheet(width)).height > TALLEST * width - 0.01:
            width *= max(1.04, (sheet.height / (TALLEST * width)) ** 0.5)
        return sheet

    def _sheet(self, width: float) -> Sheet:
        sheet, size = Sheet(width), 15 if len(self.title) < _LONG_TITLE else 13.5
        y = sheet.paragraph(self.heading, MARGIN + 0.5, 0.195, sheet.right, 10.5, color=BLUE, weight="bold")
        y = sheet.paragraph(self.title, MARGIN, y + 0.14, sheet.right, size, weight="bold") + 0.06
        for block in self.blocks:
            y = block.lay(sheet, y)
        y = sheet.paragraph(self.footer, MARGIN, y + 0.14, sheet.right, 8.5, color=MUTED) + 0.14
        sheet.height = max(y, _FLATTEST * width + 0.01)
        return sheet


def poster(name: str, heading: str, title: str, blocks: Sequence[PosterBlock], footer: str) -> Poster:
    return Poster(name, title, footer, lambda ax: None, heading=heading, blocks=blocks)
