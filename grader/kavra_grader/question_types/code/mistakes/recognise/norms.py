"""Finds the parts of a layer norm: its variance, its root and its epsilon."""

import ast
from dataclasses import dataclass

from ..edits import Edit, code
from ..flow import constant, origins, trace
from ..solution import Solution, cached_search
from .operations import operation
from .reductions import Reduction, broadcast, reductions, without_new_axis
from .scales import power


@dataclass(frozen=True)
class Root:
    """`base` to the power of 0.5 or -0.5."""

    node: ast.expr
    base: ast.expr
    exponent: float


@dataclass(frozen=True)
class Epsilon:
    node: ast.BinOp
    spread: ast.expr
    epsilon: ast.expr


def roots(solution: Solution) -> list[Root]:
    found = ((node, power(solution, node)) for node in solution.expressions)
    return [Root(node, *parts) for node, parts in found if parts and abs(parts[1]) == 0.5]


def _squared(solution: Solution, node: ast.AST) -> ast.expr | None:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult):
        return node.left if solution.names.same(node.left, node.right) else None
    parts = power(solution, node)
    return parts[0] if parts and parts[1] == 2 else None


def _is_centred(solution: Solution, node: ast.AST) -> bool:
    return any(
        operation(solution, mean, "mean")
        for source in origins(solution, node)
        if isinstance(source, ast.BinOp) and isinstance(source.op, ast.Sub)
        for mean in origins(solution, without_new_axis(solution, source.right) or source.right)
    )


@cached_search
def variances(solution: Solution) -> list[Reduction]:
    """Finds `var`, `std`, and means of squared distances from a mean."""

    def by_hand(mean: Reduction) -> bool:
        squared = (_squared(solution, source) for source in origins(solution, mean.call.args[0]))
        return any(base and _is_centred(solution, base) for base in squared)

    return [
        found
        for found in reductions(solution).values()
        if found.call.name in ("var", "std") or (found.call.name == "mean" and by_hand(found))
    ]


def holds_variance(solution: Solution, node: ast.AST) -> bool:
    known = {variance.node for variance in variances(solution)}
    return any(part in known for part in trace(solution, node, broadcast))


def epsilons(solution: Solution) -> list[Epsilon]:
    def is_tiny(node: ast.expr) -> bool:
        number = constant(solution, node)
        return 0 < number <= 0.01 if number else "eps" in ast.unparse(node).lower()[:12]

    return [
        Epsilon(node, spread, epsilon)
        for node in solution.expressions
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add)
        for spread, epsilon in ((node.left, node.right), (node.right, node.left))
        if is_tiny(epsilon) and holds_variance(solution, spread)
    ]


def epsilon_outside(solution: Solution) -> Edit:
    """Moves each epsilon out of the root that it is under."""
    edit: Edit = {}
    for found in epsilons(solution):
        for root in roots(solution):
            if origins(solution, root.base) == [found.node]:
                template = f"(_np.sqrt(x) + epsilon) ** {root.exponent * 2}"
                edit[found.node] = found.spread
                edit[root.node] = code(template, x=root.base, epsilon=found.epsilon)
    return edit
