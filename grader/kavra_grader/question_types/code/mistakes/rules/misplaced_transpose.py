"""`q.T @ k` in place of `q @ k.T`."""

from collections.abc import Iterator

from .....translation import gettext
from ..occurrences import all_then_each
from ..recognise.products import products
from ..rule import Variant
from ..solution import Solution

ID = "misplaced-transpose"
SAY = gettext(
    "You transpose the wrong matrix, so your product compares columns with columns. It should "
    "compare rows with rows."
)


def variants(solution: Solution) -> Iterator[Variant]:
    found = [
        product for product in products(solution).values() if product.by_rows and product.plain
    ]
    for edit in all_then_each([p.rewritten("_np.swapaxes(a, -1, -2) @ b") for p in found]):
        yield Variant(edit, SAY)
