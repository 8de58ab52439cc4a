"""A causal mask on attention that should have none, such as cross-attention."""

from collections.abc import Iterator

from .....translation import gettext
from ..edits import code
from ..recognise.products import score_products
from ..rule import Variant
from ..solution import Solution

ID = "needless-mask"
SAY = gettext(
    "You use a causal mask in an attention that needs none. Which keys lie in a query's "
    "future, and which may be read in full?"
)


def variants(solution: Solution) -> Iterator[Variant]:
    template = "_np.where(_np.tri(*_np.shape(x)[-2:], dtype=bool), x, -_np.inf)"
    # With a mask already on it, only the other attentions change.
    yield Variant({p.node: code(template, x=p.node) for p in score_products(solution)}, SAY)
