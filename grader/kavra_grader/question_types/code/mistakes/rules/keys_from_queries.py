"""Self-attention in place of cross-attention."""

from collections.abc import Iterator

from .....translation import gettext
from ..edits import code
from ..flow import origins
from ..recognise.cross_attention import cross_attentions
from ..recognise.products import score_products
from ..recognise.scales import attention_scales
from ..rule import Variant
from ..solution import Solution

ID = "keys-from-queries"
SAY = gettext(
    "Your keys come from the same place as your queries, so the queries are only compared with "
    "their own sequence. Where should the keys come from?"
)


def variants(solution: Solution) -> Iterator[Variant]:
    found = cross_attentions(solution)
    for crossing in found:
        yield Variant(dict.fromkeys([crossing.key, *crossing.values], crossing.query), SAY)
    for product in [] if found else score_products(solution):
        keys = product.turned.operand if product.turned else product.right
        if product.plain and not solution.names.same(product.left, keys):
            scores = code("q @ _np.swapaxes(q, -1, -2)", q=product.left)
            for scale in attention_scales(solution):
                # Queries that are scaled beforehand would bring their scale in twice.
                if scale.node in origins(solution, product.left):
                    scores = scale.undone(scores)
            yield Variant({product.node: scores}, SAY)
