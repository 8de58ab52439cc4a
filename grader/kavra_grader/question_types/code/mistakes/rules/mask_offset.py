"""A causal mask that forgets the keys already in the cache."""

from collections.abc import Iterator

from .....translation import gettext
from ..edits import together
from ..recognise.triangles import triangles
from ..rule import Variant
from ..solution import Solution

ID = "mask-offset"
SAY = gettext(
    "Your mask treats the first new query as the start of the sequence. The cached keys come "
    "before it, and it may see them all."
)


def variants(solution: Solution) -> Iterator[Variant]:
    yield Variant(together(triangle.without_offset for triangle in triangles(solution)), SAY)
