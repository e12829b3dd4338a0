import re
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import simdom
from simdom.cli import options
from simdom.cli.output import check_no_stored_run, log_notes_in, play_and_print, print_json, print_notes
from simdom.cli.streams import printing_to_stderr
from simdom.errors import SimdomError, fold
from simdom.files import shown
from simdom.language import Language
from simdom.rules.warnings import warn_if_endless

Files = Annotated[
    list[str],
    Argument(metavar="FILE.toml...", help="With several, each gets a folder named after it, under an index."),
]
Quick = Annotated[bool, Option("--quick", help="Play only enough to show that it runs.")]
Method = Annotated[
    str | None, Option("--method", metavar="play|chain|auto", help="Replaces the file's method.")
]
Seed = Annotated[
    str | None,
    Option("--seed", metavar="N", help="Replaces the file's seed. With neither, one is drawn and shown."),
]
ReportOnly = Annotated[
    str | None, Option("--report", metavar="DIR", help="Write the report here, and store no run.")
]


def command(
    files: Files,
    quick: Quick = False,
    method: Method = None,
    seed: Seed = None,
    jobs: options.Jobs = None,
    out: options.Out = None,
    report: ReportOnly = None,
    compact: options.Compact = False,
    same_bots: options.SameBots = False,
    scheduler: options.Scheduler = None,
    lang: options.Lang = "en",
    as_json: options.Json = False,
) -> None:
    """Answer the question in a study file with one report."""
    from simdom.report.folder import check_folder
    from simdom.report.publish import write_index
    from simdom.studies.study_file import read_study

    if out is not None and report is not None:
        raise SimdomError("Give --out or --report, not both: --out writes the report too.")
    with printing_to_stderr():  # reading a study runs its bots' files
        top, studies = report if out is None else out, [read_study(file, method) for file in files]
    play = partial(
        simdom.study, quick=quick, seed=seed, jobs=jobs, same_bots=same_bots, client=scheduler, progress=True
    )
    if len(studies) == 1:
        play_and_print(
            partial(play, studies[0], out=out), as_json, lang, top, compact, stores=out is not None
        )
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
    log_notes_in(lang)
    warn_if_endless(named for study in studies for named in study.match_rules())
    for name, study, folder in zip(names, studies, folders, strict=True):
        run = partial(play, study, out=out and folder)
        results[name] = play_and_print(
            run, None if as_json else False, lang, folder, compact, out is not None
        )
    if as_json:
        print_json({"studies": {name: result.to_dict() for name, result in results.items()}})
    if top:
        places = {name: study.place for name, study in zip(names, studies, strict=True)}
        in_order = sorted(names, key=lambda name: (places[name] is None, places[name]))
        index = write_index({name: results[name]._data for name in in_order}, top, Language(lang), compact)
        print_notes([f"The index is in {shown(index)}"])
