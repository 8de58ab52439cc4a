"""Heads split or merged by a reshape alone."""

from collections.abc import Iterator

from .....text import Text
from ..edits import Edit, code
from ..recognise.transposes import head_merges, head_splits
from ..rule import Variant
from ..solution import Solution

ID = "heads-not-transposed"
SPLIT = Text.of(
    en="When you split, the shape comes out right but the values land in the wrong places. A "
    "reshape keeps them in their order; it cannot swap two axes.",
    tr="Parçalara ayırırken boyut doğru çıkıyor, ama değerler yanlış yerlere düşüyor. Reshape "
    "değerlerin sırasını korur; iki eksenin yerini değiştiremez.",
)
MERGE = Text.of(
    en="When you merge, the shape comes out right but the values land in the wrong places. A "
    "reshape keeps them in their order, so the axes must be in the right order first.",
    tr="Parçaları birleştirirken boyut doğru çıkıyor, ama değerler yanlış yerlere düşüyor. "
    "Reshape değerlerin sırasını korur; bu yüzden önce eksenler doğru sırada olmalı.",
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
