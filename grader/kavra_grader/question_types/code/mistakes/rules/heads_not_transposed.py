"""Heads split or merged by a reshape alone."""

from collections.abc import Iterator

from .....translation import gettext
from ..edits import Edit, code
from ..recognise.transposes import head_merges, head_splits
from ..rule import Variant
from ..solution import Solution

ID = "heads-not-transposed"
SPLIT = gettext(
    "When you split, the shape comes out right but the values land in the wrong places. A "
    "reshape keeps them in their order; it cannot swap two axes."
)
MERGE = gettext(
    "When you merge, the shape comes out right but the values land in the wrong places. A "
    "reshape keeps them in their order, so the axes must be in the right order first."
)


def variants(solution: Solution) -> Iterator[Variant]:
    split: Edit = {
        t.node: code("_np.reshape(x, _np.shape(turned))", x=t.operand, turned=t.node)
        for t in head_splits(solution)
    }
    merge: Edit = {t.node: t.operand for t in head_merges(solution)}
    yield Variant(split, SPLIT)
    yield Variant(merge, MERGE)
    yield Variant(split | merge, SPLIT)
