"""Scores that are not divided by the root of the width."""

from collections.abc import Iterator

from .....translation import gettext
from ..edits import Edit
from ..occurrences import all_then_each_use
from ..recognise.scales import attention_scales
from ..rule import Variant
from ..solution import Solution

ID = "missing-scale"
SAY = gettext(
    "Your scores are not scaled. Dot products grow with the width of the vectors, so they have "
    "to be brought back down. Check every place where you compute scores."
)


def variants(solution: Solution) -> Iterator[Variant]:
    edits: list[Edit] = [{scale.node: scale.scaled} for scale in attention_scales(solution)]
    for edit in all_then_each_use(solution, edits):
        yield Variant(edit, SAY)
