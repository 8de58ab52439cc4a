"""Measures a value. The expected value's size bounds the work that is spent on an answer."""

from itertools import accumulate
from operator import mul
from typing import Any

import numpy as np

from kavra_sandbox import Drawing, Record

from .grid import Grid

# A right figure may have more corners in its curves, and any texts and shading.
SPARE_FOR_FIGURE = 20_000


def size_of(value: Any) -> int:
    """Counts cells, rows and characters. An array and the same nested list have one size."""
    if isinstance(value, Grid | np.ndarray):
        return 1 + sum(accumulate(value.shape, mul))
    if isinstance(value, Record):
        return size_of(value.contents()) + SPARE_FOR_FIGURE * isinstance(value, Drawing)
    if isinstance(value, dict):
        return size_of(list(value.items()))
    if isinstance(value, list | tuple | set | frozenset):
        return 1 + sum(map(size_of, value))
    if isinstance(value, str | bytes):
        return 1 + len(value)
    return 1 + value.bit_length() // 64 if isinstance(value, int) else 1
