"""A sub-layer's output replaces its input, and is not added to it."""

from collections.abc import Iterator

from .....translation import gettext
from ..edits import Edit
from ..occurrences import all_then_each_use
from ..recognise.residuals import residuals
from ..rule import Variant
from ..solution import Solution

ID = "missing-residual"
SAY = gettext(
    "A residual connection is missing: the output of a sub-layer replaces its input, so what "
    "came in is lost. Check each sub-layer."
)


def variants(solution: Solution) -> Iterator[Variant]:
    edits: list[Edit] = [{residual.node: residual.branch} for residual in residuals(solution)]
    for edit in all_then_each_use(solution, edits):
        yield Variant(edit, SAY)
