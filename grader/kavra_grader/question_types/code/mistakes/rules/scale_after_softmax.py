"""The weights scaled, and not the scores."""

from collections.abc import Iterator

from .....text import Text
from ..edits import Edit, code
from ..recognise.scales import attention_scales
from ..recognise.softmaxes import deferred, resuming
from ..rule import Variant
from ..solution import Solution

ID = "scale-after-softmax"
SAY = Text.of(
    en="You scale after the softmax, so your weights no longer add up to 1. Which numbers is "
    "the scale meant for?",
    tr="Ölçeklemeyi softmax'tan sonra yapıyorsun; bu yüzden ağırlıkların toplamı artık 1 "
    "etmiyor. Ölçek hangi sayılara uygulanmalı?",
)


def variants(solution: Solution) -> Iterator[Variant]:
    edit: Edit = {
        scale.node: deferred(scale.scaled, scale.applied_to(code("_weights")))
        for scale in attention_scales(solution)
    }
    yield Variant(resuming(solution, edit), SAY)
