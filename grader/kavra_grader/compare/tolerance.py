"""Decides when two numbers count as equal."""

import math
import sys
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import PrivateAttr

from ..question import Amount, Spec

Scalar = bool | int | float | complex

ATOL, RTOL = 1e-6, 1e-5
# bfloat16 is less precise than float16, so it counts as having fewer bits.
BFLOAT16 = 13
# By the number of bits in a float: the default rtol, and the size below which an expected value
# is taken for a zero with rounding noise.
RTOL_BY_BITS = {64: RTOL, 32: 1e-4, 16: 5e-3, BFLOAT16: 4e-2}
NOISE_BY_BITS = {64: 1e-10, 32: 1e-7, 16: 1e-4, BFLOAT16: 1e-3}
# atol is at most this share of a tiny expected value.
TINY_SHARE = 1e-3
# So that a difference of exactly atol, which binary floats cannot hold, is accepted.
SLACK = 4 * sys.float_info.epsilon
# Enough cells to tell whether numbers came from a narrow dtype.
SAMPLE_CELLS = 50


class Float32(float):
    """A number that was a numpy float32."""

    bits = 32


class Float16(float):
    """A number that was a numpy float16."""

    bits = 16


class BFloat16(float):
    """A number that was a torch bfloat16."""

    bits = BFLOAT16


class Bounds(NamedTuple):
    """The tolerance for one expected value, with the defaults filled in."""

    atol: float
    rtol: float

    def accepts(self, expected: Scalar, got: Scalar) -> bool:
        if isinstance(expected, bool) != isinstance(got, bool):
            return False
        if isinstance(expected, int) or got == expected:
            return got == expected
        try:
            if isinstance(expected, complex) or isinstance(got, complex):
                return bool(self.near(np.array(complex(expected)), np.array(complex(got))))
            if not math.isfinite(expected) or not math.isfinite(got):
                return math.isnan(expected) and math.isnan(got)
        except OverflowError:
            return False
        return abs(got - expected) <= self.atol * (1 + SLACK) + (self.rtol + SLACK) * abs(expected)

    def near(self, expected: NDArray[Any], got: NDArray[Any]) -> NDArray[np.bool_]:
        with np.errstate(all="ignore"):
            gap = np.abs(got - expected)
            if expected.dtype.kind != "c" and np.isfinite(gap).all():
                allowed = self.atol * (1 + SLACK) + (self.rtol + SLACK) * np.abs(expected)
                return np.asarray(gap <= allowed)
            finite = np.isfinite(expected) & np.isfinite(got)
            # Halved, since the size of a finite complex number can overflow.
            allowed = self.atol * (1 + SLACK) / 2 + (self.rtol + SLACK) * np.abs(expected / 2)
            close = np.abs(got / 2 - expected / 2) <= allowed
        if np.iscomplexobj(expected) or np.iscomplexobj(got):
            special = self.near(expected.real, got.real) & self.near(expected.imag, got.imag)
        else:
            special = (got == expected) | (np.isnan(expected) & np.isnan(got))
        return np.where(finite, close, special)


def _default_atol(expected: NDArray[Any], bits: int) -> float:
    sizes = np.abs(expected)
    sizes = sizes[np.isfinite(sizes)]
    largest, rtol = float(sizes.max(initial=0)), RTOL_BY_BITS[bits]
    atol = rtol / 10 if bits < 64 else ATOL
    if largest < NOISE_BY_BITS[bits]:
        return atol
    if bits < 64:
        # A cell near zero carries the rounding errors of its larger neighbours. The median of the
        # distinct sizes is not thrown off by a mask's -1e9.
        distinct = np.unique(sizes[sizes > 0])
        atol = max(atol, rtol * float(distinct[(len(distinct) - 1) // 2]) * (sizes.size > 1))
    return min(atol, largest * max(TINY_SHARE, rtol))


def _came_from(expected: NDArray[Any], bits: int) -> bool:
    """Tells whether the numbers are those of a narrow dtype, in full or as numpy prints them."""
    narrow = np.float32 if bits == 32 else np.float16
    for cell in filter(math.isfinite, expected.real.flat[:SAMPLE_CELLS].tolist()):
        digits = len(Decimal(repr(cell)).normalize().as_tuple().digits)
        if cell not in (nearest := float(narrow(cell)), float(f"{nearest:.{digits}g}")):
            return False
    return True


class Tolerance(Spec):
    """An author's `atol` and `rtol`. One that is left out follows the expected value."""

    atol: Amount | None = None
    rtol: Amount | None = None
    # The narrow floats that the question's code names. Printing and `float()` lose the dtype.
    _narrow_bits: tuple[int, ...] = PrivateAttr(())

    def bounds(self, expected: NDArray[Any], bits: int = 64) -> Bounds:
        """The tolerance for these expected numbers, which the solution held in `bits` bits."""
        with np.errstate(all="ignore"):
            if bits == 64:
                bits = next((b for b in self._narrow_bits if _came_from(expected, b)), 64)
            atol = _default_atol(expected, bits) if self.atol is None else self.atol
        return Bounds(atol, RTOL_BY_BITS[bits] if self.rtol is None else self.rtol)

    def accepts(self, expected: Scalar, got: Scalar) -> bool:
        if isinstance(expected, int) or got == expected:
            return got == expected and isinstance(expected, bool) == isinstance(got, bool)
        usual = type(expected) is float and type(got) is float and self.rtol is None
        if usual and abs(got - expected) <= RTOL * abs(expected) < math.inf:
            return True
        bits = getattr(expected, "bits", 64)
        return self.bounds(np.array([expected]), bits).accepts(expected, got)

    def for_key(self, key: float) -> Bounds:
        """The tolerance for a number that an author wrote, which is never rounding noise."""
        atol = min(ATOL, abs(key) * TINY_SHARE) if key else ATOL
        return Bounds(
            atol if self.atol is None else self.atol, RTOL if self.rtol is None else self.rtol
        )
