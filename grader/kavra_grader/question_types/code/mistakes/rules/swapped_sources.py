"""Cross-attention with queries from the source and keys from the target."""

from collections.abc import Iterator
from copy import deepcopy

from .....translation import gettext
from ..edits import Edit
from ..recognise.cross_attention import cross_attentions
from ..rule import Variant
from ..solution import Solution

ID = "swapped-sources"
SAY = gettext(
    "Your queries and keys come from each other's sequences. Which sequence is asking, and "
    "which one is being read?"
)


def variants(solution: Solution) -> Iterator[Variant]:
    for crossing in cross_attentions(solution):
        # The nodes are copied, or each replacement would itself be replaced.
        query, key = deepcopy(crossing.query), deepcopy(crossing.key)
        edit: Edit = dict.fromkeys([crossing.key, *crossing.values], query)
        yield Variant(edit | {crossing.query: key}, SAY)
