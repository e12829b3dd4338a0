"""Windows leaves `experiments/*.toml` for each program to expand.

Typer would expand every word there, quoted or not: the name `~Tigres` would become a home directory.
"""

import glob
import re
import sys

from simdom.files import expanded

_NAMES_FILES = re.compile(r".*([*?].*\.toml|[/\\]\*)", re.IGNORECASE)


def typed_arguments() -> list[str]:
    return [word for typed in sys.argv[1:] for word in _files(typed) or [typed]]


def _files(word: str) -> list[str]:
    if sys.platform != "win32" or not _NAMES_FILES.fullmatch(word):
        return []
    return sorted(glob.glob(str(expanded(word)), recursive=True))  # noqa: PTH207 (it may be absolute)
