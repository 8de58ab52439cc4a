"""Turns data frames into the tables that a page shows, with the differing cells marked."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from kavra_sandbox import Column, Table

from ..result import ShownCell, ShownTable, TablePair
from .difference import parts
from .display import cell_text, header_of
from .tables import by_name, cells_of, counts_rows, differing_cells, in_form_of
from .tolerance import Tolerance

MAX_TABLES, MAX_ROWS, MAX_COLUMNS, MAX_TEXT = 2, 12, 10, 40
Marks = dict[int, Any]
"""By the id of a column: which of its cells differ, or None if the other table lacks it."""


def _marks(expected: Table, got: Table, tolerance: Tolerance) -> Marks:
    wanted, given = by_name(expected), by_name(got)
    pairs = [(column, given[name]) for name, column in wanted.items() if name in given]
    if not counts_rows(expected):
        pairs += zip(expected.index, got.index, strict=False)
    marks: Marks = {id(column): None for column in (*expected.columns, *got.columns)}
    shared = min(expected.rows, got.rows)
    for pair in pairs:
        one, other = (Column(column.name, column.cells[:shared]) for column in pair)
        differs = differing_cells(one, other, tolerance)
        for column in pair:
            marks[id(column)] = np.append(differs, np.ones(len(column.cells) - shared, bool))
    return marks


def _chosen(differs: list[bool], most: int) -> list[int]:
    """The first places, with up to two thirds of the room kept for those that differ."""
    marked = list(islice((at for at, mark in enumerate(differs) if mark), 2 * most // 3))
    others = (at for at in range(len(differs)) if at not in marked)
    return sorted([*marked, *islice(others, most - len(marked))])


def _short(text: str) -> str:
    return text if len(text) <= MAX_TEXT else f"{text[:MAX_TEXT]}…"


def _shown(table: Table, marks: Marks, rows: list[int]) -> ShownTable:
    def lacks(column: Column) -> bool:
        return marks.get(id(column), ()) is None

    def cells(column: Column) -> list[ShownCell]:
        picked = cells_of(Column(None, [column.cells[at] for at in rows]))
        differs = marks.get(id(column))
        return [
            ShownCell(_short(cell_text(cell, 7)), differs is not None and bool(differs[at]))
            for at, cell in zip(rows, picked, strict=True)
        ]

    rows = [at for at in rows if at < table.rows]
    differing = [lacks(c) or bool(np.any(marks.get(id(c), ()))) for c in table.columns]
    levels = table.index[:3]
    columns = [*levels, *(table.columns[at] for at in _chosen(differing, MAX_COLUMNS))]
    return ShownTable(
        shape=(table.rows, len(table.columns)),
        levels=len(levels),
        header=tuple(ShownCell(_short(header_of(column)), lacks(column)) for column in columns),
        rows=tuple(zip(*map(cells, columns), strict=True)),
    )


def _pairs(expected: Any, got: Any, tolerance: Tolerance) -> Iterator[TablePair]:
    got = in_form_of(expected, got)
    if isinstance(expected, Table):
        marks = _marks(expected, got, tolerance) if isinstance(got, Table) else {}
        differs = np.zeros(max(expected.rows, got.rows if marks else 0), bool)
        for mask in (mask for mask in marks.values() if mask is not None):
            differs[: len(mask)] |= mask
        rows = _chosen(differs.tolist(), MAX_ROWS)
        if isinstance(got, Table):
            yield TablePair(expected=_shown(expected, marks, rows), actual=_shown(got, marks, rows))
    elif isinstance(expected, list | tuple | dict):
        for _, expected_part, got_part in parts(expected, got) or ():
            yield from _pairs(expected_part, got_part, tolerance)


def table_pairs(expected: Any, got: Any, tolerance: Tolerance) -> tuple[TablePair, ...]:
    return tuple(islice(_pairs(expected, got, tolerance), MAX_TABLES))


def lone_tables(value: Any) -> tuple[TablePair, ...]:
    """Returns the tables in a value that is compared with nothing."""
    values = value if isinstance(value, list | tuple) else [value]
    tables = islice((each for each in values if isinstance(each, Table)), MAX_TABLES)
    return tuple(TablePair(actual=_shown(each, {}, list(range(MAX_ROWS)))) for each in tables)
