"""What only adds speed. A part is left out, with a note, if Numba lacks a private name that it hooks into."""

import logging
import multiprocessing
import pkgutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numba

from simdom.compiled.speed.cache_directory import directory_for

# By the file that uses them, and under `numba.core`. The attributes `_cache`, `_data_layout`, `_finalized`
# and `_fields` are used too, but belong to instances and cannot be checked here.
_HOOKS = {
    "cache": (
        "caching:NullCache.load_overload",
        "caching:NullCache.save_overload",
        "codegen:CodeLibrary.has_dynamic_globals",
        "compiler:CompileResult._rebuild",
        "compiler:CompileResult._reduce",
        "runtime:rtsys.initialize",
        "serialize:dumps",
    ),
    "pipelines": (
        "analysis:compute_cfg_from_blocks",
        "codegen:JITCodeLibrary._finalize_final_module",
        "codegen:JITCodeLibrary._optimize_final_module",
        "codegen:JITCodeLibrary._optimize_functions",
        "compiler:Compiler.define_pipelines",
        "compiler:Flags.no_compile",
        "compiler:Flags.noalias",
        "compiler_machinery:register_pass",
        "cpu:CPUTargetOptions._nrt",
        "lowering:Lower.lower_block",
        "lowering:Lower.post_lower",
        "lowering:Lower.pre_lower",
        "typed_passes:NativeLowering.lowering_class",
    ),
    "rows": (
        "base:BaseContext.get_function",
        "base:BaseContext.get_getattr",
        "datamodel.models:NestedArrayModel.get_field_position",
    ),
}


def _exists(hook: str) -> bool:
    try:
        pkgutil.resolve_name(f"numba.core.{hook}")
    except (ImportError, AttributeError):
        return False
    return True


_MISSING = {hook: part for part, hooks in _HOOKS.items() for hook in hooks if not _exists(hook)}
LEFT_OUT = sorted(set(_MISSING.values()))
if LEFT_OUT and not multiprocessing.parent_process():  # or every core would repeat the note
    logging.getLogger("simdom").warning(
        "Numba %s lacks %s, so simdom will run slower. The results are the same. "
        "Installing simdom again brings a version that it was tested with.",
        numba.__version__,
        ", ".join(_MISSING),
    )


def options_for(role: str) -> Mapping[str, Any]:
    """For `numba.njit`. The roles are the keys of `pipelines.OPTIONS`."""
    if "pipelines" in LEFT_OUT:
        return {}
    from simdom.compiled.speed.pipelines import OPTIONS

    return OPTIONS[role]


def keep_on_disk(dispatcher: Any, sources: frozenset[Path], name: str) -> None:
    if "cache" not in LEFT_OUT and (directory := directory_for(sources)):
        from simdom.compiled.speed.cache import KernelCache

        # Slower code goes by another name, so that no run which has every hook loads it.
        dispatcher._cache = KernelCache(directory, "-without-".join([name, *LEFT_OUT]))


def shorten_access(record_type: type, rows_type: type) -> None:
    if "rows" not in LEFT_OUT:
        from simdom.compiled.speed.rows import lower_directly

        lower_directly(record_type, rows_type)
