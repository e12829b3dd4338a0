"""Keeps `row[i] = pick(test, new, row[i])` a blend and a plain store.

LLVM 22 makes it a masked store. Without AVX-512 that is many times slower on AMD's processors.
"""

from llvmlite import ir


class _Freeze(ir.Instruction):
    """Its operand, unchanged. It costs nothing, and the optimiser does not look through it."""

    def descr(self, text: list[str]) -> None:
        text.append(f"freeze {self.type} {self.operands[0].get_reference()}\n")


def keep_stores_plain(function: ir.Function) -> None:
    for block in function.blocks:
        for store in filter(_stores_a_word, list(block.instructions)):
            value, address = store.operands
            frozen = _Freeze(block, value.type, "freeze", [value])
            block.instructions.insert(block.instructions.index(store), frozen)
            store.operands = [frozen, address]


def _stores_a_word(instruction: ir.Instruction) -> bool:
    """In a row, rather than in a local variable."""
    if not isinstance(instruction, ir.StoreInstr):
        return False
    value, address = instruction.operands
    return isinstance(value.type, ir.IntType) and isinstance(address, ir.GEPInstr | ir.CastInstr)
