"""The private parts of Numba without which nothing runs. Those that only add speed are in `speed`."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numba
from numba import types
from numba.core import cgutils, event
from numba.core.typing.templates import AbstractTemplate, ConcreteTemplate, infer_global
from numba.extending import intrinsic, lower_builtin

__all__ = ["cgutils", "event"]


def has_feature(context: Any, feature: str) -> bool:
    return f"+{feature}" in context.codegen().magic_tuple()[2].split(",")


def array_of(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    """An array's members, such as `data` and `shape`."""
    return context.make_array(kind)(context, builder, value)


def borrowed_from(context: Any, builder: Any, kind: Any, value: Any, start: Any) -> Any:
    """The same array, beginning `start` items later. No reference to it is counted."""
    view = array_of(context, builder, kind, value)
    view.data, view.meminfo = builder.gep(view.data, [start]), view.meminfo.type(None)
    return view._getvalue()


def define_instruction(function: Any, signature: Any, emit: Callable[..., Any]) -> None:
    """In a kernel, a call to `function` becomes what `emit(builder, *arguments)` writes."""

    class OneSignature(ConcreteTemplate):
        key = function
        cases = (signature,)

    infer_global(function, types.Function(OneSignature))
    lower_builtin(function, *signature.args)(lambda _, builder, __, words: emit(builder, *words))


def linked(function: Any, retyped: Callable[[Any], Any], **options: Any) -> Any:
    """Have it compiled into its callers, with `retyped` arguments and result."""
    options |= {"error_model": "numpy", "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    compiled_for = cache(partial(numba.njit(**options)(function)._compiler.compile, return_type=None))

    class AnySignature(AbstractTemplate):
        key = function

        def generic(self, arguments: tuple[Any, ...], _keywords: object) -> Any:
            arguments = tuple(map(retyped, arguments))
            return retyped(compiled_for(arguments).signature.return_type)(*arguments)

    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        compiled = compiled_for(signature.args)
        context.add_linking_libs([compiled.library])
        result = context.call_internal(builder, compiled.fndesc, compiled.signature, arguments)
        if compiled.signature.return_type == signature.return_type:
            return result
        return context.cast(builder, result, compiled.signature.return_type, signature.return_type)

    infer_global(function, types.Function(AnySignature))
    lower_builtin(function, types.VarArg(types.Any))(call)
    return function


def address_of(kernel: Any, *arguments: Any) -> int:
    """Of a `tile_kernel` that returns an int or nothing, for such arguments. The first is a record.

    To call a kernel by name would compile it again inside every caller.
    """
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
