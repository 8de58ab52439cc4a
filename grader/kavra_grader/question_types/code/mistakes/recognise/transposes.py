"""Transposes, and those among them that split or merge heads."""

import ast
from dataclasses import dataclass

from ..flow import origins
from ..solution import Solution, once
from .operations import casts, operation

TRANSPOSES = ("transpose", "swapaxes", "moveaxis", "matrix_transpose", "permute_dims")


@dataclass(frozen=True)
class Transpose:
    node: ast.expr
    operand: ast.expr
    reverses: bool
    """Like `.T`, which turns all axes round."""
    last_two: bool
    """It swaps rows and columns, and nothing else."""


def transpose(solution: Solution, node: ast.AST) -> Transpose | None:
    if isinstance(node, ast.Attribute) and node.attr in ("T", "mT"):
        return Transpose(node, node.value, reverses=node.attr == "T", last_two=True)
    call = operation(solution, node, *TRANSPOSES)
    if call is None:
        return None
    given = [*call.args[1:], *call.keywords.values()]
    axes = [ast.unparse(axis) for part in given for axis in getattr(part, "elts", [part])]
    if call.name in ("swapaxes", "moveaxis"):
        # Which axes `1, 2` are depends on the array, so the use of the result has to tell.
        last_two = set(axes) in ({"-1", "-2"}, {"0", "1"}, {"1", "2"}, {"2", "3"})
    else:
        order = [str(axis) for axis in range(len(axes))]
        last_two = axes == order[:-2] + order[:-3:-1]
    return Transpose(call.node, call.args[0], call.name == "transpose" and not axes, last_two)


@once
def head_splits(solution: Solution) -> list[Transpose]:
    """Transposes of something just reshaped."""
    return [
        found
        for node in solution.expressions
        if (found := transpose(solution, node)) and not found.reverses
        if any(operation(solution, o, "reshape") for o in origins(solution, found.operand, casts))
    ]


@once
def head_merges(solution: Solution) -> list[Transpose]:
    """Transposes that are reshaped next."""
    return [
        found
        for node in solution.expressions
        if (reshape := operation(solution, node, "reshape"))
        for source in origins(solution, reshape.args[0], casts)
        if (found := transpose(solution, source)) and not found.reverses
    ]
