"""`q.T @ k` for `q @ k.T`."""

from collections.abc import Iterator

from .....text import Text
from ..occurrences import all_then_each
from ..recognise.products import products
from ..rule import Variant
from ..solution import Solution

ID = "misplaced-transpose"
SAY = Text.of(
    en="You transpose the wrong matrix, so your product compares columns with columns. It "
    "should compare rows with rows.",
    tr="Yanlış matrisin devriğini alıyorsun; bu yüzden çarpımın sütunları sütunlarla "
    "karşılaştırıyor. Oysa satırları satırlarla karşılaştırmalı.",
)


def variants(solution: Solution) -> Iterator[Variant]:
    found = [
        product for product in products(solution).values() if product.by_rows and product.plain
    ]
    for edit in all_then_each([p.rewritten("_np.swapaxes(a, -1, -2) @ b") for p in found]):
        yield Variant(edit, SAY)
