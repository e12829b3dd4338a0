from typing import TYPE_CHECKING, Annotated, Unpack

import simdom
from simdom.errors import SimdomError, quote
from simdom.options import Basic
from simdom.questions import arguments
from simdom.questions.arguments import argument, flag
from simdom.questions.commands import one_image
from simdom.questions.shorthands import read_named

if TYPE_CHECKING:
    from simdom.questions.result import Answer

File = Annotated[str, argument("SHEET", "A CSV or XLSX file, with a row for each match or for each deal.")]
_COLUMN = "What a column holds, as in score_a=Reds, if its heading is not known. May be repeated."
Columns = Annotated[list[str] | None, flag("--column ROLE=HEADING", _COLUMN)]


@one_image()
def check(
    sheet: File,
    rules: arguments.RulesOption = "standard",
    settings: arguments.Settings = None,
    names: arguments.Names = None,
    columns: Columns = None,
    **options: Unpack[Basic],
) -> "Answer":
    """Hold your club's score sheet against the simulation: is it usual, and is it luck or skill?"""
    for text in (own for own in columns or () if "=" not in own):
        raise SimdomError(f"--column {quote(text)} needs the form ROLE=HEADING, as in --column score_a=Reds.")
    given = dict(own.split("=", 1) for own in columns or ())
    return simdom.check(sheet, *read_named([rules], settings, names), columns=given, **options)
