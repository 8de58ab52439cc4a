"""A positional encoding whose exponent is twice or half as large as it should be."""

from collections.abc import Iterator

from .....translation import gettext
from ..edits import Edit, code
from ..flow import literal
from ..recognise.operations import operation
from ..rule import Variant
from ..solution import Solution

ID = "doubled-exponent"
DOUBLED = gettext(
    "The exponent in your positional encoding is twice as large as it should be. If your index "
    "already steps by 2, it needs no further factor of 2."
)
HALVED = gettext(
    "The exponent in your positional encoding is half as large as it should be. If your index "
    "counts pairs of columns, it needs a factor of 2."
)
SMALLEST_BASE = 1000


def variants(solution: Solution) -> Iterator[Variant]:
    nodes = solution.expressions
    if not all(any(operation(solution, n, name) for n in nodes) for name in ("sin", "cos")):
        return
    bases = [node for node in nodes if (literal(node) or 0) >= SMALLEST_BASE]
    # A power of the base has that effect whether the solution uses `**`, or `exp` and `log`.
    for power, say in ((2.0, DOUBLED), (0.5, HALVED)):
        edit: Edit = {base: code("base ** power", base=base, power=power) for base in bases}
        yield Variant(edit, say)
