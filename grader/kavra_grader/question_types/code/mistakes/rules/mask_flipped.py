"""A mask that hides what it should show."""

from collections.abc import Iterator

from .....text import Text
from ..edits import together
from ..recognise.masks import in_every_hiding, masks
from ..recognise.triangles import triangles
from ..rule import Variant
from ..solution import Solution

ID = "mask-flipped"
CAUSAL = Text.of(
    en="Your mask is the wrong way round: it hides the past and lets each position see the future.",
    tr="Masken ters duruyor: geçmişi gizliyor, her konumun geleceği görmesine izin veriyor.",
)
OTHER = Text.of(
    en="Your mask is the wrong way round: it hides the entries that should stay, and keeps "
    "those that should be hidden.",
    tr="Masken ters çalışıyor: kalması gerekenleri gizliyor, gizlenmesi gerekenleri bırakıyor.",
)


def variants(solution: Solution) -> Iterator[Variant]:
    causal, found = triangles(solution), masks(solution)
    yield Variant(together(triangle.mirrored for triangle in causal), CAUSAL)
    for chosen in [found, *([mask] for mask in found)]:
        for edit in in_every_hiding(solution, chosen, flipped=True):
            yield Variant(edit, OTHER)
    yield Variant(together(triangle.inverted for triangle in causal), CAUSAL)
