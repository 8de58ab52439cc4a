"""Finds transposes, including those that split or merge heads."""

import ast
from dataclasses import dataclass

from ..flow import origins
from ..solution import Solution, cached_search
from .operations import casts, operation

TRANSPOSES = ("transpose", "swapaxes", "moveaxis", "matrix_transpose", "permute_dims")


@dataclass(frozen=True)
class Transpose:
    node: ast.expr
    operand: ast.expr
    reverses: bool
    """Whether it reverses all axes, as `.T` does."""
    last_two: bool
    """Whether it swaps only the last two axes."""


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


@cached_search
def head_splits(solution: Solution) -> list[Transpose]:
    """Finds transposes that directly follow a reshape."""
    return [
        found
        for node in solution.expressions
        if (found := transpose(solution, node)) and not found.reverses
        if any(operation(solution, o, "reshape") for o in origins(solution, found.operand, casts))
    ]


@cached_search
def head_merges(solution: Solution) -> list[Transpose]:
    """Finds transposes that a reshape directly follows."""
    return [
        found
        for node in solution.expressions
        if (reshape := operation(solution, node, "reshape"))
        for source in origins(solution, reshape.args[0], casts)
        if (found := transpose(solution, source)) and not found.reverses
    ]
