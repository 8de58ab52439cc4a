"""How large a value is. The expected one's size bounds the work that is spent on an answer's."""

from itertools import accumulate
from operator import mul
from typing import Any

import numpy as np

from .grid import Grid


def size_of(value: Any) -> int:
    """Its cells, rows and characters: the same for an array as for lists that stand for it."""
    if isinstance(value, Grid | np.ndarray):
        return 1 + sum(accumulate(value.shape, mul))
    if isinstance(value, dict):
        return size_of(list(value.items()))
    if isinstance(value, list | tuple | set | frozenset):
        return 1 + sum(map(size_of, value))
    if isinstance(value, str | bytes):
        return 1 + len(value)
    return 1 + value.bit_length() // 64 if isinstance(value, int) else 1
