"""A variance divided by n - 1."""

from collections.abc import Iterator

from .....translation import gettext
from ..edits import Edit, code
from ..recognise.norms import epsilon_outside, variances
from ..rule import Variant
from ..solution import Solution

ID = "unbiased-variance"
SAY = gettext(
    "Your variance divides by one less than the number of values, as an estimate from a sample "
    "does. Here the values are all there is."
)


def variants(solution: Solution) -> Iterator[Variant]:
    edit: Edit = {}
    for variance in variances(solution):
        if "ddof" not in variance.call.keywords:
            exponent = 0.5 if variance.call.name == "std" else 1
            template = f"v / (1 - _np.size(v) / _np.size(x)) ** {exponent}"
            edit[variance.node] = code(template, v=variance.node, x=variance.call.args[0])
    yield Variant(edit, SAY)
    # An answer that takes the sample standard deviation often adds epsilon outside the root.
    if edit and (outside := epsilon_outside(solution)):
        yield Variant(edit | outside, SAY)
