"""What each rule field may hold, and how a typed value is read."""

import re
from collections.abc import Iterable, Mapping, Set
from typing import TypeAlias

from simdom.errors import SimdomError, choose, fold, quote
from simdom.numbers import whole_number

Value: TypeAlias = str | int | bool | tuple[int, ...]

TOPICS = {
    "dealing": ("redeal_doubles", "redeal"),
    "opening": ("first_opener", "next_opener", "after_no_winner", "cede", "lead"),
    "blocks": ("block_winner", "tie"),
    "points": ("scoring", "block_points", "double_blank", "rounding"),
    "out_bonuses": (
        "deal_bonuses",
        "capicua_bonus",
        "capicua_ends",
        "chuchazo_bonus",
        "chuchazo_ends",
        "double_bonus",
        "dominao_bonus",
        "milo_bonus",
    ),
    "pass_bonuses": ("pass_bonus", "first_pass_bonus", "round_pass_bonus", "opening_pass_bonus"),
    "match": ("target", "draw_if_losers_below", "draw_if_losers_reach", "streak"),
}
FIELDS = tuple(field for fields in TOPICS.values() for field in fields)

CHOICES = {
    "redeal": ("forced", "on_request"),
    "first_opener": ("double_six", "draw", "rotate"),
    "next_opener": ("rotate", "winner", "double_six"),
    "after_no_winner": ("usual", "same", "double_six"),
    "cede": ("never", "later_deals", "any_deal"),
    "lead": ("any", "double"),
    "block_winner": ("team", "individual", "duel", "none"),
    "tie": ("none", "opener", "more_tiles", "blocker", "against_blocker"),
    "scoring": ("losers", "all", "wins"),
    "block_points": ("winner", "both"),
    "rounding": ("none", "tenth", "down_to_ten", "nearest_ten"),
    "capicua_ends": ("any", "different"),
    "chuchazo_ends": ("any", "one_blank"),
}
REDEAL_THRESHOLDS = (0, 4, 5, 6, 7)
MOST_DEAL_BONUSES = 10_000
_BONUS_RANGE = (0, 10_000)
_RANGES = {"double_blank": (0, 100), "target": (1, 100_000)}
_YES = ("true", "yes", "on", "si", "1")
_NO = ("false", "no", "off", "0")


def field_named(typed: object) -> str:
    return choose(typed, FIELDS, "a rule field")


def parse_field(field: object, value: object) -> tuple[str, Value]:
    """A field and its value as `Rules` holds them, from any ordinary spelling of either."""
    name = field_named(field)
    if name in CHOICES:
        try:
            return name, choose(value, CHOICES[name], f"{'an' if name[0] in 'aeiou' else 'a'} {name} rule")
        except SimdomError as error:
            raise SimdomError(f"{name} = {error}") from None
    if name == "redeal_doubles":
        return name, _redeal_threshold(value)
    if name == "deal_bonuses":
        return name, _deal_bonuses(value)
    if name == "streak":
        return name, _yes_or_no(value, name)
    return name, whole_number(value, name, *_RANGES.get(name, _BONUS_RANGE))


def parse_fields(typed: Mapping[str, object]) -> dict[str, Value]:
    fields: dict[str, Value] = {}
    for spelling, typed_value in typed.items():
        name, value = parse_field(spelling, typed_value)
        if name in fields:
            raise SimdomError(f"{name} is given twice, once as {quote(spelling)}. Remove one.")
        fields[name] = value
    return fields


def parse_setting(setting: str) -> tuple[str, Value]:
    """Read `FIELD=VALUE`."""
    field, equals, value = str(setting).partition("=")
    if not equals:
        raise SimdomError(f"--set {quote(setting)} needs the form FIELD=VALUE, as in --set tie=blocker.")
    if "=" in value:
        raise SimdomError(f"--set {quote(setting)} sets several fields. Give each its own --set.")
    return parse_field(field, value.strip().strip("\"'"))


def spell_value(value: Value) -> str:
    """A value as `--set` takes it."""
    if isinstance(value, tuple):
        return f"[{','.join(map(str, value))}]"
    return str(value).lower()


def _redeal_threshold(value: object) -> int:
    if fold(str(value)) in ("never", "none"):
        return 0
    try:
        number = whole_number(value, "redeal_doubles", 0, max(REDEAL_THRESHOLDS))
    except SimdomError:
        number = None
    if number is None or number not in REDEAL_THRESHOLDS:
        raise SimdomError(f"redeal_doubles must be 0 (never), 4, 5, 6 or 7, not {quote(value)}.")
    return number


def _deal_bonuses(value: object) -> tuple[int, ...]:
    items: list[object]
    if value is None or isinstance(value, str):
        text = "" if fold(str(value)) == "none" else str(value).strip().strip("[]()")
        items = re.findall(r"[^,;\s]+", text)
        if any(re.fullmatch(r"0\d\d", str(item)) for item in items):
            raise SimdomError(f"deal_bonuses = {quote(value)} can be read two ways. Write 1000, not 1,000.")
    elif isinstance(value, Mapping | Set | bytes):
        raise SimdomError(f"deal_bonuses must be a list such as [100, 75], not {quote(value)}.")
    else:
        items = list(value) if isinstance(value, Iterable) and getattr(value, "ndim", None) != 0 else [value]
    if len(items) > MOST_DEAL_BONUSES:
        raise SimdomError(f"deal_bonuses lists {len(items):,} deals; the limit is {MOST_DEAL_BONUSES:,}.")
    return tuple(whole_number(item, "each of deal_bonuses", *_BONUS_RANGE) for item in items)


def _yes_or_no(value: object, name: str) -> bool:
    spelling = fold(str(value))
    if spelling not in _YES + _NO:
        raise SimdomError(f"{name} must be true or false, not {quote(value)}.")
    return spelling in _YES
