"""From a function that asks a question to a command: its shared flags, and how its answer is shown."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias

from typer import Option

from simdom.errors import fold
from simdom.files import shown
from simdom.language import Language
from simdom.options import shared_by
from simdom.questions import arguments
from simdom.questions.output import check_no_stored_run, log_notes_in, play_and_print, print_json, print_notes
from simdom.questions.streams import printing_to_stderr

if TYPE_CHECKING:
    from simdom.questions.result import Answer, Result

Command: TypeAlias = Callable[..., None]


def with_flags(
    ask: Callable[..., Any], command: Command | None = None, **more: tuple[Any, object]
) -> Command:
    """With a flag for each of `ask`'s `**options`, and for `more`, each an annotation and a default."""
    flags, own = {}, inspect.signature(ask).parameters.values()
    for name, (names, metavar, help, default, repeats) in shared_by(ask).items():
        if names:
            kind = bool if default is False else list[str] | None if repeats else str | None
            described = Option(
                *names.split(), metavar=metavar or None, help=help + " May be repeated." * repeats
            )
            flags[name] = Annotated[kind, described], default
    flags |= {
        name: (flags[name][0] if kind is None else kind, default) for name, (kind, default) in more.items()
    }

    @wraps(ask, assigned=("__name__", "__doc__"))
    def run(**given: Any) -> None:
        log_notes_in(given["lang"])
        shows = {"progress": True} if "progress" in shared_by(ask) else {}
        (command or ask)(**{name: None if value == [] else value for name, value in given.items()}, **shows)

    added = (
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=kind)
        for name, (kind, default) in flags.items()
    )
    named = (parameter for parameter in own if parameter.kind is not parameter.VAR_KEYWORD)
    vars(run)["__signature__"] = inspect.Signature([*named, *added])
    return run


_SHOWN: dict[str, Any] = {"lang": (arguments.Lang, "en"), "as_json": (arguments.Json, False)}


def printing(has_details: bool = False) -> Callable[[Callable[..., "Result"]], Command]:
    """Prints the result, and writes its report. `--out` also stores the run, if the question takes it."""

    def decorate(ask: Callable[..., "Result"]) -> Command:
        stores = "out" in shared_by(ask)

        def command(lang: str, as_json: bool, out: str | None, in_full: bool = False, **given: Any) -> None:
            given |= {"out": out} if stores else {}
            play_and_print(lambda: ask(**given), as_json, lang, out, stores=stores, in_full=in_full)
            if out is None and fold(given.get("keep", "summary")) != "summary":
                print_notes(["The tables were not saved. Add --out DIR to store them as Parquet."])

        more = ({} if stores else {"out": (arguments.Report, None)}) | (
            {"in_full": (arguments.InFull, False)} if has_details else {}
        )
        return with_flags(ask, command, **more, **_SHOWN)

    return decorate


def one_image(**defaults: object) -> Callable[[Callable[..., "Answer"]], Command]:
    """Prints the sentences to paste and the command that repeats them, and saves the image."""

    def decorate(ask: Callable[..., "Answer"]) -> Command:
        def command(lang: str, as_json: bool, out: str | None, **given: Any) -> None:
            from simdom.questions.pages import page_module
            from simdom.report.formats import image_file

            image_file.check_place(out)
            check_no_stored_run(out)
            with printing_to_stderr():
                answer = ask(**given)
            say, result, page = Language(lang), answer._data, page_module(answer._data)
            if as_json:
                print_json(answer.to_dict())
            else:
                print(answer.text(lang), page.command(result, say), sep="\n\n")
            saved = (
                image_file.save_anew(page.image(result, say))
                if out is None
                else answer.report(out, lang=lang)
            )
            print_notes([*page.method_notes(result, say), say("card.saved", path=shown(saved))])

        own = {name: (None, default) for name, default in defaults.items()}
        return with_flags(ask, command, **own, out=(arguments.Image, None), **_SHOWN)

    return decorate
