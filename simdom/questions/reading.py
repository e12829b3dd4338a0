"""A stored result on its way in. Whatever is wrong with one, the error names the file and the field."""

import re
from typing import Any

import msgspec

from simdom.errors import SimdomError, quote
from simdom.files import PathLike, read_text, shown
from simdom.questions.table import question_of
from simdom.results.base import ResultData
from simdom.results.consistency import Flaw
from simdom.rules import Rules

LARGEST_FILE = 500_000_000
# msgspec ends a message with the place, as in "... - at `$.summary[...].low`".
_PLACED = re.compile(r"(.*) - at (?:`key` in )?`\$(.*)`", re.DOTALL)
_STEP = re.compile(r"\.(\w+)|\[(\d+)\]|\[\.\.\.\]")
_ADVICE = "The file is damaged, or from a later version of simdom. Run the command that made it again."


def read_result(file: PathLike) -> ResultData:
    try:
        plain = msgspec.json.decode(read_text(file, LARGEST_FILE))
    except (msgspec.DecodeError, RecursionError) as error:
        raise SimdomError(f"{shown(file)} does not hold simdom's results: {error}.\n{_ADVICE}") from None
    return result_from_dict(plain, shown(file))


def result_from_dict(plain: object, source: str = "The result") -> ResultData:
    """The reverse of `to_dict`. `source` is what an error calls it."""
    try:
        result = _convert(plain)
    except SimdomError as error:
        raise refusal(source, Flaw("kind", str(error))) from None
    except msgspec.ValidationError as error:
        raise refusal(source, _locate(str(error), plain)) from None
    if flaw := next(result.flaws(), None):
        raise refusal(source, flaw)
    return result


def refusal(source: str, flaw: Flaw) -> SimdomError:
    place = f"{source}, field {flaw.field}" if flaw.field else source
    return SimdomError(f"{place}: {flaw.problem.removesuffix('.')}.\n{_ADVICE}")


class _OfSomeKind(msgspec.Struct):
    kind: str


def _convert(plain: object) -> ResultData:
    kind = msgspec.convert(plain, _OfSomeKind).kind
    question_of(kind).page(kind)  # which imports its class
    classes = [ResultData]
    for found in classes:
        classes += found.__subclasses__()
    own = next(found for found in classes if found.__struct_config__.tag == kind)
    return msgspec.convert(plain, own, dec_hook=lambda _, fields: Rules.from_dict(fields))


def _locate(message: str, plain: Any) -> Flaw:
    """msgspec's message as a field and a problem, with the keys that it leaves out as `[...]` filled in."""
    placed = _PLACED.fullmatch(message)
    if not placed:
        return Flaw("", message)
    field, part = "", plain
    for step in _STEP.finditer(placed[2]):
        name, index = step.groups()
        key = name or (int(index) if index else _key_at_fault(part, plain, message))
        field, part = field + (step[0] if name or index else f"[{quote(key)}]"), part[key]
    return Flaw(field.removeprefix("."), placed[1])


def _key_at_fault(entries: dict[str, Any], plain: object, message: str) -> str:
    """The first of `entries`, a part of `plain`, that draws the same message when it is the only one."""
    whole = dict(entries)
    try:
        for key in whole:
            entries.clear()
            entries[key] = whole[key]
            try:
                _convert(plain)
            except msgspec.ValidationError as error:
                if str(error) == message:
                    break
    finally:
        entries.clear()
        entries.update(whole)
    return key
