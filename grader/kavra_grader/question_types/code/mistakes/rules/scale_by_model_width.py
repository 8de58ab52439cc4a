"""Scaling by the root of the model's width, and not of one head's."""

import ast
from collections.abc import Iterator

from .....translation import gettext
from ..edits import Edit, code
from ..flow import trace
from ..recognise.operations import contents
from ..recognise.scales import attention_scales
from ..recognise.transposes import head_splits
from ..rule import Variant
from ..solution import Solution

ID = "scale-by-model-width"
SAY = gettext(
    "You scale the scores by the width of the whole model. How wide are the vectors that one "
    "head compares?"
)


def variants(solution: Solution) -> Iterator[Variant]:
    scales = attention_scales(solution)
    if head_splits(solution):
        # The heads are the axis before the rows, and the model is that many times wider.
        template = "x / _np.sqrt(_np.shape(x)[-3])"
        yield Variant({scale.node: code(template, x=scale.node) for scale in scales}, SAY)
        return
    edit: Edit = {}
    for scale in scales:
        for part in trace(solution, scale.factor, contents):
            if isinstance(part, ast.BinOp) and isinstance(part.op, ast.FloorDiv):
                edit[scale.node] = code("x / _np.sqrt(heads)", x=scale.node, heads=part.right)
    yield Variant(edit, SAY)
