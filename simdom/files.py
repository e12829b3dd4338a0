"""Users' text files, however their editor saved them."""

import difflib
import math
import os
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from simdom.errors import Phrase, SimdomError, escaped, quote

PathLike: TypeAlias = str | os.PathLike[str]

TOML_LIMIT = 1_000_000
# Path's own methods raise an error on an overlong name.
is_file, is_directory = os.path.isfile, os.path.isdir

_FILE_SUFFIXES = (
    *(".png", ".svg", ".pdf", ".jpg", ".jpeg", ".html", ".htm", ".md", ".txt"),
    *(".csv", ".xlsx", ".json", ".parquet", ".toml", ".zip"),
)
# With "ascii" among them, the search ends as soon as UTF-8 reads well.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_KEY = r"""(?:[\w-]+|"[^"]*"|'[^']*')"""
_DOTTED_KEY = rf"{_KEY}(?:\s*\.\s*{_KEY})*"
_HEADER = re.compile(rf"\s*\[\[?\s*({_DOTTED_KEY})\s*\]\]?\s*(?:#|$)")
_ASSIGNMENT = re.compile(rf"\s*({_DOTTED_KEY})\s*=")


def shown(path: PathLike) -> str:
    """A path as a message shows it, with no control characters."""
    return escaped(os.fspath(path)[:1000])


def expanded(path: PathLike) -> Path:
    """With `~` as the home directory."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path.expanduser raises on an unknown user)


def check_not_a_file_name(folder: Path) -> None:
    """`--out chart.png` is a wish for one file, and a new directory of that name would be a surprise."""
    if folder.suffix.lower() in _FILE_SUFFIXES and not is_directory(folder):
        raise SimdomError(
            f"{shown(folder)} is the name of a file, but --out takes a directory, such as "
            f"{shown(folder.with_suffix(''))}.\nA report has its page there, with images in charts/ and CSV "
            "files in tables/."
        )


@contextmanager
def explaining_os_errors(what_failed: str, advice: str = "") -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SimdomError(f"{what_failed}: {error.strerror or error}.{advice}") from None


def read_text(path: PathLike, limit: int) -> str:
    """The text of a UTF-8, UTF-16 or Windows-1252 file of at most `limit` bytes, with `\\n` line ends."""
    return as_text(read_bytes(path, limit), path)


def read_bytes(path: PathLike, limit: int) -> bytes:
    if not isinstance(path, str | os.PathLike):
        raise SimdomError(f"A file's path is needed here, not {quote(path)}.")
    file = expanded(path)
    try:
        if file.is_dir():
            raise IsADirectoryError
        with file.open("rb") as stream:
            raw = stream.read(limit + 1)
    except FileNotFoundError:
        raise SimdomError(f"{shown(path)}: there is no such file. {_nearest_file(file)}") from None
    except IsADirectoryError:
        raise SimdomError(f"{shown(path)} is a directory. Name a file in it.") from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise SimdomError(f"{shown(path)} cannot be read: {reason}.") from None
    if len(raw) > limit:
        raise SimdomError(f"{shown(path)} is larger than the limit of {limit:,} bytes. Is it the right file?")
    return raw


def as_text(raw: bytes, path: PathLike) -> str:
    from charset_normalizer import from_bytes  # slow to import, and most commands read no file

    # A page of tiles is too unlike prose for the library's own threshold and ranking.
    matches = from_bytes(raw, cp_isolation=_ENCODINGS, threshold=math.inf)
    match = min(
        matches,
        key=lambda own: ("\0" in str(own), own.encoding != "utf_8", own.encoding != "cp1252"),
        default=None,
    )
    if match is None or "\0" in str(match):
        raise SimdomError(f"{shown(path)} is not a text file. Save it as plain text (UTF-8).")
    return in_plain_lines(str(match))


def in_plain_lines(text: str) -> str:
    # A file joined from several has a byte-order mark at each joint; DOS ends one with Ctrl-Z.
    return re.sub(r"(?<!\r)\r*+\n|[\r\x85\u2028\u2029]", "\n", text.replace("\ufeff", "")).rstrip("\x1a")


def _nearest_file(file: Path) -> str:
    try:
        names = [entry.name for entry in file.parent.iterdir()]
    except OSError:
        names = []
    nearest = difflib.get_close_matches(file.name, names, n=1, cutoff=0.75)
    return f'Did you mean "{shown(file.with_name(nearest[0]))}"?' if nearest else "Check the path."


@dataclass(frozen=True)
class TomlFile:
    """A TOML file's `data`, and where in the file each key stands."""

    path: Path
    text: str
    data: dict[str, Any]

    def line(self, *keys: str | int) -> int | None:
        """The line of `data[keys[0]][keys[1]]...`, or else of the nearest key that contains it."""
        lines: dict[tuple[str | int, ...], int] = {}
        for number, found in _keys_by_line(self.text):
            for length in range(1, len(found) + 1):
                lines.setdefault(found[:length], number)
        return next((lines[keys[:n]] for n in range(len(keys), 0, -1) if keys[:n] in lines), None)

    def place(self, *keys: str | int) -> str:
        """As in `club.toml line 4`."""
        line = self.line(*keys)
        return shown(self.path) + (f" line {line}" if line else "")

    @contextmanager
    def at(self, *keys: str | int) -> Iterator[None]:
        """Start the message of any `SimdomError` raised inside with the place of this key."""
        try:
            yield
        except SimdomError as error:
            raise SimdomError(f"{self.place(*keys)}: {error}") from None


