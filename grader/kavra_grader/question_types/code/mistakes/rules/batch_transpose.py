"""`.T` on a batch, which reverses all of its axes."""

from collections.abc import Iterator

from .....translation import gettext
from ..edits import together
from ..recognise.products import products
from ..rule import Variant
from ..solution import Solution

ID = "batch-transpose"
SAY = gettext(
    "Your transpose reverses all the axes, as `.T` does. That is fine for one matrix, but in a "
    "batch the leading axes must stay where they are."
)


def variants(solution: Solution) -> Iterator[Variant]:
    edit = together(
        product.rewritten("a @ _np.transpose(b)")
        for product in products(solution).values()
        if product.by_rows and product.plain and not (product.turned and product.turned.reverses)
    )
    yield Variant(edit, SAY, "crash")
