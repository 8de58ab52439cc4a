"""A transpose left out. It goes unnoticed where the matrix is square."""

from collections.abc import Iterator

from .....translation import gettext
from ..flow import origins
from ..occurrences import all_then_each
from ..recognise.products import products
from ..recognise.transposes import head_merges, head_splits, transpose
from ..recognise.triangles import triangles
from ..rule import Variant
from ..solution import Solution

ID = "missing-transpose"
PRODUCT = gettext(
    "Your product pairs the rows of one matrix with the columns of the other, where rows "
    "should meet rows. With a square matrix the shapes fit, and hide this."
)
OTHER = gettext(
    "One of your arrays has its rows and columns the wrong way round. Write down what each "
    "axis stands for, step by step."
)


def variants(solution: Solution) -> Iterator[Variant]:
    found = [product for product in products(solution).values() if product.by_rows]
    for edit in all_then_each([p.rewritten("_np.matmul(a, b)") for p in found if p.plain]):
        yield Variant(edit, PRODUCT)
    # Transposes of heads have their own rule, and transposing a mask counts as flipping it.
    taken = {t.node for t in head_splits(solution) + head_merges(solution)}
    taken |= {product.turned.node for product in found if product.turned}
    causal = {triangle.node for triangle in triangles(solution)}
    for node in solution.expressions:
        turned = transpose(solution, node)
        if turned and node not in taken and causal.isdisjoint(origins(solution, turned.operand)):
            yield Variant({node: turned.operand}, OTHER)
