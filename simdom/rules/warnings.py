"""Combinations that are playable but probably not what was meant."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from simdom.language import Language, Remark
from simdom.rules.endless import obstacle_to_ending
from simdom.rules.fields import DECLARED, FIELDS, blocks_have_own_scoring, bonuses, carries_pips
from simdom.rules.kinds import spell_value
from simdom.rules.model import Rules, changes_from_default, differences
from simdom.rules.resolve import NamedRules

# One deal scored in pips commonly gives 20, and nobody plays to 50 wins.
_SHORT_TARGET = 20
_LONG_TARGET = 50


def warn_if_endless(variants: Iterable[NamedRules]) -> None:
    """For whoever is about to play whole matches."""
    for named in {(named.name, named.rules): named for named in variants}.values():
        if obstacle_to_ending(named.rules):
            Remark(partial(_about, named, _ending_notes, 0)).log()


def warn_of_slips(named: NamedRules) -> None:
    for place in range(len(slips(named.rules))):
        Remark(partial(_about, named, slips, place)).log()


def _about(named: NamedRules, kind: Callable[[Rules, Language], list[str]], place: int, say: Language) -> str:
    return f"{named.name}: {kind(named.rules, say)[place]}"


def notes(rules: Rules, language: Language | str = "en") -> list[str]:
    """A sentence for each probable mistake."""
    return _ending_notes(rules, language) + slips(rules, language)


def slips(rules: Rules, language: Language | str = "en") -> list[str]:
    """The notes that `warn_if_endless` does not give."""
    changed = changes_from_default(rules)
    # What came with a preset is no slip of the user's.
    inherited = changed.keys() - differences(Rules.preset(rules._origin or "standard"), rules).keys()
    return [_note(key, rules, language) for key in likely_mistakes(rules)] + [
        _note("idle", rules, language, setting=f"{field}={spell_value(changed[field])}", cause=cause)
        for field, cause in idle_fields(rules).items()
        if field in changed and field not in inherited
    ]


def idle_fields(rules: Rules) -> dict[str, str]:
    """The fields that cannot act under these rules, each with the settings that stop it."""
    causes = {name: field.idle_when(rules) for name, field in DECLARED.items()}
    return {
        name: ", ".join(f"{other}={spell_value(getattr(rules, other))}" for other in others)
        for name, others in causes.items()
        if others
    }


def _ending_notes(rules: Rules, language: Language | str) -> list[str]:
    obstacle = obstacle_to_ending(rules)
    return [_note(obstacle, rules, language)] if obstacle else []


def _note(key: str, rules: Rules, language: Language | str, **more: str) -> str:
    say = Language(language) if isinstance(language, str) else language
    return say(f"rules.note.{key}", **{name: spell_value(getattr(rules, name)) for name in FIELDS}, **more)


def likely_mistakes(rules: Rules) -> Iterator[str]:
    wins, tenths = rules.scoring == "wins", rules.rounding == "tenth"
    below, reach = rules.draw_if_losers_below, rules.draw_if_losers_reach
    if not wins and not tenths and rules.target <= _SHORT_TARGET:
        yield "pips_to_short_target"
    if wins and rules.target >= _LONG_TARGET and not rules.max_deals:
        yield "wins_to_long_target"
    if tenths and not wins and rules.target >= 2 * _LONG_TARGET and not rules.max_deals:
        yield "tenths_to_long_target"
    if wins and not tenths and blocks_have_own_scoring(rules):
        yield "pips_among_wins"
    if wins and not tenths and carries_pips(rules):
        yield "pips_carried_to_wins"
    if max(bonuses(rules)) > rules.target:
        yield "bonus_over_target"
    if 0 < reach <= below:
        yield "always_drawn"
    elif below >= rules.target or (below and rules.streak):
        yield "mostly_drawn"
    if reach >= rules.target:
        yield "seldom_drawn"
