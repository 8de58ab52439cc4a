"""A row in which every key is masked is not handled."""

import ast
from collections.abc import Iterator

from .....translation import gettext
from ..edits import Edit, code
from ..flow import literal, origins, trace
from ..recognise.masks import in_each_masking_style, score_masks
from ..recognise.operations import contents, operation
from ..recognise.softmaxes import softmaxes
from ..rule import Variant
from ..solution import Solution

ID = "fully-masked-row"
SAY = gettext(
    "Where every key of a row is hidden, your softmax has nothing to share the weight among, "
    "and gives NaN. Such a row needs care of its own."
)
ROW_TESTS = ("any", "all", "isnan", "isfinite", "isinf", "isneginf", "sum")


def _hides_nan(solution: Solution, node: ast.AST) -> ast.expr | None:
    if call := operation(solution, node, "nan_to_num"):
        return call.args[0]
    if (call := operation(solution, node, "where")) and len(call.args) == 3:
        kept = [side for side in call.args[1:] if literal(side) is None]
        tests = trace(solution, call.args[0], contents)
        if len(kept) == 1 and any(operation(solution, test, *ROW_TESTS) for test in tests):
            return kept[0]
    return None


def variants(solution: Solution) -> Iterator[Variant]:
    found = [softmax for softmax in softmaxes(solution) if softmax.logits]
    if not score_masks(solution) or not found:
        return
    edit: Edit = {n: kept for n in solution.expressions if (kept := _hides_nan(solution, n))}
    for softmax in found:
        if (quotient := softmax.quotient) and softmax.total.keeps:
            # Anything more than a sum in the divisor guards against dividing by zero.
            divisors = origins(solution, quotient.right)
            if divisors != [softmax.total.node] and not softmax.total.restorers:
                plain = "e / _np.sum(e, axis=axis, keepdims=True)"
                edit[quotient] = code(plain, e=quotient.left, axis=softmax.total.axis)
    if edit:
        hiding = next(in_each_masking_style(solution, score_masks(solution), flipped=False))
        yield Variant(edit | hiding, SAY)
