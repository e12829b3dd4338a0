"""Rules in a player's words."""

from simdom.language import Language
from simdom.rules.fields import CHOICES, TOPICS, spell_value
from simdom.rules.model import Rules, differences
from simdom.rules.presets import READINGS
from simdom.rules.slips import idle_fields

# At their defaults these add nothing to the game, so a description leaves them out.
_OPTIONAL = {
    *TOPICS["out_bonuses"],
    *TOPICS["pass_bonuses"],
    *("cede", "lead", "block_points", "double_blank", "rounding"),
    *("draw_if_losers_below", "draw_if_losers_reach", "streak"),
}


def describe(rules: Rules, language: Language | str = "en") -> dict[str, list[str]]:
    """Sentences under the heading of each topic that has any, in the order of play."""
    say = Language(language) if isinstance(language, str) else language
    unsaid = {field for field in _OPTIONAL if getattr(rules, field) == getattr(Rules, field)}
    unsaid.update(idle_fields(rules))
    topics = {
        say(f"rules.topic.{topic}"): [explain(rules, field, say) for field in fields if field not in unsaid]
        for topic, fields in TOPICS.items()
    }
    return {heading: sentences for heading, sentences in topics.items() if sentences}


def explain(rules: Rules, field: str, say: Language) -> str:
    """One field's rule, as a sentence."""
    value = getattr(rules, field)
    if field == "after_no_winner" and value == "usual" and rules.next_opener == "double_six":
        value = "double_six"
    if field in CHOICES:
        return say(f"rules.{field}.{value}")
    amount = ", ".join(map(str, value)) if isinstance(value, tuple) else value
    return say(f"rules.{field}.{'on' if value else 'off'}", n=amount)


def disagreement(preset: str, say: Language) -> tuple[str | None, list[str]]:
    """Where accounts of a preset differ, if they do: why, and the `--set` options for each other reading."""
    if preset not in READINGS:
        return None, []
    options = [
        " ".join(f"--set {field}={spell_value(value)}" for field, value in reading.items())
        for reading in READINGS[preset]
    ]
    return say(f"rules.disagreement.{preset}"), options


def changes_from_standard(rules: Rules) -> str:
    """As in `next_opener=winner tie=opener`."""
    changes = differences(Rules(), rules)
    return " ".join(f"{field}={spell_value(value)}" for field, (_, value) in changes.items())
