"""When two numbers count as equal."""

import math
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
            if isinstance(expected, complex) or isinstance(got, complex):
                return bool(self.near(np.array(complex(expected)), np.array(complex(got))))
            if not math.isfinite(expected) or not math.isfinite(got):
                return math.isnan(expected) and math.isnan(got)
        except OverflowError:
            return False
        return abs(got - expected) <= self.atol * (1 + SLACK) + (self.rtol + SLACK) * abs(expected)

    def near(self, expected: NDArray[Any], got: NDArray[Any]) -> NDArray[np.bool_]:
        finite = np.isfinite(expected) & np.isfinite(got)
        with np.errstate(all="ignore"):
            # Halved, since the size of a finite complex number can overflow.
            allowed = self.atol * (1 + SLACK) / 2 + (self.rtol + SLACK) * np.abs(expected / 2)
            close = np.abs(got / 2 - expected / 2) <= allowed
        if np.iscomplexobj(expected) or np.iscomplexobj(got):
            special = self.near(expected.real, got.real) & self.near(expected.imag, got.imag)
        else:
            special = (got == expected) | (np.isnan(expected) & np.isnan(got))
        return np.where(finite, close, special)
