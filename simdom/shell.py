"""A command as text to paste. Reports travel, so where it can, it suits sh, cmd and PowerShell alike."""

import re
import shlex
import sys
from collections.abc import Iterable

_OPTION = re.compile(r"--[a-z][a-z-]*=?")
# PowerShell makes a list at a comma, and joins it again for a program if each item is a plain word.
# It may respell a number on the way: 0.50 as 0.5, or 1kb as 1024.
_BARE = re.compile(r"[\w./][\w./:=+-]*(,([a-z][\w./:=+-]*|[1-9][0-9]{0,8}))*")
# What each shell still acts on between double quotes. It leaves `a != b`, `a % 2` and `bots\mine.py` alone.
_LIVE_IN_SH = re.compile(r'["$`\x00-\x1f]|!(?!=)|\\(?!\w)')
_LIVE_ON_WINDOWS = re.compile(r"[$`“”„]|%[^ ]")


def command_line(words: Iterable[str]) -> str:
    """A word that no quoting protects in every shell is quoted for this system's: sh, or else cmd."""
    line: list[str] = []
    for word in words:
        if not word and line and _OPTION.fullmatch(line[-1]):
            line[-1] += "="  # Windows PowerShell drops an empty ""
        else:
            line.append(_quoted(word))
    return " ".join(line)


def _quoted(word: str) -> str:
    if _OPTION.fullmatch(word) or _BARE.fullmatch(word):
        return word
    if not _LIVE_IN_SH.search(word) and not _LIVE_ON_WINDOWS.search(word):
        return f'"{word}"'
    return _quoted_for_cmd(word) if sys.platform == "win32" else shlex.quote(word)


def _quoted_for_cmd(word: str) -> str:
    # A program reads "" as a quote, and halves the backslashes before a quote.
    quoted = '"' + re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""') + '"'
    if not _LIVE_ON_WINDOWS.search(word):
        return quoted
    quoted = re.sub(r"%(\w)", r'%"\1"', quoted)  # %"O"S% names no variable, however often it is read
    # cmd drops each caret. One on both sides of every sign also leaves PowerShell nothing to run.
    return re.sub(r"(?=[^\w ])|(?<=[^\w ])(?=.)", "^", quoted)
