"""The options that are shared, each declared once: for the function, the command and the printed line."""

import inspect
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import wraps
from typing import Annotated, Any, NamedTuple, TypeAlias, TypedDict, TypeVar, cast, get_args

from simdom.files import PathLike

Function = TypeVar("Function", bound=Callable[..., Any])
# As people type them: 1e6, "1,000,000", "0.1%". None is for the default.
Number: TypeAlias = int | float | str | None


class Flag(NamedTuple):
    names: str
    metavar: str
    help: str
    default: object = None
    repeats: bool = False


class Basic(TypedDict, total=False):
    seed: Annotated[Number, Flag("--seed", "N", "Drawn and shown if not given. It fixes every figure.")]
    jobs: Annotated[Number, Flag("--jobs", "N", "Cores to use. All by default.")]
    progress: Annotated[
        bool | Callable[[float], object] | None,
        Flag(
            "",
            "",
            "Whether to show it (by default, in a terminal or a notebook), or a function to tell it to.",
        ),
    ]


class Precise(Basic, total=False):
    precision: Annotated[
        Number,
        Flag(
            "--precision",
            "0.5%",
            "Play until the main 95% intervals are this narrow on either side. A sample given is the budget.",
        ),
    ]


class Sized(Precise, total=False):
    matches: Annotated[
        Number,
        Flag(
            "--matches",
            "N",
            "Whole matches to play. For a run, a million by default, or fewer for slow bots.",
        ),
    ]
    deals: Annotated[
        Number, Flag("--deals", "N", "Independent first deals instead or, with the chain, all deals.")
    ]
    method: Annotated[
        str,
        Flag(
            "--method",
            "play|chain|auto",
            "chain works matches out from deals, for bots that ignore the score; auto, where it can.",
            "play",
        ),
    ]


class Stored(Basic, total=False):
    out: Annotated[
        PathLike | None,
        Flag("--out", "DIR", "Store the run here as it goes. The same again resumes or extends it."),
    ]
    same_bots: Annotated[
        bool,
        Flag(
            "--same-bots", "", "Go on with a stored run, on your word that your own code is as it was.", False
        ),
    ]
    client: Annotated[object, Flag("--scheduler", "ADDRESS", "Play on this Dask cluster.")]


class Long(Sized, Stored, total=False):
    pass


class Kept(Long, total=False):
    keep: Annotated[
        str,
        Flag(
            "--keep",
            "TABLES",
            "summary, or also the matches, deals or moves table and those before it.",
            "summary",
        ),
    ]
    measures: Annotated[
        Mapping[str, Any] | Sequence[str] | str | None,
        Flag(
            "--measure",
            '"NAME = VALUE [where CONDITION] [by LEVEL]"',
            "A measure of your own, made of what `simdom facts` lists.",
            repeats=True,
        ),
    ]


class Compared(Kept, total=False):
    lineups: Annotated[
        Sequence[Any] | None,
        Flag("--bots", "NAMES", "The bots, at each level of play to ask at.", repeats=True),
    ]
    metrics: Annotated[
        Sequence[str] | str | None,
        Flag("--metric --metrics", "NAME", "A metric to show in place of the headlines.", repeats=True),
    ]
    matters: Annotated[
        Number | Mapping[str, Number],
        Flag(
            "--matters",
            "[METRIC=]SIZE",
            "The difference that matters. For rates, 0.5% by default.",
            repeats=True,
        ),
    ]


FLAGS: dict[str, Flag] = {name: get_args(kind)[1] for name, kind in Compared.__annotations__.items()}


def shared_by(function: Callable[..., Any]) -> dict[str, Flag]:
    """The options that its `**options: Unpack[...]` stands for."""
    group = function.__annotations__.get("options")
    return {name: FLAGS[name] for name in get_args(group)[0].__annotations__} if group else {}


def with_options(**defaults: object) -> Callable[[Function], Function]:
    """Spells out a function's `**options` in its signature and its help, and fills in their defaults."""

    def decorate(function: Function) -> Function:
        flags, own = shared_by(function), inspect.signature(function)
        usual = {name: defaults.get(name, flag.default) for name, flag in flags.items()}
        added = [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=usual[name]) for name in usual
        ]

        @wraps(function)
        def checked(*arguments: Any, **options: Any) -> Any:
            for name in options.keys() - usual.keys() - own.parameters.keys():
                raise TypeError(f"{function.__name__}() got an unexpected keyword argument {name!r}")
            return function(*arguments, **usual | options)

        helps = (
            textwrap.fill(f"    {name}: {flag.help}", 100, subsequent_indent=" " * 8)
            for name, flag in flags.items()
        )
        checked.__doc__ = "\n".join([inspect.getdoc(function) or "", "\nShared options:", *helps])
        vars(checked)["__signature__"] = own.replace(parameters=[*[*own.parameters.values()][:-1], *added])
        return cast(Function, checked)

    return decorate


def as_flags(**options: object) -> Iterator[str]:
    """The words that give a command these values. A list repeats its flag, and None or False drops it."""
    for name, given in options.items():
        flag = FLAGS[name].names.split()[0] if name in FLAGS else f"--{name}"
        for value in given if isinstance(given, list) else [given]:
            yield from (
                () if value is None or value is False else [flag] if value is True else [flag, str(value)]
            )
