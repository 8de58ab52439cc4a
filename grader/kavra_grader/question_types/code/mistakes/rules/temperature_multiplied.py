"""Logits multiplied by the temperature."""

from collections.abc import Iterator

from .....translation import gettext
from ..recognise.scales import temperatures
from ..rule import Variant
from ..solution import Solution

ID = "temperature-multiplied"
SAY = gettext(
    "Your temperature works backwards: raising it sharpens the distribution, when it should "
    "flatten it."
)


def variants(solution: Solution) -> Iterator[Variant]:
    yield Variant({scale.node: scale.undone(scale.scaled) for scale in temperatures(solution)}, SAY)
