"""Says in words how a value differs from the expected one."""

import re
from collections.abc import Iterator, Set
from itertools import takewhile
from typing import Any

import numpy as np

from kavra_sandbox import Drawing, Opaque, Table

from ..result import Feedback, as_code
from ..text import Text
from . import drawing_wording, patterns, wording
from .difference import Difference
from .display import written
from .drawings import drawing_remarks
from .explain_tables import described, table_remarks
from .grid import BOOLEAN, Grid, normalise
from .tolerance import Scalar, Tolerance

SHORT = 6
LEAD = 20
FUNCTION_TYPES = ("builtin_function_or_method", "method", "function")
Remark = tuple[str, Text]


def _code(value: Any) -> str:
    return as_code(written(value))


def _first(cells: np.ndarray[Any, Any]) -> tuple[int, ...]:
    return tuple(int(side) for side in np.unravel_index(cells.argmax(), cells.shape))


def _side_by_side(expected: Any, got: Any) -> dict[str, str]:
    """Writes two values with enough digits, or from far enough in, that they look different."""
    if isinstance(expected, str) and isinstance(got, str):
        alike = sum(takewhile(bool, map(str.__eq__, expected, got)))
        if (start := alike - LEAD) > LEAD:
            expected, got = f"…{expected[start:]}", f"…{got[start:]}"
        return {"expected": _code(expected), "got": _code(got)}
    short = [re.sub(r"\.0\b", "", written(value)).strip("[(,)]") for value in (expected, got)]
    digits = 17 if short[0] == short[1] else 9
    return {"expected": as_code(written(expected, digits)), "got": as_code(written(got, digits))}


def _largest_difference(expected: Grid, got: Grid, differs: Any) -> tuple[int, ...]:
    gaps = np.nan_to_num(np.abs(got.values - expected.values), nan=np.inf)
    return _first(np.where(differs, gaps, -1))


def _pattern(expected: Grid, got: Grid, tolerance: Tolerance) -> Text | None:
    """Says what the wrong cells have in common, which a count of them cannot."""
    if not patterns.has_pattern_to_find(expected, got):
        return None
    if patterns.rearranged(expected, got, tolerance):
        return wording.REARRANGED
    if offset := patterns.offset(expected, got, tolerance):
        return wording.OFFSET.format(offset=as_code(f"{offset:+.4g}"))
    if patterns.scaled_along(-1, expected, got, tolerance):
        return wording.ROW_FACTORS
    return wording.COLUMN_FACTORS if patterns.scaled_along(-2, expected, got, tolerance) else None


def _cells(
    expected: Grid, got: Grid, tolerance: Tolerance, roundings: Set[int] | None
) -> Iterator[Remark]:
    differs = expected.differs(got, tolerance)
    counts = {"count": int(differs.sum()), "total": differs.size}
    if (nan := differs & np.isnan(got.values)).any():
        cell = as_code(list(_first(nan)))
        message = wording.NAN_CELLS.format(count=int(nan.sum()), total=nan.size, cell=cell)
        yield "nan", message if nan.size > 1 else wording.NAN
        return
    wants_booleans, gave_booleans = (grid.kinds == BOOLEAN for grid in (expected, got))
    if wants_booleans.all() and not gave_booleans.any():
        yield "values", wording.WANTS_BOOLEANS
        return
    if gave_booleans.all() and not wants_booleans.any():
        yield "values", wording.WANTS_NUMBERS
        return
    if roundings is not None and (found := patterns.rounding(expected, got, tolerance, roundings)):
        if found.decimals is not None:
            advice = wording.ROUND_TO if found.decimals else wording.ROUND_TO_WHOLE
            yield "rounding", advice.format(decimals=found.decimals)
            return
        # Lost digits may as well be a wrong computation, so the cells are told too.
        yield "rounding", wording.DO_NOT_ROUND
    if differs.shape == (1,) and not expected.from_tuple:
        yield "values", wording.VALUE.format(**_side_by_side(expected.cell((0,)), got.cell((0,))))
    elif expected.from_tuple and differs.size <= SHORT:
        yield "values", wording.VALUE.format(**_side_by_side(expected, got))
    else:
        at = _largest_difference(expected, got, differs)
        cells = _side_by_side(expected.cell(at), got.cell(at))
        yield "values", wording.CELLS.format(cell=as_code(list(at)), **counts, **cells)
    factor = patterns.factor(expected, got, tolerance, roundings or frozenset())
    if factor and not expected.from_tuple:
        yield "factor", wording.FACTOR.format(factor=as_code(f"{factor:.4g}"))
    elif not expected.from_tuple and (pattern := _pattern(expected, got, tolerance)):
        yield "pattern", pattern


