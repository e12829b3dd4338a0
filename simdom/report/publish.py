"""Writes a result's report: page, Markdown, charts, tables, and the JSON from which to redraw them."""

import csv
import io
import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from simdom.disk import write_whole
from simdom.errors import SimdomError
from simdom.files import PathLike, shown
from simdom.language import Language
from simdom.report.folder import (
    MARKDOWN,
    PAGE,
    RESULTS,
    as_path,
    explaining,
    is_page_alone,
    write_folder,
)
from simdom.report.index import file_in, index, languages_of
from simdom.report.kinds import flaws_in_play, page_of
from simdom.report.markdown import to_markdown
from simdom.report.page import DataTable
from simdom.report.web import to_html
from simdom.results.base import ResultData
from simdom.results.reading import read_result, refusal
from simdom.results.study import StudyResult

_SIGNATURE = b'<meta name="generator" content="simdom">'


def write_report(result: ResultData, path: PathLike, say: Language, compact: bool = False) -> Path:
    """Returns the file to open. A `compact` report has no HTML page and no PNG files."""
    if is_page_alone(target := as_path(path)):
        return _write_page(target, page_alone(result, say))
    page, formats = page_of(result, say), ("svg",) if compact else ("svg", "png")
    charts = {chart.name: chart.files(formats) for chart in page.charts}
    html = to_html(page, {name: files["svg"] for name, files in charts.items()}, say).encode()
    files = {RESULTS: _json(result), MARKDOWN: to_markdown(page).encode()} | ({} if compact else {PAGE: html})
    files |= {f"charts/{name}.{form}": data for name, forms in charts.items() for form, data in forms.items()}
    files |= {f"tables/{table.name}.csv": to_csv(table) for table in page.tables}
    write_folder(target, files)
    return target / (MARKDOWN if compact else PAGE)


def page_alone(result: ResultData, say: Language) -> bytes:
    """The report as one HTML file."""
    page = page_of(result, say)
    return to_html(page, {chart.name: chart.files(["svg"])["svg"] for chart in page.charts}, say).encode()


def write_index(
    studies: Mapping[str, StudyResult], path: PathLike, say: Language, compact: bool = False
) -> Path:
    """The answers of the studies whose reports are in the folders of `path` with these names."""
    files = {}
    for own in languages_of(studies, say):
        page = index(studies, MARKDOWN, own, say)
        drawings = {chart.name: chart.files(["svg"])["svg"] for chart in page.charts}
        files[file_in(own, MARKDOWN, say)] = to_markdown(page).encode()
        files |= {f"charts/{name}.svg": svg for name, svg in drawings.items()}
        if not compact:
            files[file_in(own, PAGE, say)] = to_html(index(studies, PAGE, own, say), drawings, own).encode()
    write_folder(path, files)
    return as_path(path) / (MARKDOWN if compact else PAGE)


def read_results(path: PathLike) -> ResultData:
    file = as_path(path) / RESULTS
    result = read_result(file)
    if flaw := next(flaws_in_play(result), None):
        raise refusal(shown(file), flaw)
    return result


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


def _json(result: ResultData) -> bytes:
    return json.dumps(result.to_dict(), allow_nan=False, separators=(",", ":")).encode() + b"\n"


def _write_page(file: Path, html: bytes) -> Path:
    with explaining(file):
        if file.exists() and _SIGNATURE not in file.read_bytes()[:500]:
            raise SimdomError(f"{shown(file)} was not written by simdom. Move it, or choose another name.")
        write_whole(file, html)
    return file
