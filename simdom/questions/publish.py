"""Writes a result's report: page, Markdown, charts, tables, and the JSON from which to redraw them."""

import json
from pathlib import Path

from simdom.disk import write_whole
from simdom.errors import SimdomError
from simdom.files import PathLike, shown
from simdom.language import Language
from simdom.questions.pages import flaws_in_play, page_module, page_of
from simdom.questions.reading import read_result, refusal
from simdom.report.formats import folder
from simdom.report.formats.csv_table import to_csv
from simdom.report.formats.markdown import to_markdown
from simdom.report.formats.web import to_html
from simdom.results.base import ResultData

_SIGNATURE = b'<meta name="generator" content="simdom">'


def write_report(result: ResultData, path: PathLike, say: Language, compact: bool = False) -> Path:
    """Returns the file to open. A `compact` report has no HTML page and no PNG files."""
    if folder.is_page_alone(target := folder.as_path(path)):
        return _write_page(target, page_alone(result, say))
    results = json.dumps(result.to_dict(), allow_nan=False, separators=(",", ":")).encode() + b"\n"
    files, formats = {folder.RESULTS: results}, ("svg",) if compact else ("svg", "png")
    others = getattr(page_module(result), "languages", lambda _: ())(result)
    for own in [*(Language(code) for code in others if code != say.code), say]:
        page = (
            page_of(result, own) if own is say else page_of(result, own).with_charts_named(f"{{}}-{own.code}")
        )
        charts = {chart.name: chart.files(formats) for chart in page.charts}
        files |= {folder.file_in(own, folder.MARKDOWN, say): to_markdown(page).encode()}
        if not compact:
            drawings = {name: forms["svg"] for name, forms in charts.items()}
            files[folder.file_in(own, folder.PAGE, say)] = to_html(page, drawings, own).encode()
        files |= {
            f"charts/{name}.{form}": data for name, forms in charts.items() for form, data in forms.items()
        }
        files |= {f"tables/{table.name}.csv": to_csv(table) for table in page.tables}  # `say` comes last
    folder.write_folder(target, files)
    return target / (folder.MARKDOWN if compact else folder.PAGE)


def page_alone(result: ResultData, say: Language) -> bytes:
    """The report as one HTML file."""
    page = page_of(result, say)
    return to_html(page, page.drawings(), say).encode()


def read_results(path: PathLike) -> ResultData:
    file = folder.as_path(path) / folder.RESULTS
    result = read_result(file)
    if flaw := next(flaws_in_play(result), None):
        raise refusal(shown(file), flaw)
    return result


def _write_page(file: Path, html: bytes) -> Path:
    with folder.explaining(file):
        if file.exists() and _SIGNATURE not in file.read_bytes()[:500]:
            raise SimdomError(f"{shown(file)} was not written by simdom. Move it, or choose another name.")
        write_whole(file, html)
    return file
