"""The card as an image. Its parts are laid out from the top down, in inches, so that none can overlap."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from simdom.questions.card.findings import CHANGED, Cell, Row, Side
from simdom.report.charts.canvas import COLOURS, FAINT, GREYS, INK, MUTED, WIDTH, Chart, new_figure
from simdom.report.charts.dominoes import PlacedTile, draw_tile
from simdom.report.charts.lettering import fit, text_width

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

TALLEST = 1.5  # times its width

_MARGIN, _GAP, _WIDER = 0.2, 0.08, 1.04
_LEADING = 1.22 / 72  # inches a line, for each point of type
_BLUE, _TINT, _AMBER = COLOURS[0], "#eef5fa", "#fdf0d5"
_ARROWS = {"more": "▲", "fewer": "▼"}


class Content(NamedTuple):
    heading: str
    title: str
    warnings: Sequence[str]
    sides: Sequence[Side]
    groups: Mapping[str, Sequence[Row]]
    small_print: str


@dataclass(frozen=True, kw_only=True)
class CardImage(Chart):
    content: Content

    def _alone(self) -> "Figure":
        sheet = _laid_out(self.content)
        figure = new_figure(figsize=(sheet.width, sheet.height), facecolor="white")
        sheet.draw(figure.add_axes((0, 0, 1, 1)), 1)
        return figure

    def _into(self, ax: "Axes") -> "Figure":
        sheet, figure = _laid_out(self.content), ax.figure.figure
        sheet.draw(ax, min(ax.bbox.width / sheet.width, ax.bbox.height / sheet.height) / figure.dpi)
        return figure


def card_image(content: Content) -> Chart:
    return CardImage("card", content.title, content.small_print, lambda ax: None, content=content)


class _Sheet:
    """Things to draw, and how far down they reach."""

    def __init__(self, width: float) -> None:
        self.width, self.height = width, 0.0
        self._marks: list[Callable[[Axes, float], object]] = []

    def text(self, text: str, x: float, y: float, size: float, **style: Any) -> None:
        style = {"va": "top", "color": INK, "linespacing": 1.22, **style}
        self._marks.append(lambda ax, scale: ax.text(x, y, text, size=size * scale, **style))

    def paragraph(self, text: str, x: float, y: float, right: float, size: float, **style: Any) -> float:
        """Returns where it ends."""
        lines = fit(text, right - x, size, style.get("weight", "normal"))
        self.text(lines, x, y, size, **style)
        return y + _LEADING * size * (lines.count("\n") + 1)

    def box(self, x: float, y: float, width: float, height: float, colour: str, zorder: int = 1) -> None:
        across, down = [x, x + width, x + width, x], [y, y, y + height, y + height]
        self._marks.append(lambda ax, _: ax.fill(across, down, color=colour, linewidth=0, zorder=zorder))

    def tile(self, x: float, y: float, size: float) -> None:
        self._marks.append(lambda ax, _: draw_tile(ax, PlacedTile(6, 3, 0), x, y, size))

    def draw(self, ax: "Axes", scale: float) -> None:
        for mark in self._marks:
            mark(ax, scale)
        ax.set(xlim=(0, self.width), ylim=(self.height, 0), aspect="equal")
        ax.set_axis_off()


def _laid_out(content: Content) -> _Sheet:
    """As narrow as lets it all fit, since a phone then shows it largest."""
    width = WIDTH
    while (sheet := _sheet(content, width)).height > TALLEST * width - 0.01:
        width *= max(_WIDER, (sheet.height / (TALLEST * width)) ** 0.5)
    return sheet


def _sheet(content: Content, width: float) -> _Sheet:
    sheet, right = _Sheet(width), width - _MARGIN
    sheet.tile(_MARGIN, 0.17, 0.2)
    y = sheet.paragraph(content.heading, _MARGIN + 0.5, 0.195, right, 10.5, color=_BLUE, weight="bold")
    y = sheet.paragraph(content.title, _MARGIN, y + 0.14, right, 15, weight="bold") + 0.1
    y = _key(sheet, content.sides, y) if content.sides else y
    if content.warnings:
        bottom = (
            sheet.paragraph(" ".join(content.warnings), _MARGIN + 0.1, y + 0.08, right - 0.06, 9.5) + 0.05
        )
        sheet.box(_MARGIN, y, width - 2 * _MARGIN, bottom - y, _AMBER, zorder=0)
        y = bottom + 0.04
    cell = {0: 2.0, 2: 0.92, 3: 0.8, 4: 0.74}[len(content.sides)]
    columns = [right - cell * place for place in range(len(content.sides) or 1, 0, -1)]
    for place, (heading, rows) in enumerate(content.groups.items()):
        y = _headings(sheet, heading, content.sides if place == 0 else (), columns, y + 0.1) if heading else y
        for row in rows:
            y = _row(sheet, row, columns, cell, y)
    sheet.height = sheet.paragraph(content.small_print, _MARGIN, y + 0.1, right, 8.5, color=MUTED) + 0.14
    return sheet


def _key(sheet: _Sheet, sides: Sequence[Side], top: float) -> float:
    left, right, y = _MARGIN + 0.1, sheet.width - _MARGIN - 0.06, top + 0.09
    indent = left + max(text_width(side.heading, 10.5, "bold") for side in sides) + 0.14
    for place, side in enumerate(sides):
        sheet.text(side.heading, left, y, 10.5, weight="bold", color=_BLUE if place else MUTED)
        if lead := side.name if side.changes else side.rules:
            y = sheet.paragraph(lead, indent, y, right, 10.5)
        for change in side.changes:
            sheet.text("•", indent, y + 0.01, 10, color=MUTED)
            y = sheet.paragraph(change, indent + 0.14, y + 0.01, right, 10)
        y += 0.04
    sheet.box(_MARGIN, top, sheet.width - 2 * _MARGIN, y + 0.02 - top, _TINT, zorder=0)
    return y + 0.06


def _headings(sheet: _Sheet, heading: str, sides: Sequence[Side], columns: list[float], y: float) -> float:
    right = columns[0] - _GAP if sides else sheet.width - _MARGIN
    bottom = sheet.paragraph(heading, _MARGIN, y, right, 10.5, weight="bold") + 0.02
    for place, (side, x) in enumerate(zip(sides, columns, strict=False)):
        sheet.text(side.heading, x, y, 10, weight="bold", color=_BLUE if place else MUTED)
    sheet.box(_MARGIN, bottom, sheet.width - 2 * _MARGIN, 0.012, MUTED)
    return bottom + 0.012


def _row(sheet: _Sheet, row: Row, columns: list[float], cell: float, top: float) -> float:
    right, y = columns[0] - _GAP, top + 0.06
    bottom = sheet.paragraph(row.label, _MARGIN, y, right, 10)
    bottom = sheet.paragraph(row.note, _MARGIN, bottom, right, 8.5, color=MUTED) if row.note else bottom
    full = 1 if row.subject.is_share else max((own.value for own in row.cells if own.value > 0), default=1)
    is_alone = len(columns) == 1
    for x, own in zip(columns, row.cells, strict=True):
        _figure(sheet, own, x, y, cell, is_alone)
        if row.subject.is_share or not is_alone:
            _bar(sheet, row, own, full, x, y + 0.21, cell - (0 if is_alone else 0.12), is_alone)
    bottom = max(bottom, y + 0.29) + 0.04
    sheet.box(_MARGIN, bottom, sheet.width - 2 * _MARGIN, 0.008, FAINT)
    return bottom


def _figure(sheet: _Sheet, own: Cell, x: float, y: float, room: float, is_alone: bool) -> None:
    stands_out, text = is_alone or own.change in CHANGED, own.text + _ARROWS.get(own.change, "")
    style = {"weight": "bold", "color": _BLUE} if stands_out else {"weight": "normal", "color": INK}
    size = min(12, 12 * (room - 0.08) / text_width(text, 12, style["weight"]))
    sheet.text(text, x, y + 0.15, size, va="baseline", **style)


def _bar(
    sheet: _Sheet, row: Row, own: Cell, full: float, x: float, y: float, width: float, is_alone: bool
) -> None:
    if row.subject.is_share:
        sheet.box(x, y, width, 0.06, FAINT)
    if not math.isnan(own.value):
        sheet.box(
            x, y, width * own.value / full, 0.06, _BLUE if is_alone or own.change in CHANGED else GREYS[1], 2
        )
    if row.subject.info.fair:
        sheet.box(x + width * row.subject.info.fair - 0.006, y - 0.02, 0.012, 0.1, INK, 3)
