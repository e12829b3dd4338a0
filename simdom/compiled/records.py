"""Named rows of words, which read the same in Python and in a kernel: `board.left[i]`.

To a kernel the rows are the fields of one record. Their offsets are then constants, so the compiler can
see that they never overlap, and vectorises a loop however many of them it touches. A NumPy record would
do as much, but takes 7 µs to hand over, which is longer than most kernels run.
"""

from collections import namedtuple
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, cast

import numba
import numpy as np
from numba import types
from numba.core.datamodel.models import RecordModel
from numba.extending import NativeValue, register_model, typeof_impl, unbox
from numpy.typing import NDArray


class Record:
    """The fields of `layout`, laid over `memory`. `rows` is the start of that, as words."""

    def __init__(self, layout: np.dtype, memory: NDArray[Any], rows: NDArray[Any]) -> None:
        self.rows, self.itemsize = rows, rows.itemsize
        self._address, self._numba_type_ = memory.ctypes.data, _type_of(layout)
        fields = memory.reshape(-1).view(layout)[0]
        vars(self).update({name: fields[name] for name in layout.names or ()})

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...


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


def words_named(name: str, fields: list[str], module: str) -> Any:
    """A named tuple of 32-bit words whose type Numba knows at once, rather than after 5 µs on every call."""
    named = cast(Any, namedtuple(name, fields, module=module))
    del named._asdict  # by which Numba tells a named tuple, and then reads all its names
    named._numba_type_ = types.NamedUniTuple(types.int32, len(fields), named)
    typeof_impl.register(named)(lambda words, _: words._numba_type_)
    return named


class _RecordType(types.Record):
    pass


register_model(_RecordType)(RecordModel)


@cache
def _type_of(layout: np.dtype) -> _RecordType:
    plain = numba.from_dtype(layout)
    fields = [(name, {"type": field.type, "offset": field.offset}) for name, field in plain.fields.items()]
    return _RecordType(fields, plain.size, aligned=True)


@unbox(_RecordType)
def _unbox(kind: _RecordType, record: Any, call: Any) -> NativeValue:
    address = call.pyapi.object_getattr_string(record, "_address")
    pointer = call.pyapi.long_as_voidptr(address)
    call.pyapi.decref(address)
    return NativeValue(call.builder.bitcast(pointer, call.context.get_value_type(kind)))
