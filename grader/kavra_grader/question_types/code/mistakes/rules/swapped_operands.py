"""`k @ q.T` in place of `q @ k.T`, or `b @ a` in place of `a @ b`."""

from collections.abc import Iterator

from .....translation import gettext
from ..flow import origins, trace
from ..occurrences import all_then_each_use
from ..recognise.masks import score_masks
from ..recognise.operations import contents
from ..recognise.products import products
from ..recognise.scales import attention_scales
from ..rule import Variant
from ..solution import Solution

ID = "swapped-operands"
SCORES = gettext(
    "Your scores have a row for each key and a column for each query. It should be the other "
    "way round."
)
OTHER = gettext(
    "The two sides of a matrix product are swapped. Order matters: the left side gives the "
    "rows of the result, and the right side its columns."
)


def variants(solution: Solution) -> Iterator[Variant]:
    template = "b @ _np.swapaxes(a, -1, -2)"
    scaled = {o for s in attention_scales(solution) for o in trace(solution, s.scaled, contents)}
    masked = {o for m in score_masks(solution) for o in origins(solution, m.scores)}
    plain = [product for product in products(solution).values() if product.plain]
    # Logits from tied embeddings look like scores, but are neither scaled nor masked.
    scores = [p for p in plain if p.by_rows and (p.node in scaled or p.node in masked)]
    for edit in all_then_each_use(solution, [product.rewritten(template) for product in scores]):
        yield Variant(edit, SCORES)
    for product in plain:
        if product not in scores:
            swapped = template if product.by_rows else "_np.matmul(b, a)"
            yield Variant(product.rewritten(swapped), OTHER)
