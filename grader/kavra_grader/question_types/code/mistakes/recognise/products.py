"""Finds matrix products: `@`, `dot`, `matmul`, `inner` and `einsum`."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass

from ..edits import Edit, code
from ..flow import origins
from ..solution import Solution, cached_search
from .operations import casts, operation
from .softmaxes import before_softmax
from .transposes import Transpose, head_splits, transpose


@dataclass(frozen=True)
class Product:
    node: ast.expr
    left: ast.expr
    right: ast.expr
    by_rows: bool = False
    """Whether it multiplies rows with rows, as `q @ k.T` does."""
    turned: Transpose | None = None
    """The transpose of the right operand, if the solution writes one."""
    plain: bool = True
    """Whether it can be written with `@`, which some uses of `einsum` cannot."""

    def rewritten(self, template: str) -> Edit:
        """Replaces the product with a template of `a` and `b`.

        In a product by rows, `b` is untransposed.
        """
        unturned: Edit = {self.turned.node: self.turned.operand} if self.turned else {}
        return unturned | {self.node: code(template, a=self.left, b=self.right)}


def _einsum(node: ast.Call, args: list[ast.expr]) -> Product | None:
    match args:
        case [ast.Constant(value=str(subscripts)), left, right]:
            terms = re.split(",|->", subscripts.replace(" ", "").replace("...", ""))
        case _:
            return None
    if len(terms) < 2 or min(map(len, terms[:2])) < 2:
        return Product(node, left, right, plain=False)
    a, b, *rest = terms
    result = rest[0] if rest else "".join(sorted(set(a) ^ set(b)))
    by_rows = a[-1] == b[-1] and a[-1] not in result
    column = b[-2] if by_rows else b[-1]
    plain = (by_rows or a[-1] == b[-2]) and result == a[:-1] + column and b[:-2] in ("", a[:-2])
    return Product(node, left, right, by_rows, plain=plain)


def _product(solution: Solution, node: ast.expr) -> Product | None:
    call = operation(solution, node, "dot", "matmul", "inner", "einsum")
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.MatMult):
        left, right = node.left, node.right
    elif call and call.name == "einsum":
        return _einsum(call.node, call.args)
    elif call and len(call.args) == 2:
        left, right = call.args
        if call.name == "inner":
            return Product(node, left, right, by_rows=True)
    else:
        return None
    sources = origins(solution, right, casts)
    turned = transpose(solution, sources[0]) if len(sources) == 1 else None
    if turned and turned.last_two and turned not in head_splits(solution):
        return Product(node, left, right, by_rows=True, turned=turned)
    return Product(node, left, right)


@cached_search
def products(solution: Solution) -> dict[ast.AST, Product]:
    return {node: found for node in solution.expressions if (found := _product(solution, node))}


def score_products(solution: Solution) -> list[Product]:
    """Finds the products by rows that go into a softmax."""
    scores = before_softmax(solution)
    return [p for p in products(solution).values() if p.by_rows and p.node in scores]


def rearranged(solution: Solution, node: ast.AST) -> Iterator[ast.AST]:
    """A step for `trace`, through reshapes, transposes, slices, a bias or a scale."""
    if turned := transpose(solution, node):
        yield turned.operand
    elif call := operation(solution, node, "reshape"):
        yield call.args[0]
    elif isinstance(node, ast.Subscript):
        yield node.value
    elif isinstance(node, ast.BinOp) and not isinstance(node.op, ast.MatMult):
        yield node.left
    else:
        yield from casts(solution, node)
