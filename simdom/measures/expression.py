"""Expressions of facts. They are data: parsed against a short list of forms, and never run as Python."""

import ast
import math
import re
import warnings
from collections.abc import Callable
from functools import reduce
from itertools import pairwise
from typing import Any

import numpy as np

from simdom.errors import SimdomError, quote
from simdom.measures.facts import TRUTH, Domain, Facts, Values
from simdom.measures.formula import FACTS, Formula, fact_named
from simdom.tiles import Tile

LONGEST, DEEPEST = 1000, 50
# Arithmetic is in floats, which cannot wrap, and which hold every whole number and half up to here.
LARGEST_STEP = 10**15
_LARGEST_NUMBER = 2**63 - 1

_ARITHMETIC = {ast.Add: np.add, ast.Sub: np.subtract, ast.Mult: np.multiply}
_LOGIC = {ast.And: np.logical_and, ast.Or: np.logical_or}
_COMPARISONS = {
    **{ast.Eq: np.equal, ast.NotEq: np.not_equal, ast.Lt: np.less, ast.LtE: np.less_equal},
    **{ast.Gt: np.greater, ast.GtE: np.greater_equal},
}
_EXTREMES: dict[str, Callable[..., Any]] = {"min": np.minimum, "max": np.maximum}
_FORMS = "Use facts, whole numbers and tiles with + - *, comparisons, and, or, not, abs, min and max."
_HINTS = (
    (r"(?<![<>=!])=(?!=)", "To compare, write == rather than =."),
    (r"\d*\.\d", "Numbers are whole. For a share of a half, write 2 * opener_share == 1."),
    (r"/", "There is no division: multiply the other side instead."),
    (r"[&|]", 'Write "and" and "or" in words.'),
    (r"[\[\]]", "A tile is written as [5-6], with halves from 0 to 9."),
    (r"[^\w\s+\-*<>=!(),]", _FORMS),
)
_TILE, _BARE_TILE = re.compile(r"\[\s*(\d)\s*[-–|:/, ]?\s*(\d)\s*\]"), re.compile(r"\b\d\s*-\s*\d\b")


class Expression(Formula):
    def __init__(self, text: str) -> None:
        self._tree = _parsed(text)
        self.scale = _checked(self._tree, 1)
        self.text = _TILE.sub(r"[\1-\2]", ast.unparse(self._tree))
        self.facts = frozenset(node.id for node in ast.walk(self._tree) if isinstance(node, ast.Name)) & {
            *FACTS
        }
        is_about_tiles = not self.facts or any(own == "lead" or own.endswith("_hand") for own in self.facts)
        if is_about_tiles and (bare := _BARE_TILE.search(_TILE.sub("", text))):
            tile = "".join(bare[0].split())
            raise SimdomError(f"{quote(bare[0])} would be a subtraction. For the tile, write [{tile}].")

    def __call__(self, facts: Facts) -> Values:
        return _value(self._tree, facts)


def _parsed(text: str) -> ast.expr:
    if len(text) > LONGEST:
        raise SimdomError(f"the expression has {len(text):,} characters; the limit is {LONGEST:,}.")
    for pattern, hint in _HINTS:
        if found := re.search(pattern, _TILE.sub(" ", text)):
            raise SimdomError(f"{quote(found[0])} cannot stand in {quote(text)}. {hint}")
    words = re.sub(r"(?i)\b(and|or|not)\b", lambda found: found[0].lower(), " ".join(text.split()))
    words = re.sub(r"(?i)\b(true|false)\b", lambda found: found[0].title(), words)
    words = _TILE.sub(lambda found: "[{}, {}]".format(*sorted(map(int, found.groups()))), words)
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(words, mode="eval").body
    except (RecursionError, MemoryError):
        raise _too_deep() from None
    except SyntaxError as error:
        if "nested" in error.msg:
            raise _too_deep() from None
        raise SimdomError(f"{quote(text)} is not an expression. {_FORMS}") from None


def _too_deep() -> SimdomError:
    return SimdomError(f"the expression is nested too deeply; the limit is {DEEPEST} levels.")


