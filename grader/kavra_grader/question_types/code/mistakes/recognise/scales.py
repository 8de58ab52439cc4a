"""Finds where scores are divided by the root of a size, or logits by a temperature."""

import ast
import re
from dataclasses import dataclass

from ..edits import code
from ..flow import constant, literal, origins, trace
from ..solution import Solution, cached_search
from .operations import casts, cellwise, is_size, operation
from .products import products, rearranged
from .softmaxes import before_softmax

TEMPERATURE = re.compile(r"(self\.)?(t|tau|temp|\w*temperature\w*|s[iı]cakl[iı]k)", re.IGNORECASE)


@dataclass(frozen=True)
class Scale:
    node: ast.BinOp
    scaled: ast.expr
    factor: ast.expr

    def applied_to(self, value: ast.expr) -> ast.expr:
        return ast.BinOp(value, self.node.op, self.factor)

    def undone(self, value: ast.expr) -> ast.expr:
        template = "x * factor" if isinstance(self.node.op, ast.Div) else "x / factor"
        return code(template, x=value, factor=self.factor)


def power(solution: Solution, node: ast.AST) -> tuple[ast.expr, float] | None:
    """The base and exponent of `sqrt(x)`, `x ** 0.5`, `1 / x` and the like."""
    call = operation(solution, node, "sqrt", "square", "power", "pow")
    exponent: float | None = None
    if call and call.name in ("sqrt", "square"):
        base, exponent = call.args[0], 0.5 if call.name == "sqrt" else 2
    elif call:
        base, exponent = call.args[0], constant(solution, call.args[-1])
    elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow):
        base, exponent = node.left, constant(solution, node.right)
    elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div) and literal(node.left) == 1:
        base, exponent = node.right, -1
    return None if exponent is None else (base, exponent)


def is_count(solution: Solution, node: ast.AST) -> bool:
    """Whether the value is made only of sizes, whole numbers and parameters of unknown value."""

    def counts(source: ast.AST) -> bool:
        if (number := literal(source)) is not None:
            return number >= 1 and number % 1 == 0
        return isinstance(source, ast.arg) or is_size(solution, source)

    return all(map(counts, origins(solution, node, cellwise)))


def _exponent_of_size(solution: Solution, node: ast.AST, depth: int = 0) -> float | None:
    sources = origins(solution, node, casts)
    if depth < 3 and sources and (found := power(solution, sources[0])):
        inner = _exponent_of_size(solution, found[0], depth + 1)
        return inner and inner * found[1]
    return 1 if is_count(solution, node) else None


def _candidates(node: ast.AST) -> list[tuple[Scale, float]]:
    match node:
        case ast.BinOp(left=left, op=ast.Div(), right=right):
            return [(Scale(node, left, right), 0.5)]
        case ast.BinOp(left=left, op=ast.Mult(), right=right):
            return [(Scale(node, left, right), -0.5), (Scale(node, right, left), -0.5)]
    return []


@cached_search
def attention_scales(solution: Solution) -> list[Scale]:
    """Finds the scale of attention, whether it is applied to the scores or to the queries."""
    found = products(solution)
    queries = {
        node
        for product in found.values()
        if product.by_rows
        for side in (product.left, product.right)
        for node in trace(solution, side, rearranged)
    }

    def on_scores(scale: Scale) -> bool:
        sources = origins(solution, scale.scaled, cellwise)
        return any(source in found for source in sources) or scale.node in before_softmax(solution)

    return [
        scale
        for node in solution.expressions
        for scale, exponent in _candidates(node)
        if literal(scale.scaled) is None and _exponent_of_size(solution, scale.factor) == exponent
        if node in queries or on_scores(scale)
    ]


def temperatures(solution: Solution) -> list[Scale]:
    """Finds temperatures by their names, since nothing else tells them from other divisors."""
    return [
        Scale(node, node.left, node.right)
        for node in solution.expressions
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div)
        if node in before_softmax(solution) and TEMPERATURE.fullmatch(ast.unparse(node.right))
    ]
