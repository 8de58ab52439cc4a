"""A temperature that is unused, or that cancels out."""

from collections.abc import Iterator

from .....translation import gettext
from ..recognise.scales import temperatures
from ..rule import Variant
from ..solution import Solution

ID = "missing-temperature"
SAY = gettext(
    "The temperature has no effect on your result. Either it is never used, or it is used at a "
    "point where normalising cancels it."
)


def variants(solution: Solution) -> Iterator[Variant]:
    yield Variant({scale.node: scale.scaled for scale in temperatures(solution)}, SAY)
