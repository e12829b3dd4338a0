from typing import TYPE_CHECKING, Any

from simdom.questions import arguments
from simdom.questions.output import print_json, print_view

if TYPE_CHECKING:
    from collections.abc import Mapping

    from simdom.bots.base import Option


def command(as_json: arguments.Json = False) -> None:
    """List the bots, from careless to perfect, with their options."""
    from simdom.bots.common_options import COMMON_OPTIONS
    from simdom.bots.ladder import ladder, recipe
    from simdom.report.formats.terminal import page_view
    from simdom.report.page import DataTable, Page

    bots = [
        {"name": name, "plays": recipe(name).plays, "options": _listed(recipe(name).options)}
        for name in ladder()
    ]
    if as_json:
        print_json({"bots": bots, "options": _listed(COMMON_OPTIONS)})
        return
    rows = [[name, recipe(name).plays] for name in ladder()]
    owners = [*((name, recipe(name).options) for name in ladder()), ("any bot", COMMON_OPTIONS)]
    choices = [
        [
            owner,
            f"{key}={option.default}",
            option.help + (f" ({', '.join(option.choices)})" if option.choices else ""),
        ]
        for owner, own in owners
        for key, option in own.items()
    ]
    tables = (
        DataTable("bots", ["Bot", "Plays"], rows, text_columns=2),
        DataTable("options", ["Bot", "Option", "Sets"], choices, text_columns=3),
    )
    usage = "Give options as partner:mistakes=0.1:lead=double, and your own bot as file.py:function."
    print_view(page_view(Page("The bots", [], [], [*tables, usage])))


def _listed(own: "Mapping[str, Option]") -> dict[str, Any]:
    return {key: {"default": o.default, "choices": list(o.choices), "help": o.help} for key, o in own.items()}
