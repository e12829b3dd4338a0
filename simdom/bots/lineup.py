"""From what a user types or passes as `bots` to the bot in each seat."""

import atexit
import gc
import logging
import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any, TypeAlias, cast

from simdom.bots.base import Bot, Option
from simdom.bots.code_digest import digest
from simdom.bots.common_options import COMMON_OPTIONS, spell_options, with_options
from simdom.bots.ladder import BUILT_IN, recipe, revision
from simdom.bots.plain import PlainBot, name_of
from simdom.bots.stored import Likeness, StandIn, likeness, store_bot
from simdom.errors import USERS_ERRORS, SimdomError, choose, quote, raised
from simdom.files import expanded, is_file
from simdom.tiles import SEATS

BotLike: TypeAlias = str | Bot | Callable[..., Any]
BotsLike: TypeAlias = BotLike | Sequence[BotLike]
Lineup: TypeAlias = tuple[Bot, ...]

DEFAULT_BOT = "partner"

_IN_FILE = re.compile(r"(?P<path>.+\.py)(?::(?P<function>[^:,]*)(?P<options>[:,].*)?)?", re.IGNORECASE)
# A comma starts the next bot, unless another `option=` follows it.
_BETWEEN_BOTS = re.compile(r",(?!\s*[\w-]+\s*=)")


