"""`*` in place of a matrix product."""

from collections.abc import Iterator

from .....translation import gettext
from ..edits import code
from ..recognise.products import products
from ..rule import Variant
from ..solution import Solution

ID = "elementwise-product"
SAY = gettext(
    "You multiply cell by cell where a dot product is needed. A dot product also adds the "
    "products up."
)


def variants(solution: Solution) -> Iterator[Variant]:
    found = [product for product in products(solution).values() if product.plain]
    # Deep in a network the shapes rarely allow this, so the runs are better spent elsewhere.
    for product in found if len(found) <= 2 else []:
        yield Variant(
            {product.node: code("_np.multiply(a, b)", a=product.left, b=product.right)}, SAY
        )
