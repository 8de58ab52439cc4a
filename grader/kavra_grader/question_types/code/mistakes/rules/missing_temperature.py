"""A temperature that is unused, or that cancels out."""

from collections.abc import Iterator

from .....text import Text
from ..recognise.scales import temperatures
from ..rule import Variant
from ..solution import Solution

ID = "missing-temperature"
SAY = Text.of(
    en="The temperature has no effect on your result. Either it is never used, or it is used "
    "at a point where normalising cancels it.",
    tr="Sıcaklık, sonucunu hiç etkilemiyor. Ya onu hiç kullanmıyorsun ya da kullandığın yerde "
    "normalize etmek onun etkisini yok ediyor.",
)


def variants(solution: Solution) -> Iterator[Variant]:
    yield Variant({scale.node: scale.scaled for scale in temperatures(solution)}, SAY)
