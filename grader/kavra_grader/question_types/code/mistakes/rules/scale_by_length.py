"""Scaling by the root of the sequence's length, and not of the width."""

from collections.abc import Iterator

from .....translation import gettext
from ..edits import code
from ..recognise.scales import attention_scales
from ..rule import Variant
from ..solution import Solution

ID = "scale-by-length"
SAY = gettext(
    "Your scale comes from the number of positions. It should come from the vectors being "
    "compared, however many of them there are."
)


def variants(solution: Solution) -> Iterator[Variant]:
    scales = attention_scales(solution)
    for axis in (-2, -1):
        template = f"x / _np.sqrt(_np.shape(x)[{axis}])"
        yield Variant({scale.node: code(template, x=scale.scaled) for scale in scales}, SAY)