def read_toml(path: PathLike) -> TomlFile:
    """Parse a user's TOML file. A syntax error shows its line and the likely fix."""
    return parse_toml(read_text(path, TOML_LIMIT), path)


def parse_toml(text: str, path: PathLike) -> TomlFile:
    # Text pasted from a page or a chat brings odd spaces, and sometimes its code fence, along.
    text = text.replace("\u00a0", " ").replace("\u200b", "")
    text = re.sub(r"(?s)\A(\s*)```\w*(\n.*\n)```\s*\Z", r"\1\2", text)
    try:
        return TomlFile(Path(path), text, tomllib.loads(text, parse_float=_float_unless_thousands))
    except tomllib.TOMLDecodeError as error:
        raise SimdomError(_syntax_message(path, text, str(error))) from None
    except (RecursionError, ValueError):
        raise SimdomError(f"{shown(path)} has a value that is too long or too deeply nested.") from None


def _float_unless_thousands(literal: str) -> float | str:
    """`1.000` is a thousand in Spanish: left as text, `whole_number` asks rather than reading 1."""
    return literal if re.fullmatch(r"[1-9]\d{0,2}\.000", literal) else float(literal)


def _keys_by_line(text: str) -> Iterator[tuple[int, tuple[str | int, ...]]]:
    table: tuple[str | int, ...] = ()
    latest_item: dict[tuple[str | int, ...], int] = {}  # of each [[array of tables]]
    in_long_string = False
    for number, line in enumerate(text.split("\n"), 1):
        if not in_long_string and (header := _HEADER.match(line)):
            *parents, name = _split_key(header[1])
            table = ()
            for parent in parents:
                table += (parent,)
                table += (latest_item[table],) if table in latest_item else ()
            table += (name,)
            if line.lstrip().startswith("[["):
                latest_item[table] = latest_item.get(table, -1) + 1
                table += (latest_item[table],)
            yield number, table
        elif not in_long_string and (assignment := _ASSIGNMENT.match(line)):
            yield number, (*table, *_split_key(assignment[1]))
        in_long_string ^= (line.count('"""') + line.count("'''")) % 2 == 1


def _split_key(dotted: str) -> list[str]:
    return [part.strip("\"'") for part in re.findall(_KEY, dotted)]


def _syntax_message(path: PathLike, text: str, complaint: str) -> str:
    lines = text.rstrip("\n").split("\n")
    position = re.search(r"at line (\d+)", complaint)
    number = min(int(position[1]), len(lines)) if position else len(lines)
    line = lines[number - 1].strip()
    cause = complaint.rpartition(" (at ")[0] or complaint
    cause = Phrase("{text} is not valid TOML. {hint}", text=quote(line), hint=_syntax_hint(line, cause))
    place = f"{shown(path)} line {number}"
    return Phrase("{place}: {cause}", place=place, cause=cause, line=number)


def _syntax_hint(line: str, cause: str) -> str:
    key, equals, value = (part.strip() for part in line.partition("#")[0][:200].partition("="))
    if "overwrite" in cause or "twice" in cause:
        return Phrase("It is given twice: remove one.")
    if re.search("[“”‘’«»„]", line):
        return Phrase('Use straight quotes (") rather than curly ones.')
    if "\\" in value:
        return Phrase("Write a path with / rather than \\.")
    if not equals:
        return Phrase("{cause}. A line is key = value, or a comment starting with #.", cause=cause)
    if value.lower() in ("true", "false") and not value.islower():
        return Phrase("Write {word} in lower case.", word=value.lower())
    if re.fullmatch(r"[^\W\d][\w ./-]*", value):
        return Phrase('Put text in quotes: "{value}".', value=value)
    if re.fullmatch(r"\d[\d,. ]*", value) and re.fullmatch(_DOTTED_KEY, key):
        return Phrase("Write a number with digits only, and a list in brackets: 1000, [100, 75].")
    return f"{cause}."
