"""Rules in a player's words."""

from simdom.language import Language
from simdom.rules.fields import CHOICES, DECLARED, TOPICS
from simdom.rules.kinds import spell_value
from simdom.rules.model import Rules, changes_from_default
from simdom.rules.presets import READINGS, SOURCES
from simdom.rules.warnings import idle_fields
from simdom.tiles import TILE_SETS


def describe(rules: Rules, language: Language | str = "en") -> dict[str, list[str]]:
    """Sentences under the heading of each topic that has any, in the order of play."""
    say = Language(language) if isinstance(language, str) else language
    said = {*changes_from_default(rules), *(name for name, field in DECLARED.items() if field.always_said)}
    # With no tile asleep, the sentences on who opens say all that there is to say of the opening tile.
    said = said | {"tile_set", "hand_size", "opening_double"} if _asleep(rules) else said - {"opening_double"}
    said -= idle_fields(rules).keys()
    topics = {
        say(f"rules.topic.{topic}"): [explain(rules, field, say) for field in fields if field in said]
        for topic, fields in TOPICS.items()
    }
    return {heading: sentences for heading, sentences in topics.items() if sentences}


def explain(rules: Rules, field: str, say: Language) -> str:
    """One field's rule, as a sentence."""
    sentence = say(f"rules.{field}.{_sentence_for(rules, field)}", **_words_for(rules, field, say))
    if field == "opening_double" and _asleep(rules) > TILE_SETS[rules.tile_set].top:
        return f"{sentence} {say('rules.opening_double.all_asleep')}"
    return sentence


def in_brief(rules: Rules, field: str, say: Language) -> str:
    """One field's rule as a phrase, such as "with no capicúa bonus"."""
    return say(f"names.change.{field}.{_state(rules, field)}", **_words_for(rules, field, say))


def _words_for(rules: Rules, field: str, say: Language) -> dict[str, object]:
    value = getattr(rules, field)
    amount = say.listed(map(say.number, value)) if isinstance(value, tuple) else value
    double = rules.tile_set if rules.opening_double == "highest" else rules.opening_double
    first_choice = say(f"rules.tile.{double}")
    tile = say(f"rules.tile.if_asleep.{rules.opening_double}") if _asleep(rules) else first_choice
    return {"n": amount, "asleep": _asleep(rules), "double": first_choice, "tile": tile}


def _state(rules: Rules, field: str) -> str:
    value = getattr(rules, field)
    if field == "pass_bonus_limit" and value and rules.pass_bonus_may_reach:
        return "may_reach"
    is_off = not value or (field.endswith("_factor") and value == 1)
    return str(value) if field in CHOICES else "off" if is_off else "on"


def _sentence_for(rules: Rules, field: str) -> str:
    """Which of a field's sentences is true of these rules."""
    value = getattr(rules, field)
    match field:
        case "hand_size":
            return "some_asleep" if _asleep(rules) else "all_dealt"
        case "opening_double" if not _asleep(rules):
            return "all_dealt"
        case "after_no_winner" if value == "usual" and rules.next_opener == "double_six":
            return "double_six"
        case "opening_pass_bonus" if value and rules.opening_pass == "by_lead":
            return "by_lead"
    return _state(rules, field)


def _asleep(rules: Rules) -> int:
    return TILE_SETS[rules.tile_set].asleep(rules.hand_size)


def disagreement(preset: str, say: Language) -> tuple[str | None, list[str]]:
    """Where accounts of a preset differ, if they do: why, and the `--set` options for each other reading."""
    if preset not in READINGS:
        return None, []
    options = [
        " ".join(f"--set {field}={spell_value(value)}" for field, value in reading.items())
        for reading in READINGS[preset]
    ]
    return say(f"rules.disagreement.{preset}"), options


def sources(preset: str, say: Language) -> dict[str, str]:
    """By its address, what each page that was read says of a preset."""
    return {url: say(f"rules.source.{preset}.{key}") for key, url in SOURCES.get(preset, {}).items()}


def changes_from_standard(rules: Rules) -> str:
    """As in `next_opener=winner tie=opener`."""
    return " ".join(f"{field}={spell_value(value)}" for field, value in changes_from_default(rules).items())
