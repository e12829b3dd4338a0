"""How Numba's compiler is set up for kernels, and for the functions that are linked into them."""

from typing import Any

from numba.core.analysis import compute_cfg_from_blocks
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.compiler_machinery import register_pass
from numba.core.lowering import Lower
from numba.core.typed_passes import NativeLowering

from simdom.compiled.internals import has_feature
from simdom.compiled.speed.interleaving import ends_of_inner_loops, interleave
from simdom.compiled.speed.plain_stores import keep_stores_plain


class _WideLower(Lower):
    def pre_lower(self) -> None:
        super().pre_lower()
        # llvmlite refuses attributes that have a value, so this goes round its check.
        set.add(self.function.attributes, '"prefer-vector-width"="512"')
        # Disjoint code loops over lanes. Without AVX-512 it has too few registers for several vectors.
        has_room = self.flags.noalias and has_feature(self.context, "avx512f")
        loops = compute_cfg_from_blocks(self.blocks).loops() if has_room else {}
        self._interleaved = ends_of_inner_loops(self.blocks, loops)

    def lower_block(self, block: Any) -> None:
        super().lower_block(block)
        if block in self._interleaved:
            interleave(self.builder.block.terminator)

    def post_lower(self) -> None:
        super().post_lower()
        if not has_feature(self.context, "avx512f"):
            keep_stores_plain(self.function)


@register_pass(mutates_CFG=True, analysis_only=False)
class _WideLowering(NativeLowering):
    _name = "simdom_wide_lowering"
    lowering_class = _WideLower


class _WideCompiler(Compiler):
    """Uses the widest vectors there are. On Intel's processors LLVM would stop at half of AVX-512's."""

    def define_pipelines(self) -> Any:
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [
            (_WideLowering if step is NativeLowering else step, name) for step, name in pipeline.passes
        ]
        pipeline.finalize()
        return [pipeline]


class DisjointCompiler(_WideCompiler):
    """Takes it that no two arguments share memory that is written."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.state.flags.noalias = True


class _Unbuilt(JITCodeLibrary):
    """Code that only ever runs inside a kernel, so that it needs no machine code of its own."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _Unoptimised(_Unbuilt):
    def _optimize_final_module(self) -> None:
        pass


class _InlinedCompiler(_WideCompiler):
    """Optimised by itself, since its short loops must be unrolled before the kernel's are vectorised."""

    library_class = _Unbuilt

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.state.library = self.library_class(self.state.targetctx.codegen(), "linked")
        self.state.flags.no_compile = True


class _StageCompiler(_InlinedCompiler, DisjointCompiler):
    library_class = _Unoptimised


# Without `_nrt`, code cannot allocate, and counts no references to its arrays.
OPTIONS: dict[str, dict[str, Any]] = {
    "kernel": {"pipeline_class": _WideCompiler},
    "unallocating": {"pipeline_class": _WideCompiler, "_nrt": False},
    "disjoint": {"pipeline_class": DisjointCompiler, "_nrt": False},
    "inlined": {"pipeline_class": _InlinedCompiler, "_nrt": False},
    "stage": {"pipeline_class": _StageCompiler, "_nrt": False},
}
