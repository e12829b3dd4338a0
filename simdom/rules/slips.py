"""Combinations that are playable but probably not what was meant."""

from collections.abc import Iterator

from simdom.language import Language
from simdom.rules.fields import FIELDS, spell_value
from simdom.rules.model import Rules, differences

# One deal scored in pips commonly gives 20, and nobody plays to 50 wins.
_SHORT_TARGET = 20
_LONG_TARGET = 50
_LONG_STREAK = 15


def notes(rules: Rules, language: Language | str = "en") -> list[str]:
    """A sentence for each probable slip."""
    say = Language(language) if isinstance(language, str) else language
    values = {name: spell_value(getattr(rules, name)) for name in FIELDS}
    changed = differences(Rules(), rules)
    found = [say(f"rules.note.{slip}", **values) for slip in _slips(rules)]
    found += [
        say("rules.note.idle", setting=f"{field}={values[field]}", cause=cause)
        for field, cause in idle_fields(rules).items()
        if field in changed
    ]
    return found


def idle_fields(rules: Rules) -> dict[str, str]:
    """The fields that cannot act under these rules, each with the settings that stop it."""
    no_pips_scored = rules.scoring == "wins" and rules.block_points == "winner"
    six_opens_later = rules.next_opener == "double_six" and rules.after_no_winner != "same"
    six_always_leads = six_opens_later and rules.first_opener == "double_six" and rules.cede == "never"
    always_a_winner = rules.block_winner != "none" and rules.tie not in ("none", "more_tiles")
    causes = {
        "redeal": (rules.redeal_doubles == 0, "redeal_doubles"),
        "after_no_winner": (always_a_winner, "tie") if always_a_winner else (six_opens_later, "next_opener"),
        "lead": (six_always_leads, "first_opener", "next_opener"),
        "tie": (rules.block_winner == "none", "block_winner"),
        "double_blank": (no_pips_scored and rules.block_winner == "none", "scoring", "block_winner"),
        "rounding": (no_pips_scored, "scoring"),
        "capicua_ends": (rules.capicua_bonus == 0, "capicua_bonus"),
        "chuchazo_ends": (rules.chuchazo_bonus == 0, "chuchazo_bonus"),
    }
    return {
        field: ", ".join(f"{other}={getattr(rules, str(other))}" for other in others)
        for field, (idle, *others) in causes.items()
        if idle
    }


def _slips(rules: Rules) -> Iterator[str]:
    wins, tenths = rules.scoring == "wins", rules.rounding == "tenth"
    below, reach = rules.draw_if_losers_below, rules.draw_if_losers_reach
    bonuses = [getattr(rules, name) for name in FIELDS if name.endswith("_bonus")]
    if not wins and not tenths and rules.target <= _SHORT_TARGET:
        yield "pips_to_short_target"
    if wins and rules.target >= _LONG_TARGET:
        yield "wins_to_long_target"
    if tenths and not wins and rules.target >= 2 * _LONG_TARGET:
        yield "tenths_to_long_target"
    if wins and not tenths and rules.block_points == "both":
        yield "pips_among_wins"
    if max(*bonuses, *rules.deal_bonuses) > rules.target:
        yield "bonus_over_target"
    if 0 < reach <= below:
        yield "always_drawn"
    elif below >= rules.target or (below and rules.streak):
        yield "mostly_drawn"
    if reach >= rules.target:
        yield "seldom_drawn"
    if rules.streak and rules.target >= _LONG_STREAK * (1 if wins or tenths else _SHORT_TARGET):
        yield "long_streak"
