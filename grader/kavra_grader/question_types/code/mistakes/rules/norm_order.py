"""Pre-norm in place of post-norm, or the reverse."""

import ast
import re
from collections.abc import Iterator

from .....translation import gettext
from ..edits import Edit
from ..flow import origins
from ..recognise.operations import called_name
from ..recognise.residuals import residuals
from ..rule import Variant
from ..solution import Solution

ID = "norm-order"
TOO_EARLY = gettext(
    "You normalise what goes into each sub-layer, which is pre-norm. This block is post-norm."
)
TOO_LATE = gettext(
    "You normalise after adding the residual, which is post-norm. This block is pre-norm."
)
NORM = re.compile(r"norm(?!al$)|^ln\d?$")


def _norm_applied_to(norm: ast.Call, value: ast.expr) -> ast.Call:
    return ast.Call(norm.func, [value, *norm.args[1:]], norm.keywords)


def variants(solution: Solution) -> Iterator[Variant]:
    norms = [
        node
        for node in solution.expressions
        if isinstance(node, ast.Call) and node.args and NORM.search(called_name(node))
    ]
    early: Edit = {}
    late: Edit = {}
    for residual in residuals(solution):
        before = [norm for norm in norms if norm.args[0] in residual.uses]
        after = [norm for norm in norms if origins(solution, norm.args[0]) == [residual.node]]
        if before:
            late |= {norm: norm.args[0] for norm in before}
            late[residual.node] = _norm_applied_to(before[0], residual.node)
        elif after:
            early |= {use: _norm_applied_to(after[0], use) for use in residual.uses}
            early[after[0]] = after[0].args[0]
    yield Variant(early, TOO_EARLY)
    yield Variant(late, TOO_LATE)
