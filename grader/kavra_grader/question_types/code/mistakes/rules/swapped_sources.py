"""Cross-attention with queries from the source and keys from the target."""

from collections.abc import Iterator
from copy import deepcopy

from .....text import Text
from ..edits import Edit
from ..recognise.cross_attention import crossings
from ..rule import Variant
from ..solution import Solution

ID = "swapped-sources"
SAY = Text.of(
    en="Your queries and keys come from each other's sequences. Which sequence is asking, and "
    "which one is being read?",
    tr="Query'leri ve key'leri ürettiğin diziler yer değiştirmiş. Hangi dizi soruyor, hangisi "
    "okunuyor?",
)


def variants(solution: Solution) -> Iterator[Variant]:
    for crossing in crossings(solution):
        # Copies, or each replacement would be replaced in its turn.
        query, key = deepcopy(crossing.query), deepcopy(crossing.key)
        edit: Edit = dict.fromkeys([crossing.key, *crossing.values], query)
        yield Variant(edit | {crossing.query: key}, SAY)
