"""The `rules` command."""

from typing import TYPE_CHECKING, Annotated, Any

from simdom.errors import SimdomError
from simdom.language import Language
from simdom.questions import arguments
from simdom.questions.arguments import argument
from simdom.questions.output import print_json, print_notes, print_view
from simdom.questions.shorthands import typed_rules
from simdom.rules import PRESETS, NamedRules, Rules, describe, differences, notes, spell_value
from simdom.rules.words import changes_from_standard, disagreement, explain, sources

if TYPE_CHECKING:
    from rich.console import RenderableType
    from rich.table import Table

Names = Annotated[
    list[str] | None, argument("[RULES] [OTHER]", "Presets or TOML files. --set changes each of them.")
]


def rules(
    names: Names = None,
    settings: arguments.Settings = None,
    lang: arguments.Lang = "en",
    as_json: arguments.Json = False,
) -> None:
    """List the presets, explain one in a player's words, or show how two differ."""
    say = Language(lang)
    named = [typed_rules(name, settings or ()) for name in names or (["standard"] if settings else [])]
    if len(named) > 2:
        raise SimdomError(f"simdom rules explains one set of rules or compares two, not {len(named)}.")
    for own in named:
        print_notes(f"{own.name}: {note}" if len(named) > 1 else note for note in notes(own.rules, say))
    if as_json:
        print_json(_document(named, say))
    elif not named:
        print_view(_list(say))
    else:
        print_view(_explanation(named[0], say) if len(named) == 1 else _comparison(named[0], named[1], say))


def _document(named: list[NamedRules], say: Language) -> dict[str, Any]:
    if not named:
        return {"presets": [_document([_preset(name)], say) for name in PRESETS]}
    if len(named) == 2:
        a, b = (_document([own], say) for own in named)
        return {"a": a, "b": b, "differences": differences(named[0].rules, named[1].rules)}
    name, own = named[0].name, named[0].rules
    why, readings = disagreement(name, say) if _is_preset(named[0]) else (None, [])
    cited = sources(name, say) if _is_preset(named[0]) else {}
    return {
        "name": name,
        "rules": own.to_dict(),
        "description": describe(own, say),
        "notes": notes(own, say),
        "disagreement": why,
        "other_readings": readings,
        "sources": [{"url": url, "says": says} for url, says in cited.items()],
    }


def _preset(name: str) -> NamedRules:
    return NamedRules(name, Rules.preset(name))


def _is_preset(named: NamedRules) -> bool:
    """A user's file may borrow a preset's name for other rules."""
    return named.name in PRESETS and named == _preset(named.name)


def _table(*headings: str, show_header: bool = True) -> "Table":
    from rich.table import Column, Table

    columns = (Column(heading, overflow="fold") for heading in headings)
    table = Table(*columns, box=None, pad_edge=False, show_header=show_header)
    table.columns[0].style = "bold"
    table.columns[0].no_wrap = True
    return table


def _list(say: Language) -> "RenderableType":
    from rich.console import Group

    table = _table(*(say(f"rules.screen.{heading}") for heading in ("preset", "target", "about")))
    table.columns[1].justify = "right"
    for name in PRESETS:
        mark = "*" if disagreement(name, say)[0] else ""
        table.add_row(name + mark, str(Rules.preset(name).target), say(f"rules.preset.{name}"))
    return Group(table, "", say("rules.screen.footer"))


def _explanation(named: NamedRules, say: Language) -> "RenderableType":
    from rich.console import Group

    title, table = named.name, _table("", "", show_header=False)
    for heading, sentences in describe(named.rules, say).items():
        table.add_row(heading, "\n".join(sentences))
    if changes := changes_from_standard(named.rules):
        table.add_row()
        table.add_row(say("rules.screen.fields"), changes)
    if _is_preset(named):
        title += f" – {say(f'rules.preset.{named.name}')}"
        why, readings = disagreement(named.name, say)
        if why:
            table.add_row()
            table.add_row(say("rules.screen.disagreement"), "\n".join([why, *readings]))
        cited = [f"{url}\n{says}" for url, says in sources(named.name, say).items()]
        table.add_row()
        table.add_row(say("rules.screen.sources"), "\n".join(cited) or say("rules.screen.no_source"))
    return Group(title, "", table)


def _comparison(a: NamedRules, b: NamedRules, say: Language) -> "RenderableType":
    changed = differences(a.rules, b.rules)
    if not changed:
        return say("rules.screen.same", a=a.name, b=b.name)
    table = _table(say("rules.screen.field"), a.name, b.name)
    for field, values in changed.items():
        table.add_row()
        table.add_row(field, *map(spell_value, values))
        table.add_row("", explain(a.rules, field, say), explain(b.rules, field, say))
    return table