def resolve_lineup(bots: BotsLike | None) -> Lineup:
    """The bot in each seat, from one bot for all seats, two for the teams, or four."""
    bots = DEFAULT_BOT if bots is None else bots
    if isinstance(bots, str):
        bots = split_bots(bots)
    is_several = isinstance(bots, Sequence) or getattr(bots, "ndim", None) == 1  # or a pandas column
    given = list(cast(Iterable[BotLike], bots)) if is_several else [cast(BotLike, bots)]
    if len(given) not in (1, 2, SEATS):
        raise SimdomError(
            f"bots: {len(given)} were given. Give one for all seats, two for the teams, or one a seat."
        )
    made: dict[object, Bot] = {}
    keys = [spec.strip() if isinstance(spec, str) else id(spec) for spec in given]
    for key, spec in zip(keys, given, strict=True):
        made[key] = made.get(key) or resolve_bot(spec)
    return tuple(made[key] for key in keys) * (SEATS // len(given))


def split_bots(typed: str) -> list[str]:
    return _BETWEEN_BOTS.split(typed)


def in_folder(bots: Any, folder: Path) -> Any:
    """The same bots, with any file's path starting from `folder`."""
    if isinstance(bots, list):
        return [in_folder(bot, folder) for bot in bots]
    if not isinstance(bots, str):
        return bots
    return ",".join(
        str(folder / expanded(bot.strip())) if _IN_FILE.fullmatch(bot) else bot for bot in split_bots(bots)
    )


def shortest(lineup: Lineup) -> Lineup:
    """The fewest bots that stand for this line-up."""
    return next(lineup[:size] for size in (1, 2, SEATS) if lineup[:size] * (SEATS // size) == lineup)


def teams_differ(seats: Sequence[object]) -> bool:
    """For the bots, or their names, in their `shortest` form. Partners in another order are the same team."""
    return len(seats) == 2 or (len(seats) == SEATS and {*seats[0::2]} != {*seats[1::2]})


def lineup_label(lineup: Lineup) -> str:
    return ",".join(bot.name for bot in shortest(lineup))


def can_be_typed(bot: Bot) -> bool:
    """Whether its name, given as `--bots`, finds it again. That of a function passed from Python does not."""
    return not bot.code or bool(_IN_FILE.fullmatch(bot.name))


def resolve_bot(spec: BotLike) -> Bot:
    if isinstance(spec, Bot):
        return spec
    if callable(spec):
        return PlainBot(spec, name_of(spec))
    if not isinstance(spec, str):
        raise SimdomError(f"bots: {quote(spec)} is not a bot. Give a name, or a function of (view, rng).")
    if in_file := _IN_FILE.fullmatch(spec.strip()):
        name = f"{in_file['path']}:{in_file['function']}"
        common = read_options(name, COMMON_OPTIONS, re.split(r"[:,]", in_file["options"] or "")[1:])
        return with_options(_from_file(Path(in_file["path"]), in_file["function"], name), common)
    return _by_name(spec)


def as_it_played(bot: Bot) -> Bot:
    """For a stored bot that is built in, that bot. No user's code is run."""
    with suppress(SimdomError):
        return _by_name(bot.name) if isinstance(bot, StandIn) and not bot.code else bot
    return bot


def _by_name(spec: str) -> Bot:
    typed, *options = re.split(r"[:,]", spec)
    try:
        name = choose(typed, BUILT_IN, "a bot")
    except SimdomError as error:
        raise SimdomError(f"bots: {error}, or file.py:function") from None
    changed = read_options(name, {**recipe(name).options, **COMMON_OPTIONS}, options)
    return _built_in(name, tuple(changed.items()))


def read_options(name: str, options: Mapping[str, Option], typed: Sequence[str]) -> dict[str, object]:
    """Those that differ from their defaults, in a fixed order."""
    values = {}
    for text in typed:
        key, _, value = text.partition("=")
        key = choose(key, options, f"an option of the bot {name}")
        values[key] = options[key].read(value, f"{name}:{key}")
    return {key: values[key] for key in options if key in values and values[key] != options[key].default}


@lru_cache(maxsize=256)
def _built_in(name: str, changed: tuple[tuple[str, object], ...]) -> Bot:
    """Cached, so that the same name and options are always the same bot."""
    made, values = recipe(name), dict(changed)
    own = {key: values.pop(key) for key in made.options if key in values}
    bot = made.build(**{key: option.default for key, option in made.options.items()} | own)
    bot.name, bot.reads = name + spell_options(own), made.reads & ~bot.ignores
    bot.revision = revision(name, bot.leans_on)
    return with_options(bot, values)


def _from_file(path: Path, function: str | None, name: str) -> Bot:
    file = expanded(path)
    if not is_file(file):
        raise SimdomError(f"bots: there is no file {quote(path)}.")
    namespace = _run_file(file)
    defined = [key for key, value in namespace.items() if callable(value) and not key.startswith("_")]
    if not function:
        raise SimdomError(f"bots: name the function too, as in {path}:{(defined or ['my_bot'])[-1]}.")
    key = function if function in namespace else choose(function, defined, f"a function in {path}")
    bot = namespace[key] if isinstance(namespace[key], Bot) else PlainBot(namespace[key], name)
    bot.name, bot.code = name, digest(file.read_bytes(), function)
    return bot


def _run_file(path: Path) -> dict[str, Any]:
    """The module is not left importable, so its functions reach workers whole rather than by name."""
    spec = spec_from_file_location(f"_simdom_bot_{path.stem}", path)
    assert spec is not None
    assert spec.loader is not None
    atexit.unregister(gc.freeze)  # the command's quick exit would not flush files that this code leaves open
    module = sys.modules[spec.name] = module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except USERS_ERRORS as error:
        raise SimdomError(f"bots: running {path} {raised(error)}") from error
    finally:
        del sys.modules[spec.name]
    return vars(module)


def playable(stored: Lineup, named: BotsLike | None) -> Lineup:
    """A stored run's bots. The code that a manifest names is run only if the user names it too."""
    label = quote(lineup_label(stored))
    if named is None and not any(isinstance(bot, StandIn) for bot in stored):
        return stored
    if named is None and any(bot.code or _IN_FILE.fullmatch(bot.name.strip()) for bot in stored):
        raise SimdomError(
            f"This run was played by {label}, whose code runs only if you name it. "
            "If you trust it, give it as --bots (bots= in Python)."
        )
    lineup = resolve_lineup([bot.name for bot in stored] if named is None else named)
    found = {likeness(store_bot(then), store_bot(now)) for then, now in zip(stored, lineup, strict=True)}
    if found & {Likeness.CHANGED, Likeness.REVISED, Likeness.ANOTHER}:
        raise SimdomError(f"bots: these are not the stored run's {label}, as they were then.")
    if found != {Likeness.SAME}:
        logging.getLogger("simdom").warning(
            "simdom cannot tell whether %s still plays as it did. If not, this is another match.", label
        )
    return lineup
