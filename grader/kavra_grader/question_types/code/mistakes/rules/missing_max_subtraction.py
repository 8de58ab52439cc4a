"""A softmax does not subtract the maximum, and so overflows."""

from collections.abc import Iterator

from .....translation import gettext
from ..edits import together
from ..recognise.softmaxes import softmaxes
from ..rule import Variant
from ..solution import Solution

ID = "missing-max-subtraction"
SAY = gettext(
    "Your softmax works for small logits, but with very large ones the exponential leaves the "
    "range of a float. What can you do to a row of logits that leaves its softmax as it is?"
)


def variants(solution: Solution) -> Iterator[Variant]:
    yield Variant(together(softmax.unshifted() for softmax in softmaxes(solution)), SAY, "nan")
