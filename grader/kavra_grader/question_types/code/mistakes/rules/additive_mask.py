"""A function returns a mask of 0 and minus infinity, or adds one where that is not enough."""

import ast
from collections.abc import Iterator

from .....translation import gettext
from ..edits import Edit, code
from ..recognise.infinities import is_huge_literal
from ..recognise.masks import in_each_masking_style, score_masks, without_row_guards
from ..rule import Variant
from ..solution import Solution

ID = "additive-mask"
SAY = gettext(
    "You return an additive mask, with 0 where a token may look and a huge negative number "
    "elsewhere. The task asks for `True` and `False`."
)
EMPTY_ROW = gettext(
    "You add a huge negative number to the hidden scores. In a row where all are hidden, that "
    "shifts them all alike, so the row attends as if it had no mask."
)


def variants(solution: Solution) -> Iterator[Variant]:
    results = [
        node.value
        for function in solution.nodes
        if isinstance(function, ast.FunctionDef) and function.name.lower().endswith("mask")
        for node in ast.walk(function)
        if isinstance(node, ast.Return) and node.value
    ]
    for fill in ("-_np.inf", "-1e9") if not any(map(is_huge_literal, solution.nodes)) else ():
        edit: Edit = {mask: code(f"_np.where(mask, 0.0, {fill})", mask=mask) for mask in results}
        yield Variant(edit, SAY)
    if score_masks(solution) and (unguarded := without_row_guards(solution)):
        *_, adding = in_each_masking_style(solution, score_masks(solution), flipped=False)
        yield Variant(unguarded | adding, EMPTY_ROW)
