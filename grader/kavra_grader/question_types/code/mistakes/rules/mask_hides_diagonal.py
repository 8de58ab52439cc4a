"""A causal mask also hides each token from itself."""

from collections.abc import Iterator

from .....translation import gettext
from ..edits import together
from ..recognise.masks import in_each_masking_style, masks
from ..recognise.triangles import triangles
from ..rule import Variant
from ..solution import Solution

ID = "mask-hides-diagonal"
SAY = gettext(
    "Your mask hides each position from itself as well. A position may see the past and its "
    "own token; only the future is hidden."
)


def variants(solution: Solution) -> Iterator[Variant]:
    if stricter := together(triangle.one_less for triangle in triangles(solution)):
        for hiding in in_each_masking_style(solution, masks(solution), flipped=False):
            yield Variant(stricter | hiding, SAY)
