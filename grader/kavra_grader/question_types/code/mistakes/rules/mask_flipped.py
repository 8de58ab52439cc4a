"""A mask that hides what it should show."""

from collections.abc import Iterator

from .....translation import gettext
from ..edits import together
from ..recognise.masks import guarded_or_not, in_each_masking_style, masks
from ..recognise.triangles import triangles
from ..rule import Variant
from ..solution import Solution

ID = "mask-flipped"
CAUSAL = gettext(
    "Your mask is the wrong way round: it hides the past and lets each position see the future."
)
OTHER = gettext(
    "Your mask is the wrong way round: it hides the entries that should stay, and keeps those "
    "that should be hidden."
)


def variants(solution: Solution) -> Iterator[Variant]:
    causal, found = triangles(solution), masks(solution)
    yield Variant(together(triangle.mirrored for triangle in causal), CAUSAL)
    for chosen in [found, *([mask] for mask in found)]:
        for edit in guarded_or_not(solution, in_each_masking_style(solution, chosen, flipped=True)):
            yield Variant(edit, OTHER)
    yield Variant(together(triangle.inverted for triangle in causal), CAUSAL)
