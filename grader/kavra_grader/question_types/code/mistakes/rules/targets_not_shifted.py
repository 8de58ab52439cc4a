"""Each position scored against its own token, and not the next."""

import ast
import re
from collections.abc import Iterator

from .....translation import gettext
from ..edits import code
from ..recognise.operations import operation
from ..rule import Variant
from ..solution import Solution

ID = "targets-not-shifted"
SAY = gettext(
    "Your targets are not shifted: each position is paired with its own token. Which token is "
    "it supposed to predict?"
)
TRAINING = re.compile(r"target|label|loss|entropy|nll|next|shift|train|hedef|kayip|\by\b")


def _is_about_training(solution: Solution, node: ast.AST) -> bool:
    """Whether the names suggest training, since `x[1:]` beside `x[:-1]` has other uses too."""
    for ancestor in solution.names.ancestors(node):
        if operation(solution, ancestor, "zip"):
            return False
    return bool(TRAINING.search(solution.names.labels(node)))


def variants(solution: Solution) -> Iterator[Variant]:
    slices = [node for node in solution.expressions if isinstance(node, ast.Slice)]
    later = [s for s in slices if ast.unparse(s) == "1:" and _is_about_training(solution, s)]
    earlier = [s for s in slices if ast.unparse(s) == ":-1"]
    if later:
        yield Variant({s: ast.Slice(upper=code("-1")) for s in later}, SAY)
        yield Variant({s: ast.Slice() for s in later + earlier}, SAY)
