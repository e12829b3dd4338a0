"""Arguments that a kernel takes at once. Numba's own ways to read them take longer than most kernels run."""

from collections import namedtuple
from functools import cached_property
from typing import Any, ClassVar, cast

import numba
import numpy as np
from numba import types
from numba.extending import NativeValue, models, register_model, typeof_impl, unbox

from simdom.compiled.records import Record


def kind_of(value: Any) -> object:
    """Tells Numba's types apart, far sooner than it can, for contiguous arrays and tuples of fixed types."""
    if type(value) is np.ndarray:
        return value.dtype, value.ndim
    return id(value._numba_type_) if type(value) in (Record, Bundle) else type(value)


class Bundle(tuple[Any, ...]):
    """A tuple of records, whole arrays and named tuples, for a kernel. Typing it afresh would take 40 µs."""

    _types: ClassVar[dict[object, Any]] = {}

    def __init__(self, items: tuple[Any, ...]) -> None:
        kinds = tuple(map(kind_of, items))
        if kinds not in self._types:
            self._types[kinds] = numba.typeof(items)
        self._numba_type_ = self._types[kinds]


typeof_impl.register(Bundle)(lambda bundle, _: bundle._numba_type_)


class _WordsType(types.NamedUniTuple):
    pass


@register_model(_WordsType)
class _WordsModel(models.UniTupleModel):
    """It is handed on as one value. Taken apart at every call, its words would double the code to compile."""

    def get_argument_type(self) -> Any:
        return self.get_value_type()

    def as_argument(self, _builder: Any, words: Any) -> Any:
        return words

    from_argument = as_argument


@unbox(_WordsType)
def _unbox_words(kind: _WordsType, words: Any, call: Any) -> NativeValue:
    packed = call.pyapi.object_getattr_string(words, "_packed")
    start = call.builder.bitcast(
        call.pyapi.bytes_as_string(packed), call.context.get_value_type(kind).as_pointer()
    )
    value = call.builder.load(start, align=4)
    call.pyapi.decref(packed)
    return NativeValue(value)


def words_named(name: str, fields: list[str], module: str) -> Any:
    """A named tuple of 32-bit words that a kernel takes at once, rather than after 5 µs on every call."""
    plain = cast(Any, namedtuple(name, fields))
    del plain._asdict  # by which Numba tells a named tuple, and then reads all its names
    packed = cached_property(lambda words: np.array(words, np.int32).tobytes())
    named = cast(Any, type(name, (plain,), {"_packed": packed, "__module__": module}))
    named._numba_type_ = _WordsType(types.int32, len(fields), named)
    typeof_impl.register(named)(lambda words, _: words._numba_type_)
    return named
