"""The last part of a report: how its figures were made, and how to make them again."""

from collections.abc import Iterable, Mapping, Sequence

from simdom.language import Language
from simdom.options import as_flags
from simdom.report.page import Block, Bullets, Code, PageSection
from simdom.report.words.subjects import Subject, WithMeasures, definition, users_breakdowns, users_metrics
from simdom.results.sampled import Sampled, Stamped
from simdom.rules import PRESETS, Rules, describe, differences, notes, resolve_rules, spell_value
from simdom.rules.model import name_parts
from simdom.rules.words import explain
from simdom.shell import command_line


def section(blocks: Sequence[Block], say: Language) -> PageSection:
    return PageSection(say("report.heading.method"), blocks)


def rules_in_words(name: str, rules: Rules, say: Language) -> Bullets:
    topics = [f"{topic}: {' '.join(sentences)}" for topic, sentences in describe(rules, say).items()]
    return Bullets([*topics, *notes(rules, say)], say("report.method.rules", name=name))


def changes_in_words(first: Rules, others: Mapping[str, Rules], say: Language) -> Bullets:
    items = []
    for label, rules in others.items():
        changes = " ".join(explain(rules, field, say) for field in differences(first, rules))
        items.append(f"{label}: {changes or say('report.method.same')}")
    return Bullets(items, say("report.method.changes"))


def definitions(result: WithMeasures, say: Language) -> list[Block]:
    """Of the user's measures, if there are any."""
    items = [sentence for own in _users_measures(result, say) for sentence in definition(own, say)]
    return [Bullets(items)] if items else []


def sampling(result: Sampled) -> str:
    """The key of the phrases that say what was played."""
    return "chain" if result.method == "chain" else result.unit


def counted(unit: str, n: int, say: Language) -> str:
    return say(f"report.count.{unit}", x=say.number(n), n=n)


def sample_size(result: Sampled, say: Language) -> str:
    count = counted(result.unit, result.count, say)
    return say("report.size.chain", count=count) if result.method == "chain" else count


def footer(sample: str, say: Language, *more: str) -> str:
    """What lets a chart stand alone."""
    return " ".join([say("report.game", sample=sample), *more])


def closing(result: Stamped, command: Iterable[str], say: Language) -> list[Block]:
    stamp = {"seed": result.seed, "version": result.version, "engine": result.engine_version}
    return [say("report.method.limits"), say("report.method.versions", **stamp), Code(to_paste(command, say))]


def to_paste(command: Iterable[str], say: Language) -> str:
    return command_line(["simdom", *command, *as_flags(lang=say.tag != "en" and say.tag)])


def rules_word(rules: Rules, name: str) -> str:
    """As in `mexico,tie=blocker`. It needs no file, since a user's rules are spelt as changes to a preset."""
    preset, settings = preset_and_settings(rules, name)
    return ",".join([preset, *settings.values()])


def named_rules_words(variants: Mapping[str, Rules]) -> list[str]:
    """`rules_word` for each, and then the names that those would not give them."""
    names = []
    for name, rules in variants.items():
        preset, settings = preset_and_settings(rules, name)
        names.append("" if name_parts(name, rules) == (preset, list(settings)) else name)
    while names and not names[-1]:
        names.pop()
    return [*(rules_word(rules, name) for name, rules in variants.items()), *as_flags(name=names)]


def preset_and_settings(rules: Rules, name: str) -> tuple[str, dict[str, str]]:
    """A preset, and by field the `FIELD=VALUE` settings that turn it into these rules.

    Several presets can have the same rules. Only the rules' `name` is stored to tell which was meant.
    """
    origin, as_named = name_parts(name, rules)
    # `Rules` remember the preset that they came from, but stored ones do not, and both must read the same.
    nearest = origin if origin in PRESETS else resolve_rules(Rules.from_dict(rules.to_dict())).origin
    changed = differences(Rules.preset(nearest), rules)
    in_order = dict.fromkeys([*(field for field in as_named if field in changed), *changed])
    return nearest, {field: f"{field}={spell_value(changed[field][1])}" for field in in_order}


def typable_measures(result: WithMeasures, say: Language) -> list[str]:
    typable = (own for own in _users_measures(result, say) if not own.info.uses_function)
    return [f"{own.name} = {own.info.definition}" for own in typable]


def left_out(result: WithMeasures, say: Language) -> list[str]:
    """A sentence on each of the user's measures that a command cannot state."""
    untypable = [own for own in _users_measures(result, say) if own.info.uses_function]
    return [say("measures.function", name=own.mention) for own in untypable]


def sample_flags(result: Sampled) -> Iterable[str]:
    """Playing the size at which a run stopped gives the same figures as its stopping rule did."""
    size = {result.unit: result.count}
    return as_flags(method=result.method == "chain" and "chain", **size, seed=result.seed)


def _users_measures(result: WithMeasures, say: Language) -> list[Subject]:
    """Each once, though one with levels is both a metric and a breakdown."""
    subjects = (*users_metrics(result, say), *users_breakdowns(result, say))
    return list({own.name: own for own in subjects}.values())
