"""No mask at all, or one whose result is thrown away."""

from collections.abc import Iterator

from .....translation import gettext
from ..occurrences import all_then_each_use
from ..recognise.masks import guarded_or_not, score_masks
from ..rule import Variant
from ..solution import Solution

ID = "missing-mask"
SAY = gettext(
    "A mask is missing or has no effect: entries that should be hidden still count in your result."
)


def variants(solution: Solution) -> Iterator[Variant]:
    edits = [mask.becomes(mask.scores) for mask in score_masks(solution)]
    for edit in guarded_or_not(solution, all_then_each_use(solution, edits)):
        yield Variant(edit, SAY)
