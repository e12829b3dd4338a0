"""A command as text to paste. Reports travel, so where it can, it suits sh, cmd and PowerShell alike."""

import re
import shlex
import sys
from collections.abc import Sequence

_OPTION = re.compile(r"--[a-z][a-z-]*")
# PowerShell makes a list at a comma, and joins it again for a program if each item is a plain word.
# It may respell a number on the way: 0.50 as 0.5, or 1kb as 1024.
_BARE = re.compile(r"[\w./][\w./:=+-]*(,([a-z][\w./:=+-]*|[1-9][0-9]{0,8}))*")
# What each shell still acts on between double quotes. It leaves `a != b`, `a % 2` and `bots\mine.py` alone.
_LIVE_IN_SH = re.compile(r'["$`\x00-\x1f]|!(?!=)|\\(?!\w)')
_LIVE_ON_WINDOWS = re.compile(r"[$`“”„]|%[^ ]")


def command_line(words: Sequence[str]) -> str:
    """A word that no quoting protects in every shell is quoted for this system's: sh, or else cmd."""
    # For the whole line, since PowerShell takes a curly quote in one word to open a text that the next ends.
    needs_carets = any(map(_LIVE_ON_WINDOWS.search, words))
    line: list[str] = []
    for word in words:
        if not word and line and _OPTION.fullmatch(line[-1]):
            line[-1] += "="  # Windows PowerShell drops an empty ""
        elif _OPTION.fullmatch(word) or _BARE.fullmatch(word):
            line.append(word)
        elif sys.platform == "win32":
            line.append(_with_carets(_for_windows(word)) if needs_carets else _for_windows(word))
        elif _LIVE_IN_SH.search(word) or _LIVE_ON_WINDOWS.search(word):
            line.append(shlex.quote(word))
        else:
            line.append(f'"{word}"')
    return " ".join(line)


def _for_windows(word: str) -> str:
    """A program there reads "" as a quote, and halves the backslashes before a quote."""
    return '"' + re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""') + '"'


def _with_carets(quoted: str) -> str:
    """cmd drops each caret. One on both sides of every sign also leaves PowerShell nothing to run."""
    quoted = re.sub(r"%(\w)", r'%"\1"', quoted)  # %"O"S% names no variable, however often it is read
    return re.sub(r"(?=[^\w ])|(?<=[^\w ])(?=.)", "^", quoted)
