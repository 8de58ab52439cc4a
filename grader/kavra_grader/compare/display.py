"""Turns values into text for a learner, and into arrays for a page to draw."""

import math
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import islice
from typing import Any

import numpy as np

from kavra_sandbox import Column, Drawing, Opaque, Plot, Record, Table

from ..result import Array, ArrayPair
from .difference import parts
from .grid import Grid, PrintedSet, normalise
from .tables import cells_of, in_form_of
from .tolerance import Scalar, Tolerance

DRAWN_CELLS = 4096
# An answer's array is drawn if it has up to twice the expected cells, and this many more.
SPARE_CELLS = 100
DRAWN_ARRAYS = 8
LONGEST = 4000
WRITTEN_ROWS, WRITTEN_COLUMNS, WRITTEN_CELL = 30, 20, 40


def cell_text(cell: Any, digits: int) -> str:
    """Writes a normalised cell of a table as pandas would, without quotes."""
    if isinstance(cell, str):
        return "".join(sign if sign.isprintable() else ascii(sign)[1:-1] for sign in cell[:200])
    return "NaN" if cell is None else written(cell, digits)


def header_of(column: Column) -> str:
    return "" if column.name is None else cell_text(normalise(column.name), 9)


def _table_lines(table: Table, digits: int) -> Iterator[str]:
    texts = []
    for column in [*table.index, *table.columns[:WRITTEN_COLUMNS]]:
        cells = cells_of(Column(None, column.cells[:WRITTEN_ROWS]))
        own = [header_of(column), *(cell_text(cell, digits) for cell in cells)]
        width = min(max(map(len, own)), WRITTEN_CELL)
        texts.append([text[:width].ljust(width) for text in own])
    yield from ("  ".join(row).rstrip() for row in zip(*texts, strict=True))
    if table.rows > WRITTEN_ROWS or len(table.columns) > WRITTEN_COLUMNS:
        yield f"… ({table.rows}, {len(table.columns)})"


def _drawn_on(plot: Plot) -> dict[str, Any]:
    parts: dict[str, Any] = {
        "lines": [line.points for line in plot.lines],
        "points": plot.points,
        "bars": np.column_stack([plot.bars.centres, plot.bars.heights]),
        "images": plot.images,
        "shapes": [shape.measures for shape in plot.shapes],
    }
    scales = {"xscale": plot.xscale, "yscale": plot.yscale}
    return {name: scale for name, scale in scales.items() if scale != "linear"} | {
        name: normalise(part) for name, part in parts.items() if len(part)
    }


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
    elif isinstance(value, Table):
        yield "\n".join(_table_lines(value, digits))
    elif isinstance(value, Drawing):
        yield "Figure"
        yield from _written(tuple(map(_drawn_on, value.axes)), digits)
    elif isinstance(value, Record):
        yield f"<{type(value).__name__}>"
    elif isinstance(value, datetime | timedelta):
        yield str(value).removesuffix(" 00:00:00")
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
        got = in_form_of(expected, got)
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
