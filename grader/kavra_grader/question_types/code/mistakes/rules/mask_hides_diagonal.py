"""A causal mask that is one step too strict."""

from collections.abc import Iterator

from .....text import Text
from ..edits import together
from ..recognise.masks import in_every_hiding, masks
from ..recognise.triangles import triangles
from ..rule import Variant
from ..solution import Solution

ID = "mask-hides-diagonal"
SAY = Text.of(
    en="Your mask hides each position from itself as well. A position may see the past and its "
    "own token; only the future is hidden.",
    tr="Masken her konumu kendisinden de gizliyor. Bir konum hem geçmişi hem de kendi "
    "token'ını görebilir; gizlenen yalnızca gelecektir.",
)


def variants(solution: Solution) -> Iterator[Variant]:
    if stricter := together(triangle.one_less for triangle in triangles(solution)):
        for hiding in in_every_hiding(solution, masks(solution), flipped=False):
            yield Variant(stricter | hiding, SAY)
