"""The `simdom` program: finds the commands, and turns errors into exit codes."""

import atexit
import gc
import logging
import sys
from typing import Annotated

import typer

from simdom.cli import commands
from simdom.cli.rules import rules
from simdom.cli.wildcards import typed_arguments
from simdom.errors import SimdomError
from simdom.questions.output import NoteHandler, print_json
from simdom.questions.streams import forgiving_stderr, forgiving_stdout
from simdom.questions.table import QUESTIONS
from simdom.version import ENGINE_VERSION, __version__

BAD_INPUT = 2

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for question in QUESTIONS:
    for name in question.commands:
        app.command(name)(getattr(question.module("command"), name))
for command in (commands.bots, commands.facts, commands.report, rules, commands.serve):
    app.command()(command)


@app.callback(invoke_without_command=True)
def _top(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
    as_json: Annotated[bool, typer.Option("--json", hidden=True)] = False,
) -> None:
    """Settle arguments about Partnership Dominoes by playing millions of deals.

    Start with: simdom run mexico
    """
    if version and as_json:
        print_json({"version": __version__, "engine_version": ENGINE_VERSION})
    elif version:
        print(f"simdom {__version__}")
    elif as_json:
        raise SimdomError("--json goes after the command, as in: simdom run --json")
    elif context.invoked_subcommand is None:
        print(context.get_help())
    else:
        return
    raise typer.Exit


def main(arguments: list[str] | None = None) -> None:
    gc.set_threshold(50_000)  # the libraries make a million lasting objects, which it would walk many times
    atexit.register(gc.freeze)  # and again on the way out, for half a second
    log = logging.getLogger("simdom")
    log.handlers, log.level = [NoteHandler()], logging.INFO
    with forgiving_stderr():
        try:
            with forgiving_stdout():
                app(typed_arguments() if arguments is None else arguments, prog_name="simdom")
        except SimdomError as error:
            print("error: " + str(error).replace("\n", "\n       "), file=sys.stderr)
            sys.exit(BAD_INPUT)