def _checked(node: ast.expr, depth: int) -> Domain:
    """What values it can take. On the way, each fact's name is put in its usual spelling."""
    if depth > DEEPEST:
        raise _too_deep()

    def scales(*inner: ast.expr) -> list[Domain]:
        return [_checked(own, depth + 1) for own in inner]

    match node:
        case ast.Name():
            node.id = fact_named(node.id)
            return FACTS[node.id].scale
        case ast.Constant(value=int(number)):
            if number > _LARGEST_NUMBER:
                raise SimdomError(f"{quote(number)} is too large; the limit is {_LARGEST_NUMBER:,}.")
            return _spanning([number], [])
        case ast.List():
            return _spanning([_tile_number(node)], [])
        case ast.UnaryOp(ast.Not(), operand):
            scales(operand)
            return TRUTH
        case ast.BoolOp(_, operands):
            scales(*operands)
            return TRUTH
        case ast.Compare(left, comparisons, rights) if all(type(own) in _COMPARISONS for own in comparisons):
            scales(left, *rights)
            return TRUTH
        case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
            (a,) = scales(operand)
            return _spanning([-a.low, -a.high], [a]) if isinstance(sign, ast.USub) else a
        case ast.BinOp(left, operator, right) if type(operator) in _ARITHMETIC:
            a, b = scales(left, right)
            return _spanning(_corners(_ARITHMETIC[type(operator)], a, b), [a, b])
        case ast.Call(ast.Name("abs"), [operand], []):
            (a,) = scales(operand)
            return _spanning([max(a.low, -a.high, 0), max(-a.low, a.high)], [a])
        case ast.Call(ast.Name(name), [_, _, *_] as operands, []) if name in _EXTREMES:
            inner, extreme = scales(*operands), min if name == "min" else max
            return _spanning([extreme(own.low for own in inner), extreme(own.high for own in inner)], inner)
    raise SimdomError(f"{quote(ast.unparse(node))} cannot be worked out. {_FORMS}")


def _tile_number(node: ast.List) -> int:
    return Tile(*ast.literal_eval(node)).number


def _corners(operator: np.ufunc, a: Domain, b: Domain) -> list[float]:
    """Where the result is least and greatest. 0 times infinity, or infinity less itself, adds nothing."""
    with np.errstate(all="ignore"):
        corners = [float(operator(float(x), float(y))) for x in (a.low, a.high) for y in (b.low, b.high)]
    return [corner for corner in corners if not math.isnan(corner)] or [0]


def _spanning(values: list[float], made_of: list[Domain]) -> Domain:
    return Domain(np.float64, min(values), max(values), any(own.in_points for own in made_of))


def _value(node: Any, facts: Facts) -> Any:
    match node:
        case ast.Name(name):
            return facts[name]
        case ast.Constant(number):
            return np.int64(number)  # type: ignore[arg-type]
        case ast.List():
            return np.int64(_tile_number(node))
        case ast.UnaryOp(ast.Not(), operand):
            return np.logical_not(_value(operand, facts))
        case ast.UnaryOp(sign, operand):
            value = _value(operand, facts)
            return np.negative(value, dtype=np.float64) if isinstance(sign, ast.USub) else value
        case ast.BoolOp(operator, operands):
            return reduce(_LOGIC[type(operator)], (_value(operand, facts) for operand in operands))
        case ast.Compare(left, comparisons, rights):
            sides = pairwise(_value(side, facts) for side in (left, *rights))
            truths = (_COMPARISONS[type(own)](*pair) for own, pair in zip(comparisons, sides, strict=True))
            return reduce(np.logical_and, truths)
        case ast.BinOp(left, operator, right):
            a, b = (_exact(_value(side, facts), side) for side in (left, right))
            return _exact(_ARITHMETIC[type(operator)](a, b, dtype=np.float64), node)
        case ast.Call(ast.Name(name), operands):
            values = [_value(operand, facts) for operand in operands]
            return np.abs(values[0]) if name == "abs" else reduce(_EXTREMES[name], values)


def _exact(values: Values, node: ast.expr) -> Values:
    if values.dtype != np.bool_ and max(values.max(), -values.min()) > LARGEST_STEP:
        raise SimdomError(
            f"{quote(ast.unparse(node))} is too large for arithmetic; the limit is {LARGEST_STEP:,}."
        )
    return values
