"""A causal mask lets each token see the next one."""

from collections.abc import Iterator

from .....translation import gettext
from ..edits import together
from ..recognise.triangles import triangles
from ..rule import Variant
from ..solution import Solution

ID = "mask-shows-next"
SAY = gettext(
    "Your mask is off by one: each position can see the one right after it, the very token "
    "that it should predict."
)


def variants(solution: Solution) -> Iterator[Variant]:
    yield Variant(together(triangle.one_more for triangle in triangles(solution)), SAY)
