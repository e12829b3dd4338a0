"""Every rule field, declared once, in the order of play. A released default or value never changes."""

from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from simdom.errors import SimdomError
from simdom.rules import about
from simdom.rules.declaration import ByUnit, Stage, declared_in, rule
from simdom.rules.kinds import Bonus, BonusByDeal, Choice, NeverOr, Points, Whole, YesOrNo
from simdom.tiles import TILE_SETS


def _always(rules: Any) -> bool:
    return True


def _if_pips_count(rules: Any) -> bool:
    """Where only wins count, good play is to win each deal in any case."""
    return rules.scoring != "wins"


_dealing = partial(rule, topic="dealing", acts_in=Stage.BEFORE_THE_LEAD)
_opening = partial(rule, topic="opening", acts_in=Stage.BEFORE_THE_LEAD)
_later_opening = partial(rule, topic="opening", acts_in=Stage.BEFORE_LATER_LEADS)
_block = partial(rule, topic="blocks", acts_in=Stage.WINNER, sways_play=_always)
_points = partial(rule, topic="points", acts_in=Stage.POINTS, sways_play=_always)
_going_out = partial(rule, topic="out_bonuses", acts_in=Stage.POINTS, sways_play=_always)
_passes = partial(rule, topic="pass_bonuses", acts_in=Stage.POINTS, sways_play=_always)
_match = partial(rule, topic="match", acts_in=Stage.MATCH)


def has_redeals(rules: Any) -> bool:
    return 0 < rules.redeal_doubles <= rules.hand_size or 0 < rules.redeal_suit <= rules.hand_size


def always_has_a_winner(rules: Any) -> bool:
    return rules.block_winner != "none" and rules.tie not in ("none", "more_tiles")


def halves_matter(rules: Any, counts: str) -> bool:
    """Whether so many `deals`, `matches` or `ties` have no winner that a share is no count of wins."""
    if counts == "matches":
        return bool(rules.draw_if_losers_below or rules.draw_if_losers_reach)
    return rules.block_winner == "none" if counts == "deals" else not always_has_a_winner(rules)


def blocks_have_own_scoring(rules: Any) -> bool:
    """Whether `block_points` pays pips after some blocks, whatever `scoring` is."""
    return rules.block_points == "both" or (rules.block_points != "winner" and rules.block_winner != "none")


def carries_pips(rules: Any) -> bool:
    return rules.tie_carry == "pips" and not always_has_a_winner(rules)


def scores_no_pips(rules: Any) -> bool:
    return rules.scoring == "wins" and not blocks_have_own_scoring(rules) and not carries_pips(rules)


def _nobody_wins_a_block(rules: Any) -> list[str]:
    return ["block_winner"] * (rules.block_winner == "none")


def _holder_opens_later(rules: Any) -> bool:
    return rules.next_opener == "double_six" and rules.after_no_winner != "same"


def _holder_always_due(rules: Any) -> bool:
    return _holder_opens_later(rules) and rules.first_opener == "double_six"


def _holder_always_leads(rules: Any) -> bool:
    return _holder_always_due(rules) and rules.cede in ("never", "free_leads")


def _holder_never_opens(rules: Any) -> bool:
    after_a_tie = rules.after_no_winner == "double_six" and not always_has_a_winner(rules)
    return not (rules.streak or after_a_tie or "double_six" in (rules.first_opener, rules.next_opener))


@lru_cache(maxsize=1024)
def pays_for_passes(rules: Any) -> bool:
    return any(bonuses(rules, "pass_bonuses"))


def only_winners_have_points(rules: Any) -> bool:
    """Whether the winners of a deal always score, and the losers never."""
    is_plain = rules.scoring == "wins" and rules.block_points == "winner" and rules.min_entry <= 1
    return is_plain and not pays_for_passes(rules)


def _no_pass_is_paid(rules: Any) -> list[str]:
    return ["pass_bonus"] * (not pays_for_passes(rules))


def _limits_pass_bonuses(rules: Any) -> bool:
    return rules.pass_bonus_limit and not _no_pass_is_paid(rules)


def _carries_wins(rules: Any) -> bool:
    return rules.tie_carry not in ("none", "pips")


def _stops_one_all(rules: Any) -> list[str]:
    """It needs a wipe, a carry that counts deals, and a score of exactly 1."""
    stops = {
        "streak": not rules.streak,
        "tie_carry": not _carries_wins(rules),
        "min_entry": rules.min_entry > 1,
    }
    return [field for field, does_stop in stops.items() if does_stop]


def _one_all_acts(rules: Any) -> bool:
    return rules.one_all and not _stops_one_all(rules)


