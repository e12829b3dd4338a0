"""The last part of a report: how its figures were made, and how to make them again."""

import shlex
from collections.abc import Iterable, Sequence

from simdom.language import Language
from simdom.report.digits import number
from simdom.report.page import Block, Bullets, Code, Document
from simdom.rules import PRESETS, Rules, describe, differences, label, notes
from simdom.rules.words import explain


def rules_in_words(name: str, fields: Document, say: Language) -> Bullets:
    rules = Rules.from_dict(fields)
    topics = [f"{topic}: {' '.join(sentences)}" for topic, sentences in describe(rules, say).items()]
    return Bullets([*topics, *notes(rules, say)], say("report.method.rules", name=name))


def changes_in_words(first: Document, others: Sequence[Document], say: Language) -> Bullets:
    """How each of some labelled rules differs from the first."""
    base, items = Rules.from_dict(first["rules"]), []
    for other in others:
        rules = Rules.from_dict(other["rules"])
        changes = " ".join(explain(rules, field, say) for field in differences(base, rules))
        items.append(f"{other['label']}: {changes or say('report.method.same')}")
    return Bullets(items, say("report.method.changes"))


def sample_size(unit: str, count: int, say: Language) -> str:
    return say(f"report.size.{unit}", count=number(count, 0, say))


def closing(result: Document, command: Sequence[str], say: Language) -> list[Block]:
    versions = say(
        "report.method.versions",
        seed=result["seed"],
        version=result["version"],
        engine=result["engine_version"],
    )
    words = ["simdom", *command, *([] if say.code == "en" else ["--lang", say.code])]
    return [say("report.method.limits"), versions, Code(shlex.join(words))]


def rules_words(fields: Document, name: str) -> list[str]:
    """A preset and `FIELD=VALUE` settings that give these rules. Of equal presets, the one called `name`."""
    origin = name.partition(",")[0]
    rules = Rules.preset(origin).replace(**fields) if origin in PRESETS else Rules.from_dict(fields)
    return label(rules).split(", ")


def repeated(option: str, values: Iterable[str]) -> list[str]:
    return [word for value in values for word in (option, value)]


def sample_words(result: Document, count: int) -> list[str]:
    """Playing the size at which a run stopped gives the same figures as its stopping rule did."""
    return [f"--{result['unit']}", str(count), "--seed", str(result["seed"])]
