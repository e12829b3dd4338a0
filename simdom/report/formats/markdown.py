"""A page as Markdown, which reads well on a repository's site."""

import html
import re

from simdom.report.charts.canvas import Chart
from simdom.report.page import Block, Bullets, Code, DataTable, Link, Page

# An underscore inside a word is not emphasis, and is left readable.
_MARKUP = re.compile(r"[\\`*\[\]|$~#]|(?<![^\W_])_|_(?![^\W_])|^[-+=](?!\d)|(?<=\w):(?=//)")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")


def to_markdown(page: Page) -> str:
    parts = [f"# {escape(page.title)}", *(f"**{escape(sentence)}**" for sentence in page.answer)]
    for section in page.sections:
        parts += [f"{'#' * section.level} {escape(section.heading)}"] if section.heading else []
        parts += filter(None, map(_block, section.blocks))
    return "\n\n".join(parts) + "\n"


def escape(text: str) -> str:
    text = _MARKUP.sub(r"\\\g<0>", html.escape(text.replace("\n", " ").strip(), quote=False))
    return _LIST_NUMBER.sub(r"\1\\\2", text)


def _block(block: Block) -> str:
    if isinstance(block, Chart):
        return f"![{escape(block.title)}](charts/{block.name}.svg)"
    if isinstance(block, DataTable):
        return _table(block) if block.rows else ""
    if isinstance(block, Bullets):
        items = "\n".join(f"- {escape(item)}" for item in block.items)
        return _folded(block.folded_under, items) if block.folded_under else items
    if isinstance(block, Code):
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", block.text))])
        return f"{fence}text\n{block.text}\n{fence}"
    if isinstance(block, Link):
        return f"**[{escape(block.text)}]({block.target})** {escape(block.after)}".rstrip()
    return escape(block)


def _table(table: DataTable) -> str:
    rule = [":--" if place < table.text_columns else "--:" for place in range(len(table.headings))]
    head, *body = ([*map(escape, row)] for row in (table.headings, *table.rows))
    text = "\n".join(f"| {' | '.join(cells)} |" for cells in (head, rule, *body))
    text += f"\n\n[CSV](tables/{table.name}.csv)"
    if table.folded:
        return _folded(table.caption, text)
    return f"*{escape(table.caption)}*\n\n{text}" if table.caption else text


def _folded(summary: str, text: str) -> str:
    return f"<details><summary>{html.escape(' '.join(summary.split()))}</summary>\n\n{text}\n\n</details>"