@dataclass(frozen=True, init=False, repr=False)
class RuleFields:
    tile_set: str = _dealing("double_six", Choice(*TILE_SETS), about.TILES)
    hand_size: int = _dealing(7, Whole(5, 10), about.TILES, usual=(6, 7, 9, 10))
    redeal_doubles: int = _dealing(
        0,
        NeverOr(4, 5, 6, 7),
        about.DOUBLES,
        idle_when=lambda rules: rules.redeal_doubles > rules.hand_size and ["hand_size"],
        always_said=True,
        often_argued=True,
    )
    redeal_suit: int = _dealing(
        0,
        NeverOr(5, 6, 7),
        about.LONG_SUIT,
        idle_when=lambda rules: rules.redeal_suit > rules.hand_size and ["hand_size"],
    )
    redeal: str = _dealing(
        "forced",
        Choice("forced", "on_request"),
        about.ANY_REDEAL,
        idle_when=lambda rules: not has_redeals(rules) and ["redeal_doubles", "redeal_suit"],
        always_said=True,
    )

    opening_double: str = _opening(
        "highest",
        Choice("highest", "one", "blank"),
        about.OPENING,
        idle_when=lambda rules: _holder_never_opens(rules) and ["first_opener", "next_opener"],
    )
    first_opener: str = _opening(
        "double_six",
        Choice("double_six", "draw", "rotate"),
        about.OPENING,
        usual=("double_six", "draw"),  # to take turns is the same game as to draw
        always_said=True,
        often_argued=True,
    )
    next_opener: str = _later_opening(
        "rotate", Choice("rotate", "winner", "double_six"), about.OPENING, always_said=True, often_argued=True
    )
    after_no_winner: str = _later_opening(
        "usual",
        Choice("usual", "same", "double_six"),
        about.OPENING_AFTER_A_TIE,
        idle_when=lambda rules: (
            ["tie"] if always_has_a_winner(rules) else _holder_opens_later(rules) and ["next_opener"]
        ),
        always_said=True,
    )
    cede: str = _opening(
        "never",
        Choice("never", "later_deals", "any_deal", "free_leads"),
        about.OPENING,
        in_first_deal=lambda value: "never" if value == "later_deals" else value,
        idle_when=lambda rules: (
            rules.cede == "free_leads" and _holder_always_due(rules) and ["first_opener", "next_opener"]
        ),
    )
    lead: str = _opening(
        "any",
        Choice("any", "double"),
        about.OPENING,
        idle_when=lambda rules: _holder_always_leads(rules) and ["first_opener", "next_opener"],
    )

    block_winner: str = _block(
        "team",
        Choice("team", "individual", "duel", "none"),
        about.BLOCK_COUNT,
        always_said=True,
        often_argued=True,
    )
    tie: str = _block(
        "none",
        Choice("none", "opener", "more_tiles", "blocker", "against_blocker"),
        about.TIE,
        sways_play=lambda _: False,  # a tie cannot be foreseen, and adept gains nothing by playing for one
        idle_when=_nobody_wins_a_block,
        always_said=True,
        often_argued=True,
    )

    scoring: str = _points(
        "losers", Choice("losers", "all", "wins"), about.LENGTH, always_said=True, often_argued=True
    )
    block_points: str = _points(
        "winner",
        Choice("winner", "both", "losers", "all"),
        about.BLOCK_POINTS,
        idle_when=lambda rules: (
            ["scoring"]
            if rules.block_points == rules.scoring
            else rules.block_points in ("losers", "all") and rules.block_winner == "none" and ["block_winner"]
        ),
    )
    double_blank: int = _points(
        0,
        Whole(0, 100),
        about.DOUBLE_BLANK,
        usual=(0, 10, 25, 50),
        acts_in=Stage.WINNER,
        idle_when=lambda rules: (
            scores_no_pips(rules) and rules.block_winner == "none" and ["scoring", "block_winner"]
        ),
    )
    rounding: str = _points(
        "none",
        Choice("none", "tenth", "down_to_ten", "nearest_ten"),
        about.LENGTH,
        idle_when=lambda rules: scores_no_pips(rules) and ["scoring"],
    )
    capicua_factor: int = _points(1, Whole(1, 4), about.CAPICUA, usual=(1, 2))
    block_bonus: int = _points(0, Bonus(), about.BLOCK_POINTS, idle_when=_nobody_wins_a_block)
    lost_block_factor: int = _points(
        1, Whole(1, 4), about.LOST_BLOCK, usual=(1, 2), idle_when=_nobody_wins_a_block
    )
    lost_block_bonus: int = _points(0, Bonus(), about.LOST_BLOCK, idle_when=_nobody_wins_a_block)
    tie_carry: str = _points(
        "none",
        Choice("none", "plus_one", "double", "multiply", "pips"),
        about.CARRY,
        acts_in=Stage.MATCH,
        idle_when=lambda rules: always_has_a_winner(rules) and not _one_all_acts(rules) and ["tie"],
    )
    min_entry: int = _points(0, Points(), about.ENTRY, usual=ByUnit((0, 13, 25), (0, 2), (0,)))

    deal_bonuses: tuple[int, ...] = _going_out(
        (),
        BonusByDeal(),
        about.PRIZES,
        usual=ByUnit(((), (50, 25), (100, 75, 50, 25)), ((), (5, 2)), ((), (1,))),
        in_first_deal=lambda value: sum(value[:1]),
    )
    capicua_bonus: int = _going_out(0, Bonus(), about.CAPICUA, often_argued=True)
    capicua_ends: str = _going_out(
        "any",
        Choice("any", "different"),
        about.CAPICUA,
        idle_when=lambda rules: not rules.capicua_bonus and rules.capicua_factor == 1 and ["capicua_bonus"],
    )
    chuchazo_bonus: int = _going_out(0, Bonus(), about.CHUCHAZO)
    chuchazo_ends: str = _going_out(
        "any",
        Choice("any", "one_blank"),
        about.CHUCHAZO,
        idle_when=lambda rules: not rules.chuchazo_bonus and ["chuchazo_bonus"],
    )
    double_bonus: int = _going_out(0, Bonus(), about.LAST_DOUBLE)
    dominao_bonus: int = _going_out(0, Bonus(), about.DOMINAO)
    milo_bonus: int = _going_out(0, Bonus(), about.MILO)

    pass_bonus: int = _passes(0, Bonus(), about.PASS)
    first_pass_bonus: int = _passes(0, Bonus(), about.FIRST_PASS)
    round_pass_bonus: int = _passes(0, Bonus(), about.ROUND_PASS)
    opening_pass_bonus: int = _passes(0, Bonus(), about.OPENING_PASS)
    opening_pass: str = _passes(
        "by_lead",
        Choice("by_lead", "flat", "partner_plays"),
        about.OPENING_PASS,
        idle_when=lambda rules: not rules.opening_pass_bonus and ["opening_pass_bonus"],
    )
    pass_bonus_limit: bool = _passes(False, YesOrNo(), about.PASS_LIMIT, idle_when=_no_pass_is_paid)
    pass_bonus_may_reach: bool = _passes(
        False,
        YesOrNo(),
        about.PASS_LIMIT,
        idle_when=lambda rules: _no_pass_is_paid(rules) if rules.pass_bonus_limit else ["pass_bonus_limit"],
    )

    target: int = _match(
        100,
        Points(1, 100_000),
        about.LENGTH,
        usual=ByUnit(
            (50, 75, 100, 125, 150, 175, 200, 250, 300, 400, 500),
            (5, 8, 10, 15, 20, 25, 30, 40),
            (2, 3, 4, 5, 6, 7, 8, 10),
        ),
        acts_early_when=_limits_pass_bonuses,
        always_said=True,
        often_argued=True,
    )
    max_deals: int = _match(0, Whole(0, 10_000), about.LENGTH, usual=(0, 4, 6, 8, 10, 12, 16))
    draw_if_losers_below: int = _match(
        0, Points(), about.DRAWS, usual=ByUnit((0, 50), (0, 5), (0, 5)), sways_play=_always
    )
    draw_if_losers_reach: int = _match(
        0, Points(), about.DRAWS, usual=ByUnit((0, 50), (0, 5), (0, 5)), sways_play=_if_pips_count
    )
    streak: bool = _match(False, YesOrNo(), about.LENGTH, sways_play=_if_pips_count)
    one_all: bool = _match(False, YesOrNo(), about.LENGTH, idle_when=_stops_one_all)

    def _check(self) -> None:
        """The one combination that cannot be played."""
        sizes = TILE_SETS[self.tile_set].hand_sizes
        if self.hand_size not in sizes:
            other = next(name for name, tiles in TILE_SETS.items() if self.hand_size in tiles.hand_sizes)
            raise SimdomError(
                f"hand_size = {self.hand_size} does not fit tile_set = {self.tile_set}, which deals from "
                f"{sizes[0]} to {sizes[-1]} each. Change hand_size, or set tile_set={other}."
            )


DECLARED = declared_in(RuleFields)
FIELDS = tuple(DECLARED)
CHOICES = {name: field.kind.words for name, field in DECLARED.items() if isinstance(field.kind, Choice)}
TOPICS = {
    topic: tuple(name for name, field in DECLARED.items() if field.topic == topic)
    for topic in dict.fromkeys(field.topic for field in DECLARED.values())
}


def bonuses(rules: RuleFields, topic: str | None = None) -> list[int]:
    """The size of each bonus, or of each under one topic."""
    found: list[int] = []
    for name in TOPICS[topic] if topic else FIELDS:
        kind, value = DECLARED[name].kind, getattr(rules, name)
        found += value if isinstance(kind, BonusByDeal) else [value] if isinstance(kind, Bonus) else []
    return found
