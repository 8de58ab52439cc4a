"""The probabilities divided by the temperature, and not the logits."""

from collections.abc import Iterator

from .....translation import gettext
from ..edits import Edit, code
from ..recognise.scales import temperatures
from ..recognise.softmaxes import deferred, resuming
from ..rule import Variant
from ..solution import Solution

ID = "temperature-after-softmax"
SAY = gettext(
    "You apply the temperature after the softmax, so your probabilities no longer add up to 1. "
    "Which numbers should it act on?"
)


def variants(solution: Solution) -> Iterator[Variant]:
    edit: Edit = {
        scale.node: deferred(scale.scaled, scale.applied_to(code("_weights")))
        for scale in temperatures(solution)
    }
    yield Variant(resuming(solution, edit), SAY)
