"""A mask of ones and zeros added to the scores."""

from collections.abc import Iterator

from .....text import Text
from ..edits import together
from ..recognise.masks import score_masks
from ..rule import Variant
from ..solution import Solution

ID = "mask-added"
SAY = Text.of(
    en="You add a mask of ones and zeros to the scores. That only nudges them, and the hidden "
    "positions still get weight.",
    tr="Birlerden ve sıfırlardan oluşan maskeyi skorlara ekliyorsun. Bu, skorları yalnızca "
    "biraz kaydırır; gizli konumlar yine ağırlık alır.",
)


def variants(solution: Solution) -> Iterator[Variant]:
    for template in ("scores + ~hidden", "scores + hidden"):
        yield Variant(together(mask.rewritten(template) for mask in score_masks(solution)), SAY)
