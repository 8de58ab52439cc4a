"""The scale is applied to the weights, and not to the scores."""

from collections.abc import Iterator

from .....translation import gettext
from ..edits import Edit, code
from ..recognise.scales import attention_scales
from ..recognise.softmaxes import deferred, resuming
from ..rule import Variant
from ..solution import Solution

ID = "scale-after-softmax"
SAY = gettext(
    "You scale after the softmax, so your weights no longer add up to 1. Which numbers is the "
    "scale meant for?"
)


def variants(solution: Solution) -> Iterator[Variant]:
    edit: Edit = {
        scale.node: deferred(scale.scaled, scale.applied_to(code("_weights")))
        for scale in attention_scales(solution)
    }
    yield Variant(resuming(solution, edit), SAY)
