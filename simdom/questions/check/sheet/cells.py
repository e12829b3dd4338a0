"""A CSV file, a workbook or a DataFrame, as rows of text."""

import io
import os
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import IO, Any, NamedTuple, TypeAlias

import pandas as pd

from simdom.errors import Phrase, SimdomError, quote
from simdom.files import PathLike, as_text, in_plain_lines, read_bytes, shown

SheetLike: TypeAlias = PathLike | IO[bytes] | IO[str] | pd.DataFrame

LARGEST_FILE, LARGEST_UNPACKED = 20_000_000, 100_000_000
MOST_ROWS, MOST_CELLS = 250_000, 5_000_000
_WORKBOOK, _OLD_WORKBOOK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


class Tab(NamedTuple):
    """One of a workbook's sheets, or all of any other source."""

    name: str
    rows: list[list[str]]  # empty ones too, so that each is at its line


def path_of(sheet: SheetLike) -> str:
    """Empty for what has none."""
    return os.fsdecode(sheet) if isinstance(sheet, str | os.PathLike) else ""


def called(sheet: SheetLike) -> str:
    return shown(path_of(sheet)) or Phrase("The sheet")


def read_tabs(sheet: SheetLike) -> list[Tab]:
    file = called(sheet)
    if isinstance(sheet, pd.DataFrame):
        _check_size(len(sheet), sheet.size, file)
        frame = sheet.reset_index(allow_duplicates=True) if any(sheet.index.names) else sheet
        return [Tab("", [*_as_rows(frame.columns.to_frame().T), *_as_rows(frame)])]
    content = _content(sheet, file)
    if isinstance(content, str):
        return [_from_text(in_plain_lines(content), file)]
    if content.startswith((_WORKBOOK, _OLD_WORKBOOK)):
        return _from_workbook(content, file)
    return [_from_text(as_text(content, file), file)]


def _content(sheet: Any, file: str) -> bytes | str:
    if isinstance(sheet, str | os.PathLike):
        return read_bytes(sheet, LARGEST_FILE)
    if not hasattr(sheet, "read"):
        raise SimdomError(f"A score sheet is a file's path, an open file or a DataFrame, not {quote(sheet)}.")
    with _refusing(file):
        content = sheet.read(LARGEST_FILE + 1)
    _check_limit(len(content), LARGEST_FILE, Phrase("bytes"), file)
    return content


def _from_text(text: str, file: str) -> Tab:
    _check_limit(text.count("\n"), MOST_ROWS, Phrase("rows"), file)
    lines = [line for line in text.split("\n") if line.strip()]
    # The comma comes last, since it also stands in numbers and names where another sign separates.
    separator = next((own for own in "\t;|" if 2 * sum(own in line for line in lines) >= len(lines)), ",")
    width = 1 + max((line.count(separator) for line in lines), default=0)
    _check_size(len(lines), width * text.count("\n"), file)
    with _refusing(file):
        frame = pd.read_csv(
            io.StringIO(text),
            sep=separator,
            names=range(width),
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    return Tab("", _as_rows(frame))


def _from_workbook(content: bytes, file: str) -> list[Tab]:
    # The reader warns of each style and extension that it passes over, and none of them holds a score.
    with _refusing(file), warnings.catch_warnings(action="ignore"):
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())
        _check_limit(unpacked, LARGEST_UNPACKED, Phrase("bytes once unpacked"), file)
        with pd.ExcelFile(io.BytesIO(content), engine="openpyxl") as workbook:
            sizes = [(tab.max_row or 0, tab.max_column or 0) for tab in workbook.book.worksheets]
            _check_size(max(rows for rows, _ in sizes), sum(rows * width for rows, width in sizes), file)
            frames = workbook.parse(None, header=None, dtype=object, na_filter=False)
    for frame in frames.values():  # a workbook need not state its size
        _check_size(len(frame), frame.size, file)
    return [Tab(_plain(name), _as_rows(frame)) for name, frame in frames.items()]


def _as_rows(frame: pd.DataFrame) -> list[list[str]]:
    plain, cells = cache(_plain), frame.astype(object).where(frame.notna(), "")
    return [[plain(str(cell)) for cell in row] for row in cells.to_numpy().tolist()]


def _plain(text: str) -> str:
    """On one line, and without what cannot be seen."""
    return "".join(filter(str.isprintable, " ".join(text.split()))).strip()


def _check_size(rows: int, cells: int, file: str) -> None:
    _check_limit(rows, MOST_ROWS, Phrase("rows"), file)
    _check_limit(cells, MOST_CELLS, Phrase("cells"), file)


def _check_limit(count: int, most: int, things: str, file: str) -> None:
    if count > most:
        raise SimdomError(
            Phrase(
                "{file} is over the limit of {most:,} {things}. Copy the scores alone into a new file.",
                file=file,
                most=most,
                things=things,
            )
        )


@contextmanager
def _refusing(file: str) -> Iterator[None]:
    """A damaged file makes the readers raise errors of almost any kind."""
    try:
        yield
    except SimdomError:
        raise
    except Exception as error:
        raise SimdomError(
            Phrase(
                "{file} cannot be read as a sheet: {cause}. Save it as CSV, or as XLSX with no password.",
                file=file,
                cause=quote(str(error).strip().rpartition("C error: ")[2]),
            )
        ) from None
