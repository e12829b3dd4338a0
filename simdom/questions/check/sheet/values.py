"""Scores and times, as people and spreadsheets write them."""

import math
import re
import unicodedata
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

from babel.dates import get_day_names, get_month_names
from dateutil import parser

UNDATED = datetime(1900, 1, 1)  # the day of a time that has none
_SPREADSHEETS_DAY_0 = datetime(1899, 12, 30)
_NUMBER = re.compile(r"\+?\d+([.,]\d*)?([eE]\+?\d+)?")
_THOUSANDS = re.compile(r"[1-9]\d?[., ]\d{3}")
_TARGET_NEAR_A_THOUSAND = 500


@lru_cache(maxsize=4096)
def read_whole(text: str, target: int = 0) -> int | None:
    """None if it is no whole number. The `target` settles whether 1.000 is one or a thousand."""
    text = unicodedata.normalize("NFKC", text).removeprefix("'")
    if target >= _TARGET_NEAR_A_THOUSAND and _THOUSANDS.fullmatch(text):
        text = re.sub(r"\D", "", text)
    number = float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else math.nan
    return int(number) if number.is_integer() and number < 1e9 else None


def is_blank(text: str) -> bool:
    return not text.strip("-–—")


def read_times(dates: Sequence[str], times: Sequence[str]) -> list[datetime | None]:
    """Day first or month first: whichever reads more of them, and then whichever jumps about less."""

    def misfit(read: list[datetime | None]) -> tuple[int, float]:
        jumps = (abs(later - earlier).total_seconds() for earlier, later in pairwise(filter(None, read)))
        return read.count(None), sum(jumps)

    return min((_read_all(dates, times, day_first) for day_first in (True, False)), key=misfit)


def _read_all(dates: Sequence[str], times: Sequence[str], day_first: bool) -> list[datetime | None]:
    read, found = cache(_read_one), list[datetime | None]()
    day: datetime | None = UNDATED
    for date, time in zip(dates, times, strict=True):
        day = read(date, UNDATED, day_first) if date else day  # a date is often written once an evening
        found.append(read(time, day, day_first) if day and time else None)
    return found


def _read_one(text: str, day: datetime, day_first: bool) -> datetime | None:
    if re.fullmatch(r"[0-9]{5}([.,][0-9]+)?", text):  # a date whose cell has lost its format
        return _SPREADSHEETS_DAY_0 + timedelta(seconds=round(float(text.replace(",", ".")) * 86_400))
    if re.fullmatch(r"[\d.,]{1,5}", text):  # a round's number, or a length: it would pass for a day
        return None
    text = re.sub(r"([ap])\. ?m\.", r"\1m", text)
    day_first = day_first and not re.match(r"\d{4}", text)
    try:
        return _parser().parse(text, default=day, dayfirst=day_first, ignoretz=True)
    except (ValueError, ArithmeticError):
        return None


@cache
def _parser() -> parser.parser:
    forms: list[Any] = [
        (width, "format", code) for width in ("wide", "abbreviated") for code in ("en", "es", "pt")
    ]
    months = [[get_month_names(*form)[month].strip(".") for form in forms] for month in range(1, 13)]
    days = {re.split(r"\W", day)[0] for form in forms for day in get_day_names(*form).values()}
    words = {
        "MONTHS": [(*own, *(name[:3] for name in own)) for own in months],
        "JUMP": [*parser.parserinfo.JUMP, "de", "del", "feira", *days - {"mar"}],  # also a month
    }
    return parser.parser(type("InThreeLanguages", (parser.parserinfo,), words)())
