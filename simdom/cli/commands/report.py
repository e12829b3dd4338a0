import os
from typing import Annotated

from typer import Argument, Option

from simdom.files import shown
from simdom.language import Language
from simdom.questions import arguments
from simdom.questions.output import check_no_stored_run, holds_stored_run, print_json, print_notes, print_view

Folder = Annotated[str, Argument(metavar="DIR", help="A directory that --out or .report() wrote.")]
Elsewhere = Annotated[str | None, Option("--out", metavar="DIR", help="Write it here instead.")]


def command(
    folder: Folder,
    out: Elsewhere = None,
    compact: arguments.Compact = False,
    lang: arguments.Lang = "en",
    as_json: arguments.Json = False,
) -> None:
    """Draw a report again from its stored results, without simulating."""
    from simdom.questions.load import load
    from simdom.questions.pages import view_of
    from simdom.questions.publish import read_results, write_report
    from simdom.report.formats.folder import as_path

    say, is_stored = Language(lang), holds_stored_run(folder)
    result = load(folder, verify=False)._data if is_stored else read_results(folder)
    if out and os.path.realpath(as_path(out)) != os.path.realpath(as_path(folder)):
        check_no_stored_run(out)
    written = write_report(result, out or folder, say, compact)
    if as_json:
        print_json(result.to_dict())
    else:
        print_view(view_of(result, say))
    print_notes([f"The report is in {shown(written)}"])
