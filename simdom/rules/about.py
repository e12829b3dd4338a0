"""What a change to a rule is about: when it comes up, and the figure that shows who gains."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple


class Occasion(NamedTuple):
    key: str  # of its words, under `occasions`
    when: str  # a condition and a value, as measures have them
    figure: str = "points"
    n: int = 0  # the number in its words


class Concern(NamedTuple):
    metrics: tuple[str, ...]  # of the game at large, that it bears on directly
    # From the rules before and after the change. None for a rule that always applies.
    occasions: Callable[[Any, Any], Iterable[Occasion]] | None = None


_LENGTH, _BLOCKS = ("deals_per_match",), ("blocked",)


def _when(metrics: tuple[str, ...], *occasion: Any) -> Concern:
    return Concern(metrics, lambda a, b: [Occasion(*occasion)])


def _thrown_in(field: str, fact: str) -> Callable[[Any, Any], list[Occasion]]:
    def occasions(*both: Any) -> list[Occasion]:
        least = min(filter(None, (getattr(rules, field) for rules in both)), default=0)
        return [Occasion(field, f"{fact} >= {least}", f"{fact}_share", least)] * bool(least)

    return occasions


def _last_tile(name: str, on_any_ends: str, pays: Callable[[Any], object]) -> Concern:
    """The fact `name` goes by each variant's own `_ends`, so where those differ it would be two things."""

    def occasions(*both: Any) -> list[Occasion]:
        ends = [getattr(rules, f"{name}_ends") for rules in both]
        paid = {own for own, rules in zip(ends, both, strict=True) if pays(rules)}
        if ends[0] == ends[1]:
            return [Occasion(name, name)]
        if pays(both[0]) == pays(both[1]):
            return [Occasion(f"{name}_on_equal_ends", f"{on_any_ends} and equal_ends")]
        return [Occasion(name, on_any_ends + " and not equal_ends" * ("any" not in paid))]

    return Concern(_LENGTH, occasions)


def _after_a_tie(key: str, figure: str = "points") -> Concern:
    """Under `one_all` a wipe counts as a deal that nobody won, and the words must say so."""
    return Concern(
        (), lambda a, b: [Occasion(key + "_or_wipe" * (a.one_all or b.one_all), "unwon_before > 0", figure)]
    )


def _double_blank(*both: Any) -> list[Occasion]:
    if any(rules.scoring == "wins" for rules in both):
        return [Occasion("blank_in_a_block", "blocked and double_blank_left", "double_blank_share")]
    return [Occasion("double_blank", "double_blank_left")]


def _entry(*both: Any) -> list[Occasion]:
    most = max(rules.min_entry for rules in both)
    return [Occasion("min_entry", f"0 < entry_points < {most}", n=most)]


def _prizes(*both: Any) -> list[Occasion]:
    deals = max(len(rules.deal_bonuses) for rules in both)
    return [Occasion("deal_bonuses", f"deal <= {deals} and not blocked", n=deals)]


_DOUBLES, _SUIT = (
    _thrown_in("redeal_doubles", "most_doubles_dealt"),
    _thrown_in("redeal_suit", "longest_suit_dealt"),
)

TILES = Concern(("blocked", "deals_per_match"))
OPENING = Concern(("first_opener_match_share", "opener_deal_share"))
LENGTH, DRAWS = Concern(_LENGTH), Concern(("match_draw",))
DOUBLES, LONG_SUIT = Concern((), _DOUBLES), Concern((), _SUIT)
ANY_REDEAL = Concern((), lambda a, b: [*_DOUBLES(a, b), *_SUIT(a, b)])
TIE = _when((), "tie", "tied", "opener_share")
OPENING_AFTER_A_TIE, CARRY = _after_a_tie("opening_after_a_tie", "opener_share"), _after_a_tie("carry")
BLOCK_COUNT = _when(_BLOCKS, "block_count", "blocked", "last_player_share")
BLOCK_POINTS = _when((*_BLOCKS, *_LENGTH), "block_points", "blocked")
LOST_BLOCK = _when(_BLOCKS, "lost_block", "blocked and last_player_share == 0")
DOUBLE_BLANK, ENTRY, PRIZES = Concern(_LENGTH, _double_blank), Concern((), _entry), Concern(_LENGTH, _prizes)
CAPICUA = _last_tile(
    "capicua",
    "any_capicua",
    lambda rules: (
        (rules.capicua_bonus or rules.capicua_factor > 1) and (rules.capicua_bonus, rules.capicua_factor)
    ),
)
CHUCHAZO = _last_tile("chuchazo", "any_chuchazo", lambda rules: rules.chuchazo_bonus)
LAST_DOUBLE = _when(_LENGTH, "last_double", "out_on_a_double and not equal_ends")
DOMINAO = _when(_LENGTH, "dominao", "out_on_a_double and equal_ends")
MILO = _when(_LENGTH, "milo", "milo")
PASS = _when(_LENGTH, "pass", "passes > 0 or blocked")
FIRST_PASS = _when(_LENGTH, "first_pass", "deal == 1 and (passes > 0 or blocked)")
ROUND_PASS = _when(_LENGTH, "round_pass", "round_passes > 0")
OPENING_PASS = _when(_LENGTH, "opening_pass", "opening_pass")
PASS_LIMIT = _when((), "pass_limit", "passes_reach_target")
