"""Finds how many decimals a solution rounds to, so that unrounded answers can be told so."""

import ast
import re
from contextlib import suppress
from functools import lru_cache


def _whole(node: ast.expr, constants: dict[str, ast.expr]) -> int | None:
    node = constants.get(node.id, node) if isinstance(node, ast.Name) else node
    return node.value if isinstance(node, ast.Constant) and type(node.value) is int else None


def _decimals(call: ast.Call) -> list[ast.expr]:
    named = [k.value for k in call.keywords if k.arg in ("decimals", "ndigits", "precision")]
    owner, _, name = ast.unparse(call.func).rpartition(".")
    if named or name not in ("round", "around", "rint"):
        return named
    # A method has no argument for the numbers themselves.
    after = call.args[1:] if owner in ("", "np", "numpy") else call.args
    return after[:1] or [ast.Constant(0)]


@lru_cache(maxsize=256)
def roundings(solution: str) -> frozenset[int]:
    found: set[int | None] = {int(digit) for digit in re.findall(r"\.([0-9])f\b", solution)}
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        nodes = list(ast.walk(ast.parse(solution.removeprefix("\ufeff"))))
        constants = {ast.unparse(n.targets[0]): n.value for n in nodes if isinstance(n, ast.Assign)}
        for node in nodes:
            if isinstance(node, ast.Call):
                found.update(_whole(argument, constants) for argument in _decimals(node))
    return frozenset(decimals for decimals in found if decimals is not None and 0 <= decimals < 9)
