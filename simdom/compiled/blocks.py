"""Reaching some of the lanes: a block, which stays in the nearest cache for many passes, or a list."""

from typing import Any

from numba import types
from numba.extending import intrinsic

from simdom.compiled.internals import array_of, borrowed_from, cgutils

BLOCK_LANES = 512
# For light work on many rows, which waits on memory: long enough to be fetched ahead, and still in a cache.
SPAN_LANES = 2048


@intrinsic
def from_lane(_context: Any, rows: Any, lane: Any) -> Any:
    """A record or array in which `lane` is lane 0. A record's rows must all have words of one width.

    Slicing would cost an array its known stride, and with that its vector loops.
    """

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        if isinstance(rows, types.Record):
            (width,) = {field.type.dtype.bitwidth for field in rows.fields.values()}
            offset = builder.mul(arguments[1], cgutils.intp_t(width // 8))
            return builder.bitcast(
                builder.gep(builder.bitcast(arguments[0], cgutils.voidptr_t), [offset]), arguments[0].type
            )
        return borrowed_from(context, builder, rows, *arguments)

    return rows(rows, types.intp), emit


@intrinsic
def lane_at(_context: Any, lanes: Any, place: Any) -> Any:
    """`lanes[place]`, read so that its loop stays scalar: a vector gather is several times slower on AMD."""

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        data = array_of(context, builder, lanes, arguments[0]).data
        lane = builder.load_atomic(builder.gep(data, [arguments[1]]), "monotonic", lanes.dtype.bitwidth // 8)
        return builder.zext(lane, cgutils.intp_t)

    return (types.uint64(lanes, types.intp), emit) if lanes.layout == "C" else None
