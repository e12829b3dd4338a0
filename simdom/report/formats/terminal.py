"""A page's short form, for a terminal. `Text` keeps a user's names from being read as markup."""

from collections.abc import Iterable, Iterator

from rich import box, table
from rich.console import Group, RenderableType
from rich.text import Text

from simdom.report.page import Block, Bullets, Code, DataTable, Link, Page

_UNBROKEN = 22  # characters; a figure no longer than this is never folded


def page_view(page: Page, in_full: bool = False) -> Group:
    answer = (Text(sentence, "bold") for sentence in page.answer if page.recap)
    blocks = (in_full and page.details) or page.glance
    return Group(Text(page.title + "\n"), *answer, *block_views(blocks))


def block_views(blocks: Iterable[Block]) -> Iterator[RenderableType]:
    """Charts are left out."""
    for block in blocks:
        if isinstance(block, DataTable) and block.rows:
            yield from [Text("\n" + block.caption, "underline")] if block.caption else []
            yield _table(block)
        elif isinstance(block, Bullets):
            yield from (Text(f"- {item}") for item in block.items)
        elif isinstance(block, Code | Link):  # on one line, since it is there to be pasted
            yield Text(block.text, no_wrap=True, overflow="ignore")
        elif isinstance(block, str):
            yield Text(block)


def _table(block: DataTable) -> table.Table:
    view = table.Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for place, heading in enumerate(block.headings):
        widest = max((len(row[place]) for row in block.rows), default=0)
        if place < block.text_columns:
            view.add_column(Text(heading), overflow="fold", min_width=min(widest, 8))
        else:
            view.add_column(Text(heading), justify="right", overflow="fold", min_width=min(widest, _UNBROKEN))
    for row in block.rows:
        view.add_row(*map(Text, row))
    return view
