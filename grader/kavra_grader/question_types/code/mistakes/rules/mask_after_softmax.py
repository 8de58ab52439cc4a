"""The mask is applied to the weights, and not to the scores."""

from collections.abc import Iterator

from .....translation import gettext
from ..edits import code, together
from ..recognise.masks import guarded_or_not, score_masks
from ..recognise.softmaxes import deferred, resuming
from ..rule import Variant
from ..solution import Solution

ID = "mask-after-softmax"
SAY = gettext(
    "You mask after the softmax. By then the hidden positions have taken their share, so what "
    "is left no longer adds up to 1."
)


def variants(solution: Solution) -> Iterator[Variant]:
    for fill in ("0.0", "-_np.inf", "-1e9"):
        template = f"_np.where(hidden, {fill}, _weights)"
        edit = together(
            mask.becomes(deferred(mask.scores, code(template, hidden=mask.hidden)))
            for mask in score_masks(solution)
        )
        for each in guarded_or_not(solution, [resuming(solution, edit)]):
            yield Variant(each, SAY)
