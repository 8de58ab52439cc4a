"""Turns values into text for a learner, and into arrays for a page to draw."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from kavra_sandbox import Opaque

from ..result import Array, ArrayPair
from .difference import parts
from .grid import Grid, PrintedSet
from .tolerance import Scalar, Tolerance

DRAWN_CELLS = 4096
# An answer's array is drawn if it has up to twice the expected cells, and this many more.
SPARE_CELLS = 100
DRAWN_ARRAYS = 8
LONGEST = 4000


def _written(value: Any, digits: int) -> Iterator[str]:
    """Yields the text in pieces, so that a huge value costs only the part that is shown."""
    if isinstance(value, PrintedSet):
        yield f"{{{written(list(value), digits)[1:].removesuffix(']')}}}" if value else "set()"
    elif isinstance(value, Grid | list | tuple):
        round_brackets = isinstance(value, tuple) or getattr(value, "from_tuple", False)
        yield "(" if round_brackets else "["
        count = 0
        for count, item in enumerate(value.rows() if isinstance(value, Grid) else value, 1):
            yield ", " if count > 1 else ""
            yield from _written(item, digits)
        yield "]" if not round_brackets else ",)" if count == 1 else ")"
    elif isinstance(value, set | frozenset):
        # Sorted, since the order of a set changes from one process to the next.
        members = sorted(written(member, digits) for member in value)
        yield f"{{{', '.join(members)}}}" if members else "set()"
    elif isinstance(value, dict):
        yield "{"
        for index, (key, item) in enumerate(value.items()):
            yield from (", " if index else "", written(key, digits), ": ")
            yield from _written(item, digits)
        yield "}"
    elif isinstance(value, Opaque):
        yield "..." if value.type == "ellipsis" else f"<{value.type}>"
    elif isinstance(value, float) and math.isfinite(value):
        yield repr(float(f"{value:.{digits}g}"))
    elif isinstance(value, int) and value.bit_length() > 4000:
        yield "<int>"
    else:
        yield repr(value[:LONGEST] if isinstance(value, str | bytes) and value[LONGEST:] else value)


def written(value: Any, digits: int = 9) -> str:
    """Writes a normalised value as Python would, cut short if it is long."""
    text = ""
    for piece in _written(value, digits):
        text += piece.encode(errors="replace").decode()
        if len(text) > LONGEST:
            return f"{text[:LONGEST]}…"
    return text


def _drawn_cell(cell: Scalar) -> bool | int | float | str:
    return str(cell) if isinstance(cell, complex) or not math.isfinite(cell) else cell


def _drawn(grid: Grid, expected: Grid) -> Array:
    if not 0 < grid.values.size <= min(2 * expected.values.size + SPARE_CELLS, DRAWN_CELLS):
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
                expected=_drawn(expected, expected),
                actual=_drawn(actual, expected) if actual else None,
                differing=tuple(differing),
            )
    elif isinstance(expected, list | tuple | dict):
        for _, expected_part, got_part in parts(expected, got) or ():
            yield from _pairs(expected_part, got_part, tolerance)


def array_pairs(expected: Any, got: Any, tolerance: Tolerance) -> tuple[ArrayPair, ...]:
    return tuple(islice(_pairs(expected, got, tolerance), DRAWN_ARRAYS))
