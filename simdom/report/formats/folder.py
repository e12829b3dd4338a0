"""A report's directory. A ledger of checksums tells simdom's files from a user's, which are left alone."""

import hashlib
import json
import os
import re
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager
from pathlib import Path

from simdom.disk import remove, write_whole
from simdom.errors import SimdomError, quote
from simdom.files import PathLike, check_not_a_file_name, expanded, explaining_os_errors, shown
from simdom.language import Language

PAGE, MARKDOWN, RESULTS = "index.html", "README.md", "results.json"
LEDGER = "_report.json"
_OWN_NAME = re.compile(r"((charts|tables)/)?\w[\w-]*(\.[a-z]{2})?\.(html|md|json|svg|png|csv)", re.ASCII)


def as_path(path: PathLike) -> Path:
    if not isinstance(path, str | os.PathLike) or not os.fspath(path) or "\0" in os.fsdecode(path):
        raise SimdomError(f"A report needs the path of a directory, not {quote(path)}.")
    return expanded(path)


def file_in(say: Language, name: str, main: Language) -> str:
    """As in README.es.md, beside a README.md in the `main` language."""
    return name if say.code == main.code else name.replace(".", f".{say.code}.")


def is_page_alone(path: Path) -> bool:
    return path.suffix.lower() in (".html", ".htm") and not path.is_dir()


def check_folder(
    path: PathLike | None, names: Iterable[str] = (PAGE, MARKDOWN, RESULTS), is_page_allowed: bool = False
) -> None:
    """Refuse a directory where a report would replace a user's file. Cheap, so it goes before a long run."""
    if path is None or (is_page_allowed and is_page_alone(as_path(path))):
        return
    folder = as_path(path)
    check_not_a_file_name(folder)
    with explaining(folder):
        nearest = next(place for place in (folder, *folder.absolute().parents) if place.exists())
        if not nearest.is_dir():
            raise SimdomError(f"{shown(nearest)} is a file. Name a directory for the report.")
        if not os.access(nearest, os.W_OK):
            raise PermissionError(0, "Permission denied")
        ledger = _ledger(folder)
        for name in names:
            if os.path.lexists(folder / name) and not _is_own(folder / name, ledger.get(name, ())):
                raise _in_the_way(folder / name)


def write_folder(path: PathLike, files: Mapping[str, bytes]) -> None:
    """Write all the files or, if one is in the way, none. What is left of an earlier report is removed."""
    assert all(_OWN_NAME.fullmatch(name) for name in files), list(files)
    folder = as_path(path)
    check_folder(folder, files)
    with explaining(folder):
        before, after = _ledger(folder), {name: [_digest(data)] for name, data in files.items()}
        # Both versions count as simdom's own until the end, so an interrupted write can be redone.
        _write_ledger(folder, {name: before.get(name, []) + after.get(name, []) for name in before | after})
        for name, data in files.items():
            write_whole(folder / name, data)
        for name in before.keys() - files.keys():
            if _is_own(folder / name, before[name]):
                remove(folder / name)
        _write_ledger(folder, after)


def explaining(path: Path) -> AbstractContextManager[None]:
    return explaining_os_errors(f"The report cannot be written to {shown(path)}")


def _in_the_way(path: Path) -> SimdomError:
    return SimdomError(
        f"{shown(path)} was not written by simdom, or was changed since, so it will not be overwritten.\n"
        "Move it, or choose another directory."
    )


def _digest(data: bytes) -> str:
    """Line ends are left out, as a checkout may change them."""
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:16]


def _is_own(path: Path, digests: Iterable[str]) -> bool:
    return path.is_file() and not path.is_symlink() and _digest(path.read_bytes()) in digests


def _ledger(folder: Path) -> dict[str, list[str]]:
    if not (folder / LEDGER).exists():
        return {}
    try:
        files = json.loads((folder / LEDGER).read_bytes())["written_by_simdom"]
        return {name: list(digests) for name, digests in files.items() if _OWN_NAME.fullmatch(name)}
    except (ValueError, KeyError, TypeError, AttributeError):
        raise _in_the_way(folder / LEDGER) from None


def _write_ledger(folder: Path, files: Mapping[str, list[str]]) -> None:
    write_whole(folder / LEDGER, json.dumps({"written_by_simdom": files}, sort_keys=True).encode() + b"\n")
