"""Writes a shown test as code that a learner can paste under their program and run."""

import math
from typing import Any

import numpy as np

from .run_plan import PlannedCall
from .spec import Test

MAX_CELLS, MAX_CHARACTERS = 400, 6000


class _NotWritable(Exception):
    """The value is too large, or is more than Python's and numpy's own data."""


def _code(value: Any) -> str:
    if type(value) is np.ndarray and value.size <= MAX_CELLS:
        is_usual = value.size and value.dtype in (np.dtype(float), np.dtype(int), np.dtype(bool))
        dtype = "" if is_usual else f', dtype="{value.dtype}"'
        shape = "" if value.size else f".reshape{value.shape}"
        return f"np.array({_code(value.tolist())}{dtype}){shape}"
    if isinstance(value, np.generic):
        return _code(value.item())
    if isinstance(value, float) and not math.isfinite(value):
        return f"{'-' * (value < 0)}np.{abs(value)}"
    if isinstance(value, bool | int | float | complex | str | bytes | None):
        return repr(value)
    if isinstance(value, list | tuple | set | dict) and len(value) <= MAX_CELLS:
        if isinstance(value, dict):
            return "{" + ", ".join(f"{_code(k)}: {_code(v)}" for k, v in value.items()) + "}"
        items = ", ".join(
            sorted(map(_code, value)) if isinstance(value, set) else map(_code, value)
        )
        if isinstance(value, tuple):
            return f"({items}{',' * (len(value) == 1)})"
        return f"[{items}]" if isinstance(value, list) else f"set([{items}])"
    raise _NotWritable


def runnable_test(test: Test, planned: PlannedCall) -> str:
    """Returns "" where the inputs cannot be written out exactly."""
    try:
        lines = [f"{name} = {_code(value)}" for name, value in planned.names.items()]
    except _NotWritable:
        return ""
    text = "\n".join(filter(None, [*lines, test.run.strip(), test.call.strip()]))
    text = f"import numpy as np\n{text}" if "np." in text else text
    return text if len(text) <= MAX_CHARACTERS else ""
