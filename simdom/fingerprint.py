"""Knows a user's function again by all that can change what it does, or says that it cannot be known.

That is its code, its defaults, its closure, the globals that it names and the object that it is bound to, and
in turn whatever those are made of. The trail ends well in plain values and in the libraries of `_PURE`.
Anything else, such as a file, a clock or another library's machine code, may differ without a trace.
"""

import dis
import hashlib
import types
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from simdom.errors import USERS_ERRORS

# What these do depends only on what they are given, so their names stand for them.
_PURE = frozenset(
    """abc array bisect builtins cmath collections copy copyreg dataclasses decimal enum fractions functools
    heapq itertools math numbers numpy operator re reprlib simdom statistics string types typing""".split()  # noqa: SIM905
)
# The ways in which those libraries reach outside all the same.
_IMPURE_NAMES = frozenset(
    """__import__ eval exec fromfile genfromtxt globals input load loadtxt memmap open read_deals
    __globals__""".split()  # noqa: SIM905
)
_LOOKS_UP_BY_NAME = frozenset(("getattr", "vars", "__dict__", "attrgetter", "methodcaller"))
_BOOKKEEPING = frozenset(
    """__annotate_func__ __annotations__ __annotations_cache__ __builtins__ __cached__ __dataclass_fields__
    __dataclass_params__ __dict__ __doc__ __file__ __firstlineno__ __loader__ __module__ __path__
    __slotnames__ __spec__ __weakref__ _abc_impl""".split()  # noqa: SIM905
)
_PLAIN = (type(None), bool, int, float, complex, str, bytes, range, type(Ellipsis), type(NotImplemented))
_BUILT_IN_METHODS = (types.MethodDescriptorType, types.WrapperDescriptorType, types.ClassMethodDescriptorType)
_MOST_THINGS = 2_000_000


class _UnknowableError(Exception):
    pass


def fingerprint(*things: object) -> str | None:
    """A digest that changes with anything that could change what these do. None if that cannot be told."""
    try:
        return _Trail().whole(things).hex()[:32]
    except (_UnknowableError, *USERS_ERRORS):  # taking a user's object apart runs its code
        return None


class _Trail:
    def __init__(self) -> None:
        self._digests: dict[int, tuple[object, bytes]] = {}  # with the thing, so that its id is not reused
        self._names: set[str] = set()  # all those in the code met so far
        self._modules: dict[str, types.ModuleType] = {}

    def whole(self, things: object) -> bytes:
        """Of a user's module, only the names that some code uses count. Each may lead to further modules."""
        digest, followed = self._digest(things), dict[tuple[str, str], bytes]()
        while waiting := [used for used in self._used_of_modules() if used not in followed]:
            for module, name in waiting:
                followed[module, name] = self._digest(vars(self._modules[module])[name])
        return hashlib.sha256(digest + repr(sorted(followed.items())).encode()).digest()

    def _used_of_modules(self) -> list[tuple[str, str]]:
        names = self._names | {"__getattr__"}
        return [
            (title, name)
            for title, module in self._modules.items()
            for name in vars(module)
            if name not in _BOOKKEEPING and (name in names or names & _LOOKS_UP_BY_NAME)
        ]

    def _digest(self, thing: object) -> bytes:
        if type(thing) in _PLAIN:
            plain = thing if type(thing) is bytes else f"{thing!r}{type(thing)}".encode()
            return hashlib.sha256(plain).digest()
        if id(thing) not in self._digests:
            if len(self._digests) > _MOST_THINGS:
                raise _UnknowableError
            self._digests[id(thing)] = thing, self._digest(f"again {getattr(thing, '__qualname__', '')}")
            parts = b"".join(map(self._digest, [type(thing).__name__, *self._parts(thing)]))
            self._digests[id(thing)] = thing, hashlib.sha256(parts).digest()
        return self._digests[id(thing)][1]

    def _parts(self, thing: Any) -> Iterator[object]:
        kind = type(thing)
        if kind in (tuple, list):
            yield from thing
        elif kind in (set, frozenset):  # whose order differs from process to process
            yield from sorted(map(self._digest, thing))
        elif kind in (dict, types.MappingProxyType):
            yield from thing.items()
        elif kind is types.CodeType:
            yield from self._parts_of_code(thing)
        elif kind is types.FunctionType:
            yield from self._parts_of_function(thing)
        elif isinstance(thing, types.ModuleType):
            yield thing.__name__
            self._modules |= {} if _is_pure(thing.__name__) else {thing.__name__: thing}
        elif isinstance(thing, type):
            yield from _parts_of_class(thing)
        else:
            yield from _parts_of_object(thing)

    def _parts_of_code(self, code: types.CodeType) -> Iterator[object]:
        imported = (step.argval for step in dis.get_instructions(code) if step.opname == "IMPORT_NAME")
        if _IMPURE_NAMES.intersection(code.co_names) or not all(map(_is_pure, imported)):
            raise _UnknowableError
        self._names.update(code.co_names)
        yield from (code.co_code, code.co_exceptiontable, code.co_consts, code.co_names, code.co_varnames)
        yield from (code.co_argcount, code.co_posonlyargcount, code.co_kwonlyargcount)

    def _parts_of_function(self, function: types.FunctionType) -> Iterator[object]:
        for cell in function.__closure__ or ():
            with suppress(ValueError):  # a name that is not bound yet
                yield cell.cell_contents
        scope = function.__globals__
        if _is_pure(scope.get("__name__")):
            yield from (scope["__name__"], function.__qualname__)
            return
        yield from (function.__code__, function.__defaults__, function.__kwdefaults__, vars(function))
        yield {name: scope[name] for name in _globals_named(function.__code__) if name in scope}


