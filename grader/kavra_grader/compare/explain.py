"""Says in words how a value differs from the expected one."""

from collections.abc import Iterator, Set
from typing import Any

import numpy as np

from ..result import Feedback, as_code
from ..text import Text
from . import wording
from .difference import Difference
from .display import written
from .grid import BOOLEAN, REAL, Grid, normalise
from .tolerance import Scalar, Tolerance

SHORT = 6
Remark = tuple[str, Text]


def _code(value: Any) -> str:
    return as_code(written(value))


def _first(cells: np.ndarray[Any, Any]) -> tuple[int, ...]:
    return tuple(int(side) for side in np.unravel_index(cells.argmax(), cells.shape))


def _transposed(expected: Grid, got: Grid, tolerance: Tolerance) -> bool:
    return len(got.shape) > 1 and any(
        expected.matches(got.swapped(all_axes=all_axes), tolerance) for all_axes in (False, True)
    )


def _rounded_to(values: np.ndarray[Any, Any], decimals: int) -> bool:
    return np.allclose(np.round(values, decimals), values, rtol=1e-7, atol=1e-12)


def _rounding(expected: Grid, got: Grid, roundings: Set[int]) -> Text | None:
    """`roundings` holds the numbers of decimals that the solution rounds to."""
    real = np.isfinite(expected.values) & (expected.kinds == REAL)
    if not real.any() or (expected.values[~real] != got.values[~real]).any():
        return None
    wanted, given = expected.values[real], got.values[real]
    gap = np.abs(wanted - given).max()
    asked = max((d for d in roundings if _rounded_to(wanted, d)), default=None)
    used = next((d for d in range(9) if _rounded_to(given, d)), 9)
    if asked is not None and (used > 0 or asked == 0) and used != asked:
        if gap <= 0.5001 * 10.0 ** -min(asked, used):
            return wording.ROUND_TO.format(decimals=asked)
    elif asked is None and 2 <= used < 9 and gap <= 0.5001 * 10.0**-used:
        return wording.DO_NOT_ROUND
    return None


def _factor(expected: Grid, got: Grid, tolerance: Tolerance) -> float | None:
    usable = np.isfinite(expected.values) & (expected.values != 0) & (expected.kinds != BOOLEAN)
    wanted, given = expected.values[usable], got.values[usable]
    # Any two single numbers differ by some factor, and so do two constant arrays.
    if len(np.unique(wanted)) < 2 or np.iscomplexobj(given) or np.iscomplexobj(wanted):
        return None
    factor = float(wanted @ given / (wanted @ wanted))
    scaled = np.where(usable, expected.values * factor, expected.values)
    fits = np.isfinite(factor) and factor and tolerance.near(scaled, got.values).all()
    return factor if fits and f"{factor:.4g}" != "1" else None


def _cells(
    expected: Grid, got: Grid, tolerance: Tolerance, roundings: Set[int]
) -> Iterator[Remark]:
    differs = expected.differs(got, tolerance)
    counts = {"count": int(differs.sum()), "total": differs.size}
    if (nan := differs & np.isnan(got.values)).any():
        cell = as_code(list(_first(nan)))
        message = wording.NAN_CELLS.format(count=int(nan.sum()), total=nan.size, cell=cell)
        yield "nan", message if nan.size > 1 else wording.NAN
        return
    if ((expected.kinds == BOOLEAN) != (got.kinds == BOOLEAN)).all():
        wants_booleans = (expected.kinds == BOOLEAN).all()
        yield "values", wording.WANTS_BOOLEANS if wants_booleans else wording.WANTS_NUMBERS
        return
    if rounding := _rounding(expected, got, roundings):
        yield "rounding", rounding
        # Where the solution does not round, lost digits may as well be a wrong computation.
        if rounding is not wording.DO_NOT_ROUND:
            return
    if differs.ndim == 1 and differs.size <= SHORT:
        pair = [grid.cell((0,)) if grid.shape == (1,) else grid for grid in (expected, got)]
        yield "values", wording.VALUE.format(expected=_code(pair[0]), got=_code(pair[1]))
    else:
        at = _first(differs)
        cells = {"expected": _code(expected.cell(at)), "got": _code(got.cell(at))}
        yield "values", wording.CELLS.format(cell=as_code(list(at)), **counts, **cells)
    if factor := _factor(expected, got, tolerance):
        yield "factor", wording.FACTOR.format(factor=as_code(f"{factor:.4g}"))


def _described(value: Any) -> Text:
    if isinstance(value, Grid):
        return wording.AN_ARRAY.format(shape=as_code(value.shape))
    if isinstance(value, list | tuple):
        return wording.A_LIST.format(count=len(value), value=_code(value))
    return Text({"en": _code(value)})


def _remarks(
    expected: Any, got: Any, tolerance: Tolerance, roundings: Set[int]
) -> Iterator[Remark]:
    if isinstance(expected, Scalar) and isinstance(got, Scalar):
        single = [normalise([number]) for number in (expected, got)]
        if all(isinstance(grid, Grid) for grid in single):
            expected, got = single
    if isinstance(expected, Grid) and isinstance(got, Grid):
        shapes = {"expected": as_code(expected.shape), "got": as_code(got.shape)}
        if _transposed(expected, got, tolerance):
            yield "transposed", wording.TRANSPOSED.format(**shapes)
        elif expected.shape != got.shape:
            yield "shape", wording.SHAPE.format(**shapes)
        else:
            yield from _cells(expected, got, tolerance, roundings)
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
            yield "text" if str in (type(expected), type(got)) else "type", message
        if got is None:
            yield "no-return", wording.NO_RETURN


def explain(
    difference: Difference, where: Text, tolerance: Tolerance, roundings: Set[int]
) -> list[Feedback]:
    if difference.path:
        path = "".join(f"[{written(key)}]" for key in difference.path)
        where = wording.WITHIN.format(where=where, path=as_code(path))
    with np.errstate(all="ignore"):
        remarks = list(_remarks(difference.expected, difference.got, tolerance, roundings))
    return [
        Feedback(code=code, message=wording.PLACED.format(where=where, remark=remark))
        for code, remark in remarks
    ]
