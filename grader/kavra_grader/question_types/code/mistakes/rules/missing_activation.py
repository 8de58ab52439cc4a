"""Two linear layers with nothing between them."""

import ast
from collections.abc import Iterator

from .....translation import gettext
from ..edits import Edit
from ..flow import literal, origins
from ..recognise.operations import called_name, cellwise, operation
from ..recognise.products import products
from ..rule import Variant
from ..solution import Solution

ID = "missing-activation"
SAY = gettext(
    "An activation is missing. Without one, linear layers in a row do no more than a single "
    "linear layer."
)


def _activation_input(solution: Solution, node: ast.expr) -> ast.expr | None:
    if isinstance(node, ast.Call) and called_name(node) in ("relu", "gelu", "silu"):
        return next(iter(node.args), None)
    if (call := operation(solution, node, "maximum")) and 0 in map(literal, call.args):
        return next((side for side in call.args if literal(side) is None), None)
    return None


def variants(solution: Solution) -> Iterator[Variant]:
    edit: Edit = {
        node: inner
        for node in solution.expressions
        if (inner := _activation_input(solution, node))
        if any(source in products(solution) for source in origins(solution, inner, cellwise))
    }
    yield Variant(edit, SAY)
