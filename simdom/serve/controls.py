"""The controls for the rules, which follow from the fields' declarations."""

from typing import NamedTuple

from simdom.errors import SimdomError
from simdom.language import Language, capital
from simdom.rules import FIELDS, Rules, spell_value
from simdom.rules.fields import DECLARED, TOPICS
from simdom.rules.kinds import MOST_POINTS, Choice, NeverOr, Value, Whole, YesOrNo
from simdom.rules.words import in_brief


class Control(NamedTuple):
    field: str
    label: str
    options: dict[str, str]  # their words under the standard rules; none for one that is typed
    hint: str
    is_number: bool


def controls(say: Language) -> dict[str, list[Control]]:
    """By heading: first the usual arguments, and then the other fields of each topic."""
    groups = {say("page.usual"): [name for name in reversed(FIELDS) if DECLARED[name].often_argued]}
    for topic, names in TOPICS.items():
        groups[say(f"rules.topic.{topic}")] = [name for name in names if not DECLARED[name].often_argued]
    return {heading: [_control(name, say) for name in names] for heading, names in groups.items() if names}


def values_of(rules: Rules) -> dict[str, str]:
    """As the controls hold them."""
    values = {name: getattr(rules, name) for name in FIELDS}
    return {
        name: " ".join(map(str, own)) if isinstance(own, tuple) else spell_value(own)
        for name, own in values.items()
    }


def option_words(rules: Rules, say: Language) -> dict[str, list[str]]:
    """For each field with options, what each would mean under these rules."""
    return {
        name: [_in_words(rules, name, own, say) for own in _options(name)]
        for name in FIELDS
        if _options(name)
    }


def how_to_fill(field: str, say: Language) -> str:
    kind = DECLARED[field].kind
    if isinstance(kind, Whole):
        return say("page.error.whole", low=kind.low, high=kind.high)
    return say("page.error.option") if _options(field) else say("page.error.list", high=MOST_POINTS)


def label_of(field: str, say: Language) -> str:
    return capital(say(f"rules.field.{field}"))


def _control(field: str, say: Language) -> Control:
    options = {spell_value(own): _in_words(Rules(), field, own, say) for own in _options(field)}
    hint = "" if options else _meaning(field, say)
    return Control(field, label_of(field, say), options, hint, isinstance(DECLARED[field].kind, Whole))


def _meaning(field: str, say: Language) -> str:
    """Of a number. Unless the page has words of its own, they are the rule's, with a gap for the number."""
    if own := say.optional("page.number", field):
        return own
    return say("page.number.any", rule=say(f"rules.{field}.on", n=say("page.number.gap")))


def _options(field: str) -> tuple[Value, ...]:
    match kind := DECLARED[field].kind:
        case Choice():
            return kind.words
        case NeverOr():
            return (0, *kind.counts)
        case YesOrNo():
            return (False, True)
    return ()


def _in_words(rules: Rules, field: str, value: Value, say: Language) -> str:
    try:
        rules = rules.replace(**{field: value})
    except SimdomError:  # another set of tiles may not fit this size of hand
        rules = Rules(**{field: value})
    return capital(in_brief(rules, field, say))
