"""`sqrt(var) + eps` in place of `sqrt(var + eps)`."""

from collections.abc import Iterator

from .....translation import gettext
from ..recognise.norms import epsilon_outside
from ..rule import Variant
from ..solution import Solution

ID = "epsilon-outside-root"
SAY = gettext(
    "You add epsilon to the standard deviation. That matters when the values are close "
    "together: look again at where it stands in the formula."
)


def variants(solution: Solution) -> Iterator[Variant]:
    yield Variant(epsilon_outside(solution), SAY)
