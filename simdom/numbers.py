"""Numbers as people type them."""

import math
import numbers
import re
from decimal import Decimal, InvalidOperation

from simdom.errors import Phrase, SimdomError, quote

_GROUPED = re.compile(r"[+-]?\d{1,3}([,_ '\u00a0\u202f])\d{3}(\1\d{3})*")
_DOTTED_THOUSAND = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_DOTTED_MILLIONS = re.compile(r"\d{1,3}(\.\d{3}){2,}")


def whole_number(value: object, name: str, low: int, high: int) -> int:
    """Read `1000000`, `1e6` or `1,000,000`, and insist on `low <= value <= high`."""
    if isinstance(value, str) and _DOTTED_THOUSAND.fullmatch(value.strip()):
        words = {"name": name, "value": quote(value), "plain": value.strip().replace(".", "")}
        cause = Phrase("{name} = {value} can be read two ways. For thousands, write {plain}.", **words)
        raise SimdomError(cause)
    number = _decimal(value)
    if number is None or not low <= number <= high or number != number.to_integral_value():
        asked = {"name": name, "low": low, "high": high, "value": quote(value)}
        cause = Phrase("{name} must be a whole number from {low:,} to {high:,}, not {value}.", **asked)
        raise SimdomError(cause)
    return int(number)


def fraction(value: object, name: str, low: float = 0, high: float = 1e9) -> float:
    """Read `0.001`, `0.1%` or `0,1 %`, and insist on `low <= value <= high`."""
    text = str(value).strip()
    digits = text.removesuffix("%")
    number = _decimal(digits if "." in digits else digits.replace(",", "."))
    result = math.nan if number is None else float(number) / (100 if text.endswith("%") else 1)
    if not low <= result <= high:
        span = f"from {low:g} to {high:,.10g}"
        raise SimdomError(f"{name} must be a number {span}, such as 0.005 or 0.5%, not {quote(value)}.")
    return result


def _decimal(value: object) -> Decimal | None:
    if isinstance(value, bool) or not isinstance(value, str | numbers.Real | Decimal):
        return None
    text = str(value).strip()
    if _GROUPED.fullmatch(text) or _DOTTED_MILLIONS.fullmatch(text):
        text = re.sub(r"[^\d+-]", "", text)
    try:
        number = Decimal(text)
    except InvalidOperation:
        return None
    return number if number.is_finite() else None


def truth(value: object, name: str) -> bool:
    """None, 0, 1 and NumPy's truths will do. To Python, `"no"` is true, and an array's truth is an error."""
    if value is None or (not isinstance(value, str) and str(value) in ("True", "False", "0", "1")):
        return bool(value)
    raise SimdomError(f"{name} must be True or False, not {quote(value)}.")
