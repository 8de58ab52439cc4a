"""Compares the filled areas, contours, surfaces, arrows and pie slices of two plots."""

from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kavra_sandbox import Shape

from .grid import Grid, normalise
from .tolerance import Tolerance

Array = NDArray[Any]
CONTOURS = ("contour", "boundary")
# How far a measure may be off, as a share of the extent, if a shape was sampled at other places.
SAME_EXTENT, SAME_GRID = 0.01, 0.03


def _widened(cells: Array, reach: int) -> Array:
    padded, wide = np.pad(cells, reach), np.zeros_like(cells)
    for offsets in product(range(2 * reach + 1), repeat=cells.ndim):
        wide |= padded[tuple(slice(at, at + len(cells)) for at in offsets)]
    return wide


def _run_together(expected: Shape, got: Shape, part: str = "outline") -> bool:
    """Says whether both have this outline, and each stays within reach of the other."""
    if not getattr(expected, part) or not getattr(got, part):
        return False
    wanted, given = (shape.cells(getattr(shape, part)) for shape in (expected, got))
    reach = max(expected.reach, got.reach)
    return not ((wanted & ~_widened(given, reach)) | (given & ~_widened(wanted, reach))).any()


def _same_range(expected: Array, got: Array, share: float) -> bool:
    """Each holds the lowest value of every coordinate, and then the highest."""
    wanted, given = expected.reshape(2, -1), got.reshape(2, -1)
    return bool((np.abs(wanted - given) <= share * np.ptp(wanted, axis=0)).all())


def _same_contours(expected: Shape, got: Shape) -> bool:
    if got.kind not in CONTOURS or not _same_range(expected.box, got.box, SAME_GRID):
        return False
    sides = ("lowest_outline", "highest_outline") if expected.lowest_outline else ()
    if all(_run_together(expected, got, part) for part in ("outline", *sides)):
        return True
    # The same function, drawn at other levels.
    return (
        expected.kind == "contour"
        and _same_range(expected.measures[-2:], got.measures[-2:], SAME_GRID)
        and _run_together(expected, got, "standard_outline")
    )


def _same_shape(expected: Shape, got: Shape, tolerance: Tolerance) -> bool:
    if expected.kind in CONTOURS:
        return _same_contours(expected, got)
    if expected.kind != got.kind:
        return False
    if expected.corners == got.corners:
        wanted: Grid = normalise(expected.measures)
        is_near = wanted.matches(normalise(got.measures), tolerance)
    else:
        is_near = bool(expected.outline) and _same_range(expected.box, got.box, SAME_EXTENT)
    return is_near and (not expected.outline or _run_together(expected, got))


def lacks_a_shape(expected: list[Shape], got: list[Shape], tolerance: Tolerance) -> bool:
    """Shading and other shapes that the solution lacks are taken for decoration."""
    left = list(got)
    for wanted in expected:
        found = (at for at, given in enumerate(left) if _same_shape(wanted, given, tolerance))
        if (at := next(found, None)) is None:
            return True
        del left[at]
    return False
