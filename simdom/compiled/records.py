"""Named rows of words, which read the same in Python and in a kernel: `board.left[i]`.

To a kernel the rows are the fields of one record. Their offsets are then constants, so the compiler can
see that they never overlap, and vectorises a loop however many of them it touches. A NumPy record would
do as much, but takes 7 µs to hand over, which is longer than most kernels run.

In a kernel, an index into a row cannot be negative.
"""

from functools import cache
from typing import TYPE_CHECKING, Any

import numba
import numpy as np
from numba import types
from numba.extending import NativeValue, models, register_model, unbox
from numpy.typing import NDArray

from simdom.compiled.speed import shorten_access


class Record:
    """The fields of `layout`, laid over `memory`. `rows` is the start of that, as words."""

    def __init__(self, layout: np.dtype, memory: NDArray[Any], rows: NDArray[Any]) -> None:
        self.rows, self.itemsize = rows, rows.itemsize
        self._address, self._numba_type_ = memory.ctypes.data, _type_of(layout)
        fields = memory.reshape(-1).view(layout)[0]
        vars(self).update({name: fields[name] for name in layout.names or ()})

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...


class _RecordType(types.Record):
    pass


class _RowsType(types.NestedArray):
    pass


register_model(_RecordType)(models.RecordModel)
register_model(_RowsType)(models.NestedArrayModel)
shorten_access(_RecordType, _RowsType)


@cache
def _type_of(layout: np.dtype) -> _RecordType:
    plain = numba.from_dtype(layout)
    fields = [
        (name, {"type": _own(field.type), "offset": field.offset}) for name, field in plain.fields.items()
    ]
    return _RecordType(fields, plain.size, aligned=True)


def _own(kind: Any) -> Any:
    return _RowsType(kind.dtype, kind.shape) if isinstance(kind, types.NestedArray) else kind


@unbox(_RecordType)
def _unbox(kind: _RecordType, record: Any, call: Any) -> NativeValue:
    address = call.pyapi.object_getattr_string(record, "_address")
    pointer = call.pyapi.long_as_voidptr(address)
    call.pyapi.decref(address)
    return NativeValue(call.builder.bitcast(pointer, call.context.get_value_type(kind)))
