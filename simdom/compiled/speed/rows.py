"""Reaches a word of a record's row. Numba's own code for it is ten times as long, and as slow to compile."""

import operator
from typing import Any

from numba import types
from numba.extending import lower_builtin, lower_getattr_generic

from simdom.compiled.internals import cgutils


def lower_directly(record_type: type, rows_type: type) -> None:
    lower_getattr_generic(record_type)(_field)
    lower_builtin(operator.getitem, rows_type, types.Integer)(_read)
    lower_builtin(operator.getitem, rows_type, types.BaseTuple)(_read)
    lower_builtin(operator.setitem, rows_type, types.Any, types.Any)(_write)


def _field(context: Any, builder: Any, kind: Any, record: Any, name: str) -> Any:
    rows = kind.typeof(name)
    if not isinstance(rows, types.NestedArray):
        return context.get_getattr(types.Record([], 0, True), name)(context, builder, kind, record, name)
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


def _read(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    if (address := _word_at(context, builder, signature, arguments)) is None:
        return _as_an_array(operator.getitem, context, builder, signature, arguments)
    return builder.load(address)


def _write(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    if (address := _word_at(context, builder, signature, arguments)) is None:
        return _as_an_array(operator.setitem, context, builder, signature, arguments)
    builder.store(context.cast(builder, arguments[2], signature.args[2], signature.args[0].dtype), address)
    return context.get_dummy_value()
