"""Scores multiplied by the root that should divide them."""

from collections.abc import Iterator

from .....text import Text
from ..recognise.scales import attention_scales
from ..rule import Variant
from ..solution import Solution

ID = "scale-multiplied"
SAY = Text.of(
    en="Your scale makes the scores larger. It is there to keep them small.",
    tr="Kullandığın ölçek skorları büyütüyor. Oysa ölçeklemenin amacı onları küçük tutmak.",
)


def variants(solution: Solution) -> Iterator[Variant]:
    yield Variant(
        {scale.node: scale.undone(scale.scaled) for scale in attention_scales(solution)}, SAY
    )
