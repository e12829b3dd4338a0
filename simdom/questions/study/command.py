import re
from functools import partial
from pathlib import Path
from typing import Annotated, Unpack

import simdom
from simdom.errors import SimdomError, fold
from simdom.files import shown
from simdom.language import Language
from simdom.options import Stored
from simdom.questions import arguments
from simdom.questions.arguments import argument, flag
from simdom.questions.commands import with_flags
from simdom.questions.output import check_no_stored_run, play_and_print, print_json, print_notes
from simdom.questions.streams import printing_to_stderr
from simdom.rules.warnings import warn_if_endless

Files = Annotated[
    list[str], argument("FILE.toml...", "With several, each gets a folder named after it, under an index.")
]
Quick = Annotated[bool, flag("--quick", "Play only enough to show that it runs.")]
Method = Annotated[str | None, flag("--method play|chain|auto", "Replaces the file's method.")]
ReportOnly = Annotated[str | None, flag("--report DIR", "Write the report here, and store no run.")]


@with_flags
def study(
    files: Files,
    quick: Quick = False,
    method: Method = None,
    report: ReportOnly = None,
    compact: arguments.Compact = False,
    lang: arguments.Lang = "en",
    as_json: arguments.Json = False,
    **options: Unpack[Stored],
) -> None:
    """Answer the question in a study file with one report."""
    from simdom.questions.study.index import write_index
    from simdom.questions.study.plan import read_study
    from simdom.report.formats.folder import check_folder

    out = None if options["out"] is None else str(options["out"])
    if out is not None and report is not None:
        raise SimdomError("Give --out or --report, not both: --out writes the report too.")
    with printing_to_stderr():  # reading a study runs its bots' files
        top, studies = report if out is None else out, [read_study(file, method) for file in files]
    play = partial(simdom.study, quick=quick, **options)
    if len(studies) == 1:
        play_and_print(partial(play, studies[0]), as_json, lang, top, compact, stores=out is not None)
        return
    names = [re.sub(r"[^a-z0-9]+", "-", fold(Path(file).stem)).strip("-") or "study" for file in files]
    if len(set(names)) < len(names):
        raise SimdomError(
            "Two of the study files have much the same name, and would share a folder. Rename one."
        )
    folders, results = [top and str(Path(top, name)) for name in names], {}
    for folder in (top, *folders):
        check_folder(folder)
    for folder in (top, *folders) if out is None else (top,):
        check_no_stored_run(folder)
    warn_if_endless(named for study in studies for named in study.match_rules())
    for name, study, folder in zip(names, studies, folders, strict=True):
        run, stores = partial(play, study, out=out and folder), out is not None
        results[name] = play_and_print(run, None if as_json else False, lang, folder, compact, stores)
    if as_json:
        print_json({"studies": {name: result.to_dict() for name, result in results.items()}})
    if top:
        places = {name: study.place for name, study in zip(names, studies, strict=True)}
        in_order = sorted(names, key=lambda name: (places[name] is None, places[name]))
        index = write_index({name: results[name]._data for name in in_order}, top, Language(lang), compact)
        print_notes([f"The index is in {shown(index)}"])
