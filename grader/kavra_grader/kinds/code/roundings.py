"""Finds how many decimals a solution rounds to, so that unrounded answers can be told so."""

import ast
import re
from functools import lru_cache


def _whole(node: ast.expr, constants: dict[str, ast.expr]) -> int | None:
    node = constants.get(node.id, node) if isinstance(node, ast.Name) else node
    return node.value if isinstance(node, ast.Constant) and type(node.value) is int else None


@lru_cache(maxsize=256)
def roundings(solution: str) -> frozenset[int]:
    found: set[int | None] = {int(d) for d in re.findall(r"[:%'\"]\d*\.(\d)f", solution)}
    try:
        nodes = list(ast.walk(ast.parse(solution)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        nodes = []
    constants = {ast.unparse(n.targets[0]): n.value for n in nodes if isinstance(n, ast.Assign)}
    for node in nodes:
        if isinstance(node, ast.Call):
            named = [
                k.value for k in node.keywords if k.arg in ("decimals", "ndigits", "precision")
            ]
            if re.search(r"\b(a?round)$", ast.unparse(node.func)):
                named = named or node.args[-1:]
            found.update(_whole(argument, constants) for argument in named)
    return frozenset(decimals for decimals in found if decimals is not None and 0 <= decimals < 9)
