"""Finds residual connections, in which a sub-layer's input is added to its output."""

import ast
import builtins
from dataclasses import dataclass

from ..flow import trace
from ..solution import Solution, cached_search
from .masks import masks
from .operations import called_name, contents
from .products import products


@dataclass(frozen=True)
class Residual:
    node: ast.BinOp
    skip: ast.expr
    branch: ast.expr
    uses: list[ast.Name]
    """The places where the sub-layer's branch reads its input."""


def _residual(
    solution: Solution, node: ast.BinOp, skip: ast.expr, branch: ast.expr
) -> Residual | None:
    if not isinstance(skip, ast.Name):
        return None
    scope = solution.names.scope(node)
    parts: list[ast.AST] = [branch]
    uses = []
    # Within this function only: a call counts as a sub-layer, whatever is in it.
    for part in parts:
        if isinstance(part, ast.Name) and solution.names.same(part, skip):
            uses.append(part)
            continue
        onward = solution.names.definitions(part) or contents(solution, part)
        parts += [p for p in onward if p not in parts and solution.names.scope(p) is scope]
    layered = any(part in products(solution) or _is_sublayer(solution, part) for part in parts)
    return Residual(node, skip, branch, uses) if uses and layered else None


def _is_sublayer(solution: Solution, node: ast.AST) -> bool:
    """Whether this calls a function that multiplies matrices, or one that the solution is given."""
    if not isinstance(node, ast.Call) or not (name := called_name(node)):
        return False
    if not solution.names.function(node):
        return name not in solution.names.imports and not hasattr(builtins, name)
    scope = solution.names.scope(node)
    inside = (p for p in trace(solution, node, contents) if solution.names.scope(p) is not scope)
    return any(part in products(solution) for part in inside)


@cached_search
def residuals(solution: Solution) -> list[Residual]:
    masking = {mask.node for mask in masks(solution)}
    return [
        found
        for node in solution.expressions
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add) and node not in masking
        for skip, branch in ((node.left, node.right), (node.right, node.left))
        if (found := _residual(solution, node, skip, branch))
    ]
