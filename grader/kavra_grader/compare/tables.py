"""Compares data frames and series by their column names, index and values.

Dtypes, the order of columns, and the names of a series or of an index do not count.
"""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kavra_sandbox import Column, Table

from .grid import BOOLEAN, SEQUENCES, WHOLE, Grid, entries, normalise
from .pairing import pair_entries
from .tolerance import Scalar, Tolerance

Mask = NDArray[np.bool_]
# `value_counts` of an unnamed series has an unnamed index, which holds what was counted.
COUNTS = ("count", "proportion")


def is_missing(cell: Any) -> bool:
    return cell is None or (isinstance(cell, float) and cell != cell)


def cells_of(column: Column) -> list[Any]:
    """Returns normalised cells, with None for each kind of missing value."""
    cells = column.cells.tolist() if isinstance(column.cells, np.ndarray) else column.cells
    return [None if is_missing(cell) else cell for cell in map(normalise, cells)]


def numbers_of(column: Column) -> Grid | None:
    """Returns a column of numbers as a vector, with NaN for missing values, and True as 1."""
    cells = column.cells
    if isinstance(cells, list):
        cells = [np.nan if cell is None else cell for cell in cells]
    if not isinstance(grid := normalise(cells), Grid) or len(grid.shape) != 1:
        return None
    return replace(grid, kinds=np.where(grid.kinds == BOOLEAN, WHOLE, grid.kinds))


def _same_cell(expected: Any, got: Any, tolerance: Tolerance) -> bool:
    if isinstance(expected, Scalar) and isinstance(got, Scalar):
        as_numbers = (int(cell) if isinstance(cell, bool) else cell for cell in (expected, got))
        return tolerance.accepts(*as_numbers)
    if isinstance(expected, Grid) and isinstance(got, Grid):
        return expected.matches(got, tolerance)
    if isinstance(expected, SEQUENCES) and isinstance(got, SEQUENCES):
        pairs = zip(expected, got, strict=False)
        return len(expected) == len(got) and all(_same_cell(*p, tolerance) for p in pairs)
    if isinstance(expected, dict) and isinstance(got, dict) and expected.keys() == got.keys():
        return all(_same_cell(cell, got[key], tolerance) for key, cell in expected.items())
    return type(expected) is type(got) and bool(expected == got)


def differing_cells(expected: Column, got: Column, tolerance: Tolerance) -> Mask:
    """The columns must be of one length."""
    if (wanted := numbers_of(expected)) and (given := numbers_of(got)):
        return wanted.differs(given, tolerance)
    pairs = zip(cells_of(expected), cells_of(got), strict=True)
    return np.array([not _same_cell(*pair, tolerance) for pair in pairs], bool)


def counts_rows(table: Table) -> bool:
    """Says whether the index holds only row numbers, also after filtering or sorting."""
    level, *others = table.index
    if others or level.name is not None or (table.is_series and table.columns[0].name in COUNTS):
        return False
    is_whole = isinstance(level.cells, np.ndarray) and level.cells.dtype.kind in "iu"
    return not table.rows or (is_whole and bool(level.cells.min() >= 0))


def by_name(table: Table) -> dict[tuple[Hashable, int], Column]:
    """Gives each column its name, and the number of earlier columns that have that name too."""
    seen: Counter[Hashable] = Counter()
    named = {}
    for column in table.columns:
        name = None if table.is_series else normalise_name(column.name)
        named[name, seen[name]] = column
        seen[name] += 1
    return named


def normalise_name(name: Any) -> Hashable:
    if isinstance(name, tuple):
        return tuple(map(normalise_name, name))
    plain: Hashable = normalise(name)
    return plain


def column_pairs(expected: Table, got: Table) -> list[tuple[Column, Column]] | None:
    """Pairs the compared levels of the index, then the columns. None if the layouts differ."""
    wanted, given = by_name(expected), by_name(got)
    if expected.is_series != got.is_series or wanted.keys() != given.keys():
        return None
    pairs = [(column, given[name]) for name, column in wanted.items()]
    if counts_rows(expected):
        return pairs
    if len(expected.index) != len(got.index):
        return None
    return [*zip(expected.index, got.index, strict=True), *pairs]


def tables_match(expected: Table, got: Table, tolerance: Tolerance) -> bool:
    if expected.rows != got.rows or (pairs := column_pairs(expected, got)) is None:
        return False
    return not any(differing_cells(*pair, tolerance).any() for pair in pairs)


def _taken(column: Column, order: list[int]) -> Column:
    cells = column.cells
    is_array = isinstance(cells, np.ndarray)
    return replace(column, cells=cells[order] if is_array else [cells[at] for at in order])


def _rows(columns: Iterator[Column]) -> list[tuple[Any, ...]]:
    return list(zip(*map(cells_of, columns), strict=True))


def in_row_order_of(expected: Table, got: Table, tolerance: Tolerance) -> Table:
    """Returns the expected table with its rows in the order that fits `got` best."""
    if expected.rows != got.rows or not (pairs := column_pairs(expected, got)):
        return expected
    wanted, given = _rows(pair[0] for pair in pairs), _rows(pair[1] for pair in pairs)
    places = {id(row): at for at, row in enumerate(wanted)}
    # One cell alone has lost its column's precision, so the tolerance is the column's widest.
    bits = min((grid.bits for pair in pairs if (grid := numbers_of(pair[0]))), default=64)
    rough = tolerance.model_copy(update={"rtol": tolerance.bounds(np.ones(1), bits).rtol})
    paired = pair_entries(wanted, given, lambda a, b: _same_cell(a, b, rough))
    order = [places[id(row)] for row in paired]
    columns, index = (
        [_taken(c, order) for c in part] for part in (expected.columns, expected.index)
    )
    return replace(expected, columns=columns, index=index)


def _values(table: Table) -> Any:
    """The cells without their labels, as `to_numpy` would give them."""
    columns = [
        [np.nan if cell is None else cell for cell in entries(normalise(column.cells))]
        for column in table.columns
    ]
    rows = columns[0] if table.is_series else [list(row) for row in zip(*columns, strict=True)]
    return normalise(rows)


def as_series(cells: Any) -> Table:
    """Wraps a normalised vector or list."""
    cells = entries(cells)
    return Table([Column(None, cells)], [Column(None, np.arange(len(cells)))], is_series=True)


def in_form_of(expected: Any, got: Any) -> Any:
    """Lets a table stand for its values, and a vector for a series whose index counts rows."""
    if isinstance(got, Table):
        return _values(got) if isinstance(expected, (Grid, *SEQUENCES)) else got
    if isinstance(expected, Table) and expected.is_series and counts_rows(expected):
        is_vector = isinstance(got, SEQUENCES) or (isinstance(got, Grid) and len(got.shape) == 1)
        return as_series(got) if is_vector else got
    return got
