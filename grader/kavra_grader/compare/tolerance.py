"""When two numbers count as equal."""

import cmath
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..question import Amount, Spec

# So that a difference of exactly atol, which binary floats cannot hold, is accepted.
SLACK = 4 * sys.float_info.epsilon

Scalar = bool | int | float | complex


class Tolerance(Spec):
    atol: Amount = 1e-6
    rtol: Amount = 1e-5

    def accepts(self, expected: Scalar, got: Scalar) -> bool:
        if isinstance(expected, bool) != isinstance(got, bool):
            return False
        if isinstance(expected, int) or got == expected:
            return got == expected
        try:
            if not cmath.isfinite(expected) or not cmath.isfinite(got):
                return cmath.isnan(expected) and cmath.isnan(got)
            return abs(got - expected) <= self.atol + (self.rtol + SLACK) * abs(expected)
        except OverflowError:
            return False

    def near(self, expected: NDArray[Any], got: NDArray[Any]) -> NDArray[np.bool_]:
        with np.errstate(all="ignore"):
            close = np.abs(got - expected) <= self.atol + (self.rtol + SLACK) * np.abs(expected)
        both_nan = np.isnan(expected) & np.isnan(got)
        return np.asarray((close & np.isfinite(expected)) | (got == expected) | both_nan)
