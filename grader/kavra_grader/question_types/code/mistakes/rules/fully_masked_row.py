"""A row in which every key is masked is not handled."""

from collections.abc import Iterator

from .....translation import gettext
from ..edits import code
from ..flow import origins
from ..recognise.masks import in_each_masking_style, score_masks, without_row_guards
from ..recognise.softmaxes import before_softmax, softmaxes
from ..rule import Variant
from ..solution import Solution

ID = "fully-masked-row"
SAY = gettext(
    "Where every key of a row is hidden, your softmax has nothing to share the weight among, "
    "and gives NaN. Such a row needs care of its own."
)


def variants(solution: Solution) -> Iterator[Variant]:
    if not score_masks(solution) or not before_softmax(solution):
        return
    edit = without_row_guards(solution)
    for softmax in (each for each in softmaxes(solution) if each.logits):
        if (quotient := softmax.quotient) and softmax.total.keeps:
            # Anything more than a sum in the divisor guards against dividing by zero.
            divisors = origins(solution, quotient.right)
            if divisors != [softmax.total.node] and not softmax.total.restorers:
                plain = "e / _np.sum(e, axis=axis, keepdims=True)"
                edit[quotient] = code(plain, e=quotient.left, axis=softmax.total.axis)
    if edit:
        hiding = next(in_each_masking_style(solution, score_masks(solution), flipped=False))
        yield Variant(edit | hiding, SAY)
