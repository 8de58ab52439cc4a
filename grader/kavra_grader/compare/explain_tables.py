"""Says in words how a data frame or a series differs from the expected one."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from kavra_sandbox import Column, Table

from ..result import as_code
from ..text import Text
from ..translation import gettext, ngettext
from .display import cell_text, written
from .tables import (
    by_name,
    cells_of,
    column_pairs,
    counts_rows,
    differing_cells,
    in_row_order_of,
    tables_match,
)
from .tolerance import Tolerance

A_FRAME = gettext("a DataFrame of shape {shape}")
A_SERIES = gettext("a Series of length {count}")
WANTS_FRAME = gettext(
    "this should be a DataFrame, but yours is a Series. Two pairs of brackets, as in "
    '`frame[["a"]]`, or `.to_frame()` give a DataFrame.'
)
WANTS_SERIES = gettext(
    'this should be a Series, but yours is a DataFrame. One pair of brackets, as in `frame["a"]`, '
    "gives a Series."
)
IN_INDEX = gettext("{name} should be a column, but it is in your index. Use `.reset_index()`.")
IN_COLUMNS = gettext("{name} should be the index, but it is a column of yours. Use `.set_index`.")
MISSING_COLUMNS = ngettext(
    "the column {names} is missing.", "the columns {names} are missing.", "count"
)
EXTRA_COLUMNS = ngettext(
    "the column {names} should not be there.", "the columns {names} should not be there.", "count"
)
LEVELS = gettext("the number of levels in the index should be {expected}, but yours is {got}.")
ROWS = gettext("the number of rows should be {expected}, but yours is {got}.")
MISSING_ROW = gettext("the row {row} is missing.")
EXTRA_ROW = gettext("the row {row} should not be there.")
ROW_ORDER = gettext("the rows are right, but not in the right order. Check how you sort them.")
LOST_INDEX = gettext(
    "the rows should be labelled {labels}, but your index only counts them. Keep the labels."
)
LABEL = gettext("the row at position {position} should be labelled {expected}, but yours is {got}.")
CELLS = gettext(
    "the values differ in {count} of {total} cells. The first is in {place}: expected {expected}, "
    "but got {got}."
)
BY_LABEL = gettext("the row {row}")
BY_POSITION = gettext("the row at position {position}")
IN_COLUMN = gettext("the column {column}, {row}")
MAX_NAMES = 5


def described(table: Table) -> Text:
    if table.is_series:
        return A_SERIES.format(count=table.rows)
    return A_FRAME.format(shape=as_code((table.rows, len(table.columns))))


def _code(cell: Any, digits: int = 9) -> str:
    return as_code(written(cell, digits) if isinstance(cell, str) else cell_text(cell, digits))


def _listed(names: Iterable[Any]) -> str:
    codes = [_code(name) for name in list(names)[: MAX_NAMES + 1]]
    return ", ".join(codes[:MAX_NAMES] + ["…"] * (len(codes) > MAX_NAMES))


def _labels(table: Table) -> list[Any]:
    levels = list(map(cells_of, table.index))
    return levels[0] if len(levels) == 1 else list(zip(*levels, strict=True))


def _layout(expected: Table, got: Table) -> Iterator[tuple[str, Text]]:
    wanted, given = by_name(expected), by_name(got)
    missing = [key[0] for key in wanted if key not in given]
    extra = [key[0] for key in given if key not in wanted]
    if expected.is_series != got.is_series:
        yield "type", WANTS_SERIES if expected.is_series else WANTS_FRAME
    elif moved := [level.name for level in got.index if level.name in missing]:
        yield "columns", IN_INDEX.format(name=_code(moved[0]))
    elif moved := [level.name for level in expected.index if level.name in extra]:
        yield "index", IN_COLUMNS.format(name=_code(moved[0]))
    elif missing or extra:
        for names, message in ((missing, MISSING_COLUMNS), (extra, EXTRA_COLUMNS)):
            if names:
                yield "columns", message.format(names=_listed(names), count=len(names))
    else:
        yield "index", LEVELS.format(expected=len(expected.index), got=len(got.index))


def _row_count(expected: Table, got: Table) -> Iterator[tuple[str, Text]]:
    yield "shape", ROWS.format(expected=expected.rows, got=got.rows)
    if not counts_rows(expected) and not counts_rows(got):
        wanted, given = (dict.fromkeys(map(_code, _labels(table))) for table in (expected, got))
        if row := next((label for label in wanted if label not in given), None):
            yield "index", MISSING_ROW.format(row=row)
        elif row := next((label for label in given if label not in wanted), None):
            yield "index", EXTRA_ROW.format(row=row)


def _first_cell(expected: Table, pair: tuple[Column, Column], at: int) -> dict[str, Any]:
    if counts_rows(expected):
        place = BY_POSITION.format(position=at)
    else:
        place = BY_LABEL.format(row=_code(_labels(expected)[at]))
    if not expected.is_series:
        place = IN_COLUMN.format(column=_code(pair[0].name), row=place)
    wanted, given = (cells_of(column)[at] for column in pair)
    digits = 17 if _code(wanted) == _code(given) else 9
    return {"place": place, "expected": _code(wanted, digits), "got": _code(given, digits)}


def table_remarks(expected: Table, got: Table, tolerance: Tolerance) -> Iterator[tuple[str, Text]]:
    """Yields feedback codes and messages for two tables that differ."""
    if (pairs := column_pairs(expected, got)) is None:
        yield from _layout(expected, got)
        return
    if expected.rows != got.rows:
        yield from _row_count(expected, got)
        return
    differs = np.array([differing_cells(*pair, tolerance) for pair in pairs])
    levels = len(pairs) - len(expected.columns)
    if tables_match(in_row_order_of(expected, got, tolerance), got, tolerance):
        yield "row-order", ROW_ORDER
    elif differs[:levels].any() and counts_rows(got):
        yield "index", LOST_INDEX.format(labels=_listed(_labels(expected)))
    elif differs[:levels].any():
        at = int(differs[:levels].any(axis=0).argmax())
        wanted, given = (_code(_labels(table)[at]) for table in (expected, got))
        yield "index", LABEL.format(position=at, expected=wanted, got=given)
    else:
        at, column = map(int, np.argwhere(differs.T)[0])
        counts = {"count": int(differs.sum()), "total": differs[levels:].size}
        yield "values", CELLS.format(**counts, **_first_cell(expected, pairs[column], at))
