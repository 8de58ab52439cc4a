"""A norm with no epsilon."""

from collections.abc import Iterator

from .....text import Text
from ..recognise.norms import epsilons
from ..rule import Variant
from ..solution import Solution

ID = "missing-epsilon"
SAY = Text.of(
    en="Your norm has no epsilon, or one too small to count. What does it divide by when the "
    "values are all nearly equal?",
    tr="Yazdığın norm'da epsilon yok ya da etki etmeyecek kadar küçük. Bütün değerler "
    "neredeyse eşitken neye bölüyorsun?",
)


def variants(solution: Solution) -> Iterator[Variant]:
    yield Variant({found.node: found.spread for found in epsilons(solution)}, SAY)
