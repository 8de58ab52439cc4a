"""The logarithm of a probability, with a small number added to keep it finite."""

import ast
from collections.abc import Iterator

from .....translation import gettext
from ..edits import Edit, code
from ..flow import origins, trace
from ..recognise.operations import contents, operation
from ..recognise.reductions import broadcast
from ..recognise.softmaxes import softmaxes
from ..rule import Variant
from ..solution import Solution

ID = "epsilon-in-log"
SAY = gettext(
    "You add a small number to a probability before its `log`, or clip it there. That hides an "
    "infinity, but makes the loss far too small where the probability is tiny. Work out the "
    "logarithm from the logits instead."
)


def _log_probabilities(solution: Solution) -> Iterator[ast.BinOp]:
    """Finds `z - log(sum(exp(z)))`."""
    totals = {softmax.total.node for softmax in softmaxes(solution) if not softmax.quotient}
    for node in solution.expressions:
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub):
            for part in origins(solution, node.right, broadcast):
                is_log = operation(solution, part, "log")
                if is_log and totals.intersection(trace(solution, part, contents)):
                    yield node


def variants(solution: Solution) -> Iterator[Variant]:
    found = list(_log_probabilities(solution))
    for epsilon in (1e-9, 1e-12, 1e-10, 1e-8, 1e-15, 1e-7):
        edit: Edit = {n: code("_np.log(_np.exp(x) + e)", x=n, e=epsilon) for n in found}
        yield Variant(edit, SAY)