def _described(value: Any) -> Text:
    if isinstance(value, Table | Drawing):
        return described(value) if isinstance(value, Table) else drawing_wording.A_FIGURE
    if isinstance(value, Grid) and not value.from_tuple:
        return wording.AN_ARRAY.format(shape=as_code(value.shape))
    if isinstance(value, list | tuple):
        return wording.A_LIST.format(count=len(value), value=_code(value))
    return Text.untranslated(_code(value))


def _remarks(
    expected: Any, got: Any, tolerance: Tolerance, roundings: Set[int] | None
) -> Iterator[Remark]:
    if isinstance(expected, Scalar) and isinstance(got, Scalar):
        single = [normalise([number]) for number in (expected, got)]
        if all(isinstance(grid, Grid) for grid in single):
            expected, got = single
    if isinstance(expected, Grid) and isinstance(got, Grid):
        shapes = {"expected": as_code(expected.shape), "got": as_code(got.shape)}
        same_shape = expected.shape == got.shape
        if patterns.transposed(expected, got, tolerance):
            message = wording.TRANSPOSED if same_shape else wording.TRANSPOSED_SHAPES
            yield "transposed", message.format(**shapes)
        elif patterns.sides_swapped(expected, got):
            yield "transposed", wording.SIDES_SWAPPED.format(**_side_by_side(expected, got))
        elif same_shape:
            yield from _cells(expected, got, tolerance, roundings)
        elif expected.from_tuple and got.from_tuple:
            # These are mostly shapes themselves, and the shape of a shape only confuses.
            yield "shape", wording.VALUE.format(**_side_by_side(expected, got))
        elif expected.from_tuple and tuple(expected.rows()) == got.shape:
            yield "shape", wording.ONLY_ITS_SHAPE
        elif len(expected.shape) == len(got.shape) == 1:
            yield "shape", wording.LENGTH.format(expected=expected.shape[0], got=got.shape[0])
        else:
            yield "shape", wording.SHAPE.format(**shapes)
    elif isinstance(expected, Table) and isinstance(got, Table):
        yield from table_remarks(expected, got, tolerance)
    elif isinstance(expected, Drawing) and isinstance(got, Drawing | None):
        yield from drawing_remarks(expected, got or Drawing([]), tolerance) or [
            ("plot", drawing_wording.NOTHING_DRAWN)
        ]
    elif isinstance(expected, str) and isinstance(got, str):
        yield "text", wording.VALUE.format(**_side_by_side(expected, got))
    elif isinstance(expected, dict) and isinstance(got, dict):
        if missing := [key for key in expected if key not in got]:
            yield "keys", wording.MISSING_KEY.format(key=_code(missing[0]))
        if extra := [key for key in got if key not in expected]:
            yield "keys", wording.EXTRA_KEY.format(key=_code(extra[0]))
    else:
        message = wording.VALUE.format(expected=_described(expected), got=_described(got))
        if all(isinstance(value, Grid | list | tuple | Scalar) for value in (expected, got)):
            numbers = isinstance(expected, Scalar) and isinstance(got, Scalar)
            yield "values" if numbers else "shape", message
        else:
            yield "text" if isinstance(expected, str) or isinstance(got, str) else "type", message
        if got is None:
            yield "no-return", wording.NO_RETURN
        elif isinstance(got, Opaque) and got.type in FUNCTION_TYPES:
            yield "not-called", wording.A_FUNCTION


def within(where: Text, difference: Difference) -> Text:
    """Adds the path of a difference to the name of the value that it is in."""
    if not difference.path:
        return where
    path = "".join(f"[{written(key)}]" for key in difference.path)
    return wording.WITHIN.format(where=where, path=as_code(path))


def explain(
    difference: Difference, where: Text, tolerance: Tolerance, roundings: Set[int] | None
) -> list[Feedback]:
    """Describes a difference. With `roundings` None, rounding is known not to be the cause."""
    where = within(where, difference)
    with np.errstate(all="ignore"):
        remarks = list(_remarks(difference.expected, difference.got, tolerance, roundings))
    return [
        Feedback(code=code, message=wording.PLACED.format(where=where, remark=remark))
        for code, remark in remarks
    ]
