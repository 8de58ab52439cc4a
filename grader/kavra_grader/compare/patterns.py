"""Recognises wrong numbers that are the right ones turned, scaled, shifted or rounded."""

from collections.abc import Set
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .grid import BOOLEAN, REAL, WHOLE, Grid
from .tolerance import Tolerance

ALL_DECIMALS = 9
# How far above the noise of rounding a factor must show before it is claimed.
CLEARLY = 10
# With fewer different numbers than this, a pattern may well be chance.
MIN_DISTINCT = 3


@dataclass(frozen=True)
class Rounding:
    decimals: int | None
    """What the solution rounds to, or None if it keeps all digits."""


def transposed(expected: Grid, got: Grid, tolerance: Tolerance) -> bool:
    return len(got.shape) > 1 and any(
        expected.matches(got.swapped(all_axes=all_axes), tolerance) for all_axes in (False, True)
    )


def sides_swapped(expected: Grid, got: Grid) -> bool:
    """Tells whether two tuples are shapes whose last two sides have changed places."""
    shapes = all(
        grid.from_tuple and (grid.kinds == WHOLE).all() and (grid.values > 0).all()
        for grid in (expected, got)
    )
    if not shapes or expected.shape[0] < 2:
        return False
    *batch, rows, columns = expected.values.tolist()
    return bool(rows != columns and got.values.tolist() == [*batch, columns, rows])


def _fewest_decimals(values: NDArray[Any], among: Set[int] | range) -> int | None:
    for decimals in sorted(among):
        if np.allclose(np.round(values, decimals), values, rtol=1e-7, atol=1e-12):
            return decimals
    return None


def rounding(
    expected: Grid, got: Grid, tolerance: Tolerance, roundings: Set[int]
) -> Rounding | None:
    """Recognises other rounding. `roundings` has the decimals that the solution rounds to."""
    numbers = (expected.kinds != BOOLEAN) if 0 in roundings else (expected.kinds == REAL)
    numbers &= np.isfinite(expected.values) & (got.kinds != BOOLEAN)
    if not numbers.any() or expected.differs(got, tolerance)[~numbers].any():
        return None
    wanted, given = expected.values[numbers], got.values[numbers]
    gap = np.abs(wanted - given).max()
    asked = _fewest_decimals(wanted, roundings)
    used = _fewest_decimals(given, range(ALL_DECIMALS))
    used = ALL_DECIMALS if used is None else used
    if asked is None:
        fits = 2 <= used < ALL_DECIMALS and gap <= 0.5001 * 10.0**-used
    else:
        # Nearly any numbers lie within a half of some whole ones, so that proves nothing.
        fits = used not in (0, asked) and gap <= 0.5001 * 10.0 ** -min(asked, used)
    return Rounding(asked) if fits else None


def factor(expected: Grid, got: Grid, tolerance: Tolerance, roundings: Set[int]) -> float | None:
    """Finds the shortest number that turns every expected cell into the one that was given."""
    numbers = np.isfinite(expected.values) & (expected.kinds != BOOLEAN)
    wanted, given = expected.values[numbers], got.values[numbers]
    if np.iscomplexobj(wanted) or np.iscomplexobj(given):
        return None
    # Any two single numbers differ by some factor, and so do two constant arrays.
    if np.count_nonzero(wanted) < 2 or wanted.min() == wanted.max():
        return None
    if expected.differs(got, tolerance)[~numbers].any():
        return None
    decimals = _fewest_decimals(wanted, roundings - {0})
    step = 0 if decimals is None else 0.5001 * 10.0**-decimals
    best = float((wanted * given).sum() / (wanted * wanted).sum())
    atol, rtol = expected.bounds(tolerance)
    noise = step * (1 + abs(best)) + atol
    evidence = np.abs(wanted).max() * min(abs(best), abs(best - 1))
    if not evidence > CLEARLY * noise:
        return None
    for candidate in (*(float(f"{best:.{digits}g}") for digits in (1, 2, 3)), best):
        scaled = candidate * wanted
        if (np.abs(given - scaled) <= noise + rtol * np.abs(scaled)).all():
            return candidate if f"{candidate:.4g}" != "1" else None
    return None


def has_pattern_to_find(expected: Grid, got: Grid) -> bool:
    def is_varied(grid: Grid) -> bool:
        is_plain = np.isrealobj(grid.values) and np.isfinite(grid.values).all()
        return bool(is_plain and len(np.unique(grid.values)) >= MIN_DISTINCT)

    return is_varied(expected) and is_varied(got)


def rearranged(expected: Grid, got: Grid, tolerance: Tolerance) -> bool:
    wanted, given = (np.sort(grid.values, axis=None) for grid in (expected, got))
    is_moved = not expected.bounds(tolerance).near(expected.values, got.values).all()
    return is_moved and bool(expected.bounds(tolerance).near(wanted, given).all())


def offset(expected: Grid, got: Grid, tolerance: Tolerance) -> float | None:
    """Finds the number that was added to every expected cell."""
    bounds, gap = expected.bounds(tolerance), float((got.values - expected.values).mean())
    noise = bounds.atol + bounds.rtol * np.abs(expected.values).max()
    fits = abs(gap) > CLEARLY * noise and bounds.near(expected.values, got.values - gap).all()
    return gap if fits else None


def scaled_along(axis: int, expected: Grid, got: Grid, tolerance: Tolerance) -> bool:
    """Tells whether each line of cells along the axis is the expected one times its own factor."""
    wanted, given = expected.values, got.values
    if wanted.ndim < 2 or np.count_nonzero(wanted, axis=axis).max() < 2:
        return False
    factors = (wanted * given).sum(axis, keepdims=True) / (wanted**2).sum(axis, keepdims=True)
    fits = expected.bounds(tolerance).near(wanted, given / factors).all()
    return bool(fits and np.abs(factors - 1).max() > 0.01 and np.ptp(factors) > 0.01)
