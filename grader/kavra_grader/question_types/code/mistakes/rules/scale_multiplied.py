"""Scores multiplied by the root that should divide them."""

from collections.abc import Iterator

from .....translation import gettext
from ..recognise.scales import attention_scales
from ..rule import Variant
from ..solution import Solution

ID = "scale-multiplied"
SAY = gettext("Your scale makes the scores larger. It is there to keep them small.")


def variants(solution: Solution) -> Iterator[Variant]:
    yield Variant(
        {scale.node: scale.undone(scale.scaled) for scale in attention_scales(solution)}, SAY
    )
