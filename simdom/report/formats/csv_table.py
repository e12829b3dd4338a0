"""A table as CSV, in which a user's text stays text."""

import csv
import io
from collections.abc import Sequence

from simdom.report.page import DataTable


def to_csv(table: DataTable) -> bytes:
    columns = list(dict.fromkeys(key for row in table.csv_rows for key in row))
    values = [[row.get(key) for key in columns] for row in table.csv_rows]
    text = io.StringIO()
    rows: list[Sequence[object]] = [columns, *values] if values else [table.headings, *table.rows]
    csv.writer(text, lineterminator="\n").writerows(map(_cell, row) for row in rows)
    # Without the mark, spreadsheets garble accents.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")


def _cell(value: object) -> object:
    if isinstance(value, float):
        return f"{value:.8g}"
    is_formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if is_formula else value
