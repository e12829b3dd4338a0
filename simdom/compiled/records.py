"""Named rows of words, which read the same in Python and in a kernel: `board.left[i]`.

To a kernel the rows are the fields of one record. Their offsets are then constants, so the compiler can
see that they never overlap, and vectorises a loop however many of them it touches. A NumPy record would
do as much, but takes 7 µs to hand over, which is longer than most kernels run.

In a kernel, an index into a row cannot be negative.
"""

import operator
from functools import cache
from typing import TYPE_CHECKING, Any

import numba
import numpy as np
from numba import types
from numba.core import cgutils
from numba.core.datamodel.models import NestedArrayModel, RecordModel
from numba.extending import NativeValue, lower_builtin, lower_getattr_generic, register_model, unbox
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


class _RecordType(types.Record):
    pass


class _RowsType(types.NestedArray):
    pass


register_model(_RecordType)(RecordModel)
register_model(_RowsType)(NestedArrayModel)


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


# Numba's own code to reach a word of a field is ten times as long as what follows, and as slow to compile.


@lower_getattr_generic(_RecordType)
def _field(context: Any, builder: Any, kind: _RecordType, record: Any, name: str) -> Any:
    from numba.np.arrayobj import record_getattr  # slow to import, and needed only to compile

    rows = kind.typeof(name)
    if not isinstance(rows, _RowsType):
        return record_getattr(context, builder, kind, record, name)
    model, sizes = context.data_model_manager[rows], {"nitems": rows.nitems, "itemsize": rows.size}
    sizes |= {"shape": rows.shape, "strides": rows.strides}
    empty = model.get_value_type()([sizes.get(member) for member in model._fields])
    start = cgutils.get_record_member(builder, record, kind.offset(name), context.get_data_type(rows.dtype))
    return builder.insert_value(empty, start, model.get_field_position("data"))


def _word_at(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Its address, or None if the index is not of one word."""
    rows, index = signature.args[:2]
    kinds = list(index) if isinstance(index, types.BaseTuple) else [index]
    if len(kinds) < rows.ndim or not all(isinstance(kind, types.Integer) for kind in kinds):
        return None
    places = cgutils.unpack_tuple(builder, arguments[1]) if kinds != [index] else [arguments[1]]
    *row, lane = (context.cast(builder, *place, types.intp) for place in zip(places, kinds, strict=True))
    offset = builder.add(builder.mul(row[0], lane.type(rows.shape[-1])), lane) if row else lane
    start = builder.extract_value(arguments[0], context.data_model_manager[rows].get_field_position("data"))
    return builder.gep(start, [offset])


def _as_an_array(function: Any, context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    rows, *rest = signature.args
    plain = signature.return_type(types.NestedArray(rows.dtype, rows.shape), *rest)
    return context.get_function(function, plain)(builder, arguments)


@lower_builtin(operator.getitem, _RowsType, types.Integer)
@lower_builtin(operator.getitem, _RowsType, types.BaseTuple)
def _read(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    if (address := _word_at(context, builder, signature, arguments)) is None:
        return _as_an_array(operator.getitem, context, builder, signature, arguments)
    return builder.load(address)


@lower_builtin(operator.setitem, _RowsType, types.Any, types.Any)
def _write(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    if (address := _word_at(context, builder, signature, arguments)) is None:
        return _as_an_array(operator.setitem, context, builder, signature, arguments)
    builder.store(context.cast(builder, arguments[2], signature.args[2], signature.args[0].dtype), address)
    return context.get_dummy_value()
