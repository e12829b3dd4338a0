"""Calling a kernel by its address. To call it by name would compile it again inside every caller."""

from typing import Any

import numba
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic


def address_of(kernel: Any, *arguments: Any) -> int:
    """Of a `tile_kernel` that returns an int or nothing, for such arguments. The first is a record."""
    dispatcher, kinds = kernel.compiled(arguments[0].itemsize), tuple(map(numba.typeof, arguments))
    dispatcher.compile(kinds)
    compiled = dispatcher.overloads[kinds]
    return int(compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name))


@intrinsic
def call_at(_context: Any, _address: Any, kinds: Any) -> Any:
    """Nothing checks that the tuple of arguments has the types that `address_of` was given."""

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        convention, values = context.call_conv, cgutils.unpack_tuple(builder, arguments[1])
        function = builder.inttoptr(
            arguments[0], convention.get_function_type(types.intp, kinds).as_pointer()
        )
        status, result = convention.call_function(builder, function, types.intp, kinds, values)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return result

    return types.intp(types.intp, kinds), emit
