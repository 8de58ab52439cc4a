"""Hidden scores set to 0, or multiplied by the mask."""

from collections.abc import Iterator

from .....translation import gettext
from ..occurrences import all_then_each
from ..recognise.masks import guarded_or_not, score_masks
from ..rule import Variant
from ..solution import Solution

ID = "mask-with-zero"
SAY = gettext(
    "You set the hidden scores to 0, but a score of 0 still gets a share of the weight in a "
    "softmax. Which score gets none at all?"
)


def variants(solution: Solution) -> Iterator[Variant]:
    edits = [mask.rewritten("_np.where(hidden, 0.0, scores)") for mask in score_masks(solution)]
    for edit in guarded_or_not(solution, all_then_each(edits)):
        yield Variant(edit, SAY)
