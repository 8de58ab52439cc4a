"""`sqrt(var) + eps` for `sqrt(var + eps)`."""

from collections.abc import Iterator

from .....text import Text
from ..recognise.norms import epsilon_outside
from ..rule import Variant
from ..solution import Solution

ID = "epsilon-outside-root"
SAY = Text.of(
    en="You add epsilon to the standard deviation. That matters when the values are close "
    "together: look again at where it stands in the formula.",
    tr="Epsilon'u standart sapmaya ekliyorsun. Değerler birbirine yakınken bu fark yaratır: "
    "formülde epsilon'un nerede durduğuna yeniden bak.",
)


def variants(solution: Solution) -> Iterator[Variant]:
    yield Variant(epsilon_outside(solution), SAY)
