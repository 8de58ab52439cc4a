"""A norm with another epsilon than the task's."""

from collections.abc import Iterator

from .....translation import gettext
from ..edits import Edit, code
from ..recognise.norms import epsilons
from ..rule import Variant
from ..solution import Solution

ID = "other-epsilon"
SAY = gettext(
    "Your norm uses another epsilon than the task gives. Count its zeros: `10e-5` is not `1e-5`."
)


def variants(solution: Solution) -> Iterator[Variant]:
    for factor in (0.1, 10, 100, 1e-3, 1e-2, 1000):
        edit: Edit = {
            found.epsilon: code("epsilon * factor", epsilon=found.epsilon, factor=factor)
            for found in epsilons(solution)
        }
        yield Variant(edit, SAY)
