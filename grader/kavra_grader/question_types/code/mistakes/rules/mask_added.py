"""A mask of ones and zeros added to the scores."""

from collections.abc import Iterator

from .....translation import gettext
from ..edits import together
from ..recognise.masks import guarded_or_not, score_masks
from ..rule import Variant
from ..solution import Solution

ID = "mask-added"
SAY = gettext(
    "You add a mask of ones and zeros to the scores. That only nudges them, and the hidden "
    "positions still get weight."
)


def variants(solution: Solution) -> Iterator[Variant]:
    edits = (
        together(mask.rewritten(template) for mask in score_masks(solution))
        for template in ("scores + ~hidden", "scores + hidden")
    )
    for edit in guarded_or_not(solution, edits):
        yield Variant(edit, SAY)
