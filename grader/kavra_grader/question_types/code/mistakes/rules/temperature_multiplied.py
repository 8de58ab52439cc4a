"""Logits multiplied by the temperature."""

from collections.abc import Iterator

from .....text import Text
from ..recognise.scales import temperatures
from ..rule import Variant
from ..solution import Solution

ID = "temperature-multiplied"
SAY = Text.of(
    en="Your temperature works backwards: raising it sharpens the distribution, when it should "
    "flatten it.",
    tr="Sıcaklık sende ters çalışıyor: yükseldikçe dağılımı keskinleştiriyor, oysa "
    "düzleştirmesi gerekir.",
)


def variants(solution: Solution) -> Iterator[Variant]:
    yield Variant({scale.node: scale.undone(scale.scaled) for scale in temperatures(solution)}, SAY)
