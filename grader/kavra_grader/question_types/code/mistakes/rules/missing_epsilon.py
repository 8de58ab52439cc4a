"""A norm with no epsilon."""

from collections.abc import Iterator

from .....translation import gettext
from ..recognise.norms import epsilons
from ..rule import Variant
from ..solution import Solution

ID = "missing-epsilon"
SAY = gettext(
    "Your norm has no epsilon, or one too small to count. What does it divide by when the "
    "values are all nearly equal?"
)


def variants(solution: Solution) -> Iterator[Variant]:
    yield Variant({found.node: found.spread for found in epsilons(solution)}, SAY)
