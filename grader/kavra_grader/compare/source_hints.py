"""Reads from a question's code what its output cannot tell."""

import ast
import re
from functools import lru_cache

LOOPS = (ast.For, ast.While, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
NARROW_NAMES = {16: r"float16|\.half\b", 32: r"float32|complex64|\.single\b|\btorch\b"}


def _is_print(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "id", None) == "print"


@lru_cache(maxsize=256)
def single_prints(solution: str) -> int:
    """Counts the calls of `print` in a program. Returns 0 if any of them is in a loop."""
    try:
        nodes = list(ast.walk(ast.parse(solution.removeprefix("\ufeff"))))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return 0
    loops = (node for node in nodes if isinstance(node, LOOPS))
    if any(_is_print(inner) for loop in loops for inner in ast.walk(loop)):
        return 0
    return sum(map(_is_print, nodes))


def narrow_bits(code: str) -> tuple[int, ...]:
    """The sizes of the floats under 64 bits that the code names, the smallest first."""
    return tuple(bits for bits, name in NARROW_NAMES.items() if re.search(name, code))