def _globals_named(code: types.CodeType) -> Iterator[str]:
    steps = dis.get_instructions(code)
    yield from (step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"))
    for constant in code.co_consts:
        yield from _globals_named(constant) if isinstance(constant, types.CodeType) else ()


def _parts_of_class(kind: type) -> Iterator[object]:
    yield kind.__qualname__
    if _is_pure(kind.__module__):
        yield kind.__module__.partition(".")[0]
    else:
        yield from (type(kind), kind.__bases__)
        yield {name: value for name, value in vars(kind).items() if name not in _BOOKKEEPING}


def _parts_of_object(thing: Any) -> Iterator[object]:
    kind = type(thing)
    if kind is types.MethodType:
        yield from (thing.__func__, thing.__self__)
    elif kind in (staticmethod, classmethod):
        yield thing.__func__
    elif kind is property:
        yield from (thing.fget, thing.fset)
    elif kind.__name__ == "cached_property":
        yield thing.func
    elif kind.__module__.startswith(("functools", "numba.")) and hasattr(thing, "__wrapped__"):
        yield thing.__wrapped__
    elif kind in (types.MemberDescriptorType, types.GetSetDescriptorType):
        yield thing.__name__
    elif kind in _BUILT_IN_METHODS or kind is types.BuiltinFunctionType:
        yield from _parts_of_built_in(thing)
    else:
        yield from _state_of(thing)


def _parts_of_built_in(function: Any) -> Iterator[object]:
    owner = getattr(function, "__objclass__", None) or function.__self__
    kind = owner if isinstance(owner, type) else type(owner)
    home = owner.__name__ if isinstance(owner, types.ModuleType) else kind.__module__
    if not _is_pure(home) or function.__name__ in _IMPURE_NAMES:
        raise _UnknowableError
    yield from (function.__name__, owner)


def _state_of(thing: Any) -> Iterator[object]:
    """As pickle would take it apart. What a user's class leaves out of that still counts."""
    pieces = thing.__reduce_ex__(4)
    yield from (type(thing), getattr(thing, "__dict__", None))
    if isinstance(pieces, str):
        yield pieces
    else:
        yield from (*pieces[:3], *(list(items or ()) for items in pieces[3:5]))


def _is_pure(module: object) -> bool:
    return isinstance(module, str) and module.partition(".")[0].lstrip("_") in _PURE
