"""The probabilities divided by the temperature, and not the logits."""

from collections.abc import Iterator

from .....text import Text
from ..edits import Edit, code
from ..recognise.scales import temperatures
from ..recognise.softmaxes import deferred, resuming
from ..rule import Variant
from ..solution import Solution

ID = "temperature-after-softmax"
SAY = Text.of(
    en="You apply the temperature after the softmax, so your probabilities no longer add up to "
    "1. Which numbers should it act on?",
    tr="Sıcaklığı softmax'tan sonra uyguluyorsun; bu yüzden olasılıkların toplamı artık 1 "
    "etmiyor. Sıcaklık hangi sayılara etki etmeli?",
)


def variants(solution: Solution) -> Iterator[Variant]:
    edit: Edit = {
        scale.node: deferred(scale.scaled, scale.applied_to(code("_weights")))
        for scale in temperatures(solution)
    }
    yield Variant(resuming(solution, edit), SAY)
