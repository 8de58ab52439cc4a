"""Values as a learner reads them, and as a page draws them."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from kavra_sandbox import Opaque

from ..result import Array, ArrayPair
from .difference import parts
from .grid import Grid
from .tolerance import Scalar, Tolerance

DRAWN_CELLS = 4096
DRAWN_ARRAYS = 8
LONGEST = 4000


def _written(value: Any) -> Iterator[str]:
    """Piece by piece, so that a huge value costs no more than the part that is shown."""
    if isinstance(value, Grid | list | tuple | set):
        round_brackets = isinstance(value, tuple) or getattr(value, "from_tuple", False)
        brackets = "()" if round_brackets else "{}" if isinstance(value, set) else "[]"
        if isinstance(value, Grid):
            value = Grid(value.values[:LONGEST], value.kinds[:LONGEST]).rows()
        yield brackets[0]
        for index, item in enumerate(value):
            yield ", " if index else ""
            yield from _written(item)
        yield ",)" if round_brackets and len(value) == 1 else brackets[1]
    elif isinstance(value, dict):
        yield "{"
        for index, (key, item) in enumerate(value.items()):
            yield from (", " if index else "", *_written(key), ": ")
            yield from _written(item)
        yield "}"
    elif isinstance(value, Opaque):
        yield f"<{value.type}>"
    elif isinstance(value, np.generic | frozenset):
        yield from _written(value.item() if isinstance(value, np.generic) else set(value))
    elif isinstance(value, float) and math.isfinite(value):
        yield repr(float(f"{value:.9g}"))
    elif isinstance(value, int) and value.bit_length() > 4000:
        yield "<int>"
    else:
        yield repr(value)


def written(value: Any) -> str:
    text = "".join(piece[:LONGEST] for piece in islice(_written(value), LONGEST))
    text = text.encode(errors="replace").decode()
    return text if len(text) < LONGEST else f"{text[:LONGEST]}…"


def _drawn_cell(cell: Scalar) -> bool | int | float | str:
    return str(cell) if isinstance(cell, complex) or not math.isfinite(cell) else cell


def _drawn(grid: Grid) -> Array:
    if not 0 < grid.values.size <= DRAWN_CELLS:
        return Array(shape=grid.shape, cells=None)
    cells = tuple(_drawn_cell(grid.cell(index)) for index in np.ndindex(grid.shape))
    return Array(shape=grid.shape, cells=cells)


def _pairs(expected: Any, got: Any, tolerance: Tolerance) -> Iterator[ArrayPair]:
    if isinstance(expected, Grid):
        actual = got if isinstance(got, Grid) else None
        differing: list[int] = []
        if actual and actual.shape == expected.shape and expected.values.size <= DRAWN_CELLS:
            differing = np.flatnonzero(expected.differs(actual, tolerance)).tolist()
        # A short tuple, such as a shape, reads better as text.
        if not expected.from_tuple:
            yield ArrayPair(
                expected=_drawn(expected),
                actual=_drawn(actual) if actual else None,
                differing=tuple(differing),
            )
    elif isinstance(expected, list | tuple | dict):
        for _, expected_part, got_part in parts(expected, got) or ():
            yield from _pairs(expected_part, got_part, tolerance)


def array_pairs(expected: Any, got: Any, tolerance: Tolerance) -> tuple[ArrayPair, ...]:
    return tuple(islice(_pairs(expected, got, tolerance), DRAWN_ARRAYS))
