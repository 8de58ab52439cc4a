"""A square root left out: of the attention scale, of a variance, or of anything else."""

import ast
from collections.abc import Iterator

from .....translation import gettext
from ..edits import Edit, code
from ..flow import trace
from ..occurrences import all_then_each_use
from ..recognise.norms import holds_variance, roots
from ..recognise.operations import contents, operation
from ..recognise.products import products
from ..recognise.scales import attention_scales, is_count
from ..rule import Variant
from ..solution import Solution

ID = "missing-sqrt"
SCALE = gettext(
    "You divide the scores by the width itself, which shrinks them too much. How fast does a "
    "dot product really grow with the width?"
)
VARIANCE = gettext(
    "You use the variance where the standard deviation is needed. How are the two related?"
)
OTHER = gettext(
    "One of your quantities is the square of what it should be: a square root is missing."
)


def variants(solution: Solution) -> Iterator[Variant]:
    scales = attention_scales(solution)
    twice: list[Edit] = [{scale.node: scale.applied_to(scale.node)} for scale in scales]
    for edit in all_then_each_use(solution, twice):
        yield Variant(edit, SCALE)
    for root in roots(solution):
        # A root of constants or sizes is a scale, or some other fixed number.
        parts = trace(solution, root.base, contents)
        computed = any(isinstance(p, ast.Call) or p in products(solution) for p in parts)
        if computed and not is_count(solution, root.base):
            new = root.base if root.exponent > 0 else code("1 / x", x=root.base)
            say = VARIANCE if holds_variance(solution, root.base) else OTHER
            yield Variant({root.node: new}, say)
    for node in solution.expressions:
        if call := operation(solution, node, "std", "norm"):
            yield Variant({node: code("x ** 2", x=node)}, VARIANCE if call.name == "std" else OTHER)
