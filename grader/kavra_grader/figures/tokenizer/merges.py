"""Learns the merges of byte-pair encoding, over characters."""

from collections import Counter
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple


class Merge(NamedTuple):
    left: str
    right: str
    seen: int
    """How often the pair stood in the corpus when its turn came."""


def _joined(pieces: list[str], left: str, right: str) -> list[str]:
    joined: list[str] = []
    for piece in pieces:
        # A piece that was just joined is longer than `left`, so occurrences cannot overlap.
        if piece == right and joined and joined[-1] == left:
            joined[-1] += piece
        else:
            joined.append(piece)
    return joined


@lru_cache(maxsize=128)
def learn(corpus: str, count: int) -> tuple[Merge, ...]:
    """Returns the first `count` merges, or fewer if the corpus becomes one piece."""
    pieces, merges = list(corpus), list[Merge]()
    while len(merges) < count and len(pieces) > 1:
        # Of equal counts, `most_common` gives the pair that was seen first.
        (left, right), seen = Counter(pairwise(pieces)).most_common(1)[0]
        merges.append(Merge(left, right, seen))
        pieces = _joined(pieces, left, right)
    return tuple(merges)
