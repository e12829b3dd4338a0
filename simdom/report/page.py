"""What a report says, apart from how it is set: as HTML, as Markdown or in a terminal.

All text here is plain. Each format escapes it, so a user's names stay text everywhere.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from simdom.report.charts.canvas import Chart

LONG_TABLE = 12  # rows, beyond which a table is folded


@dataclass(frozen=True)
class DataTable:
    name: str  # of its CSV file: chosen by simdom, never by a user
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    csv_rows: Sequence[Mapping[str, Any]] = ()  # unrounded; without them the CSV file has `rows`
    caption: str = ""
    text_columns: int = 1  # the rest hold figures, and are set flush right
    folded: bool = False  # a page shows only the caption until it is clicked


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]
    folded_under: str = ""


@dataclass(frozen=True)
class Code:
    """Shown as it is, in fixed-width type."""

    text: str


@dataclass(frozen=True)
class Link:
    text: str
    target: str
    after: str = ""


Block: TypeAlias = str | Chart | DataTable | Bullets | Code | Link


@dataclass(frozen=True)
class PageSection:
    heading: str
    blocks: Sequence[Block]
    level: int = 2


@dataclass(frozen=True)
class Page:
    title: str
    answer: Sequence[str]
    sections: Sequence[PageSection]
    glance: Sequence[Block] = ()  # what follows the answer in a terminal or a notebook
    details: Sequence[Block] = ()  # in place of `glance`, for a reader who asks for everything
    recap: bool = True  # whether those show the answer, which `glance` may already hold

    @property
    def blocks(self) -> Iterator[Block]:
        return (block for section in self.sections for block in section.blocks)

    @property
    def charts(self) -> list[Chart]:
        return [block for block in self.blocks if isinstance(block, Chart)]

    def with_charts_named(self, pattern: str) -> "Page":
        def renamed(block: Block) -> Block:
            return replace(block, name=pattern.format(block.name)) if isinstance(block, Chart) else block

        return replace(
            self, sections=[replace(own, blocks=[*map(renamed, own.blocks)]) for own in self.sections]
        )

    def drawings(self) -> dict[str, bytes]:
        """Each chart's SVG, by name."""
        return {chart.name: chart.files(["svg"])["svg"] for chart in self.charts}

    @property
    def tables(self) -> list[DataTable]:
        return [block for block in self.blocks if isinstance(block, DataTable)]
