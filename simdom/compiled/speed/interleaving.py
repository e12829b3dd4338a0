"""Has a loop over lanes work on several vectors at a time.

A lane's work is mostly one chain of results. Where each step of it takes two cycles, as on Zen 5, one vector
at a time leaves the processor waiting, and LLVM sees no reason to take more. It ignores the hint in a loop
that reads and writes several rows of one record.
"""

from typing import Any

from llvmlite import ir

VECTORS_AT_ONCE = 4


def ends_of_inner_loops(blocks: dict[int, Any], loops: dict[int, Any]) -> set[Any]:
    """The blocks that jump back to the head of a loop which holds no other."""
    return {
        blocks[label]
        for head, loop in loops.items()
        if loop.body & loops.keys() == {head}
        for label in loop.body
        if head in blocks[label].terminator.get_targets()
    }


def interleave(jump_back: ir.Instruction) -> None:
    module = jump_back.module
    hint = module.add_metadata(["llvm.loop.interleave.count", ir.IntType(32)(VECTORS_AT_ONCE)])
    loop = ir.MDValue(module, [], name=str(len(module.metadata)))
    loop.operands = (loop, hint)  # LLVM knows a loop's hints by their first naming themselves
    jump_back.set_metadata("llvm.loop", loop)
