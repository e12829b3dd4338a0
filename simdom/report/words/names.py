"""What a player would call a set of rules, or the bots at a table. A user's own names stay as they are."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from simdom.bots.lineup import split_bots
from simdom.language import Language, capital
from simdom.report.words.digits import short
from simdom.rules import PRESETS, Rules, differences
from simdom.rules.model import name_parts
from simdom.rules.words import in_brief

_MOST_CHANGES = 3  # in one name


class Name(NamedTuple):
    label: str  # standing alone: "Mexico", "Club players"
    where: str  # after a statement: "in Mexico", "between club players"


# The rules that all the variants start from, and each one's own name by its label.
VariantNames: TypeAlias = tuple[Name | None, dict[str, Name]]


def in_own_words(text: Mapping[str, str], say: Language) -> str:
    """An author's text in the report's language, or else in the one that it was written in."""
    return text.get(say.code) or next(iter(text.values()), "")


def preset_name(preset: str, say: Language) -> Name:
    label, key = say(f"names.preset.{preset}"), preset if preset in say.keys("names.where") else "place"
    return Name(label, say(f"names.where.{key}", name=label))


def rules_name(label: str, rules: Rules, say: Language) -> Name:
    origin, fields = name_parts(label, rules)
    return _changed(_origin_name(origin, rules, fields, say), rules, fields, say)


def origin_of(label: str, rules: Rules, say: Language) -> str:
    """The preset or the user's name from which some rules start."""
    origin, fields = name_parts(label, rules)
    return _origin_name(origin, rules, fields, say).label


def variant_names(variants: Mapping[str, Rules], base: str, say: Language) -> VariantNames:
    """Each is named by what tells it from the others. `base` is the name that a sweep's variants share."""
    (first_label, first), *_ = variants.items()
    parts = {label: name_parts(label, rules) for label, rules in variants.items()}
    if base:
        origin, fields = name_parts(base, first)
        parts = {label: (origin, [*dict.fromkeys([*fields, *own])]) for label, (_, own) in parts.items()}
    varied = {field: None for rules in variants.values() for field in differences(first, rules)}
    common = [field for field in parts[first_label][1] if field not in varied]
    origins = {label: _origin_name(start, variants[label], own, say) for label, (start, own) in parts.items()}
    is_all_named = varied.keys() <= {field for _, own in parts.values() for field in own}
    if len(set(origins.values())) > 1 or not is_all_named:
        names = {
            label: _changed(origins[label], rules, [own for own in parts[label][1] if own not in common], say)
            for label, rules in variants.items()
        }
        return _changes(first, common, say) if common else None, told_apart(names)
    shared = _changed(origins[first_label], first, common, say)
    is_pair_of_variations = bool(common) and len(variants) == 2  # so the first has no short name of its own
    says_all = len(varied) == 1 or ((base or is_pair_of_variations) and len(varied) <= _MOST_CHANGES)
    names = {
        label: _changes(rules, [*(varied if says_all else differences(first, rules))], say)
        for label, rules in variants.items()
    }
    baseline = rules_name(first_label, first, say) if varied else shared
    return shared, told_apart({label: own if own.label else baseline for label, own in names.items()})


def each_change(rules: Rules, fields: Sequence[str], say: Language, most: int = _MOST_CHANGES) -> list[str]:
    """At most `most` phrases, of which the last counts any that are left out."""
    shown = fields if len(fields) <= most else fields[: most - 1]
    rest = [say("names.more_changes", n=len(fields) - len(shown))] if shown != fields else []
    return [*(in_brief(rules, field, say) for field in shown), *rest]


def in_one_phrase(changes: Sequence[str], say: Language) -> str:
    """As in "with the double-nine set and 10 tiles each"."""
    start = say("names.shared_start")
    if all(change.startswith(start) for change in changes):
        return say.listed([*changes[:1], *(change.removeprefix(start) for change in changes[1:])])
    return say.listed(changes)


def told_apart(names: Mapping[str, Name]) -> dict[str, Name]:
    """A name that comes again is numbered."""
    found, seen = {}, dict[str, int]()
    for key, name in names.items():
        times = seen[name.label] = seen.get(name.label, 0) + 1
        found[key] = name if times == 1 else Name(f"{name.label} ({times})", f"{name.where} ({times})")
    return found


def players(bot: str, say: Language) -> str:
    """As in "good players (leading the highest double)"."""
    kind, ways = kind_and_ways(bot, say)
    return say("names.table.with_ways", players=kind, ways=say.listed(ways)) if ways else kind


def kind_and_ways(bot: str, say: Language) -> tuple[str, list[str]]:
    """A bot's name is its kind and then its options. Anything else is a user's name for a bot."""
    head, *options = bot.split(":")
    ways = [_way(option, say) for option in options]
    if head in say.keys("names.bot") and all(ways):
        return say(f"names.bot.{head}"), ways
    return say("names.table.own", name=bot), []


def lineup_name(lineup: str, say: Language) -> Name:
    seated = [players(bot, say) for bot in split_bots(lineup)]
    if len(seated) == 1:
        return Name(capital(seated[0]), say("names.table.alike", players=seated[0]))
    if len(seated) == 2:
        kind, ways = kind_and_ways(split_bots(lineup)[1], say)
        if ways and kind == seated[0]:
            label = say("names.table.one_differs", players=kind, ways=say.listed(ways))
            return Name(capital(label), say("names.table.alike", players=label))
        label = say("names.table.teams", first=seated[0], second=seated[1])
    else:
        label = say("names.table.seats", players=say.listed(seated))
    return Name(capital(label), say("names.table.mixed", players=label))


def _way(option: str, say: Language) -> str:
    key, _, value = option.partition("=")
    if key == "assumes" and value in PRESETS:
        return say("names.way.assumes", value=preset_name(value, say).where)
    if key in ("mistakes", "samples"):
        try:
            return say(f"names.way.{key}", value=short(float(value) * (100 if key == "mistakes" else 1), say))
        except (ValueError, TypeError):
            return ""
    return say.optional(f"names.way.{key}", value) if key in ("lead", "support", "aim", "player") else ""


def _origin_name(origin: str, rules: Rules, fields: Sequence[str], say: Language) -> Name:
    """A user's file may borrow a preset's name for other rules."""
    if origin in PRESETS and differences(Rules.preset(origin), rules).keys() <= {*fields}:
        return preset_name(origin, say)
    return Name(origin, say("names.own", name=origin) if origin else "")


def _changes(rules: Rules, fields: Sequence[str], say: Language) -> Name:
    where = in_one_phrase(each_change(rules, fields, say), say)
    return Name(capital(where), where)


def _changed(origin: Name, rules: Rules, fields: Sequence[str], say: Language) -> Name:
    changes = _changes(rules, fields, say)
    if not (fields and origin.label):
        return changes if fields else origin
    return Name(
        say("names.changed", rules=origin.label, changes=changes.where),
        say("names.changed_where", rules=origin.where, changes=changes.where),
    )
