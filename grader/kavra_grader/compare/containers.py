"""The `types: strict` key: tells lists, tuples and arrays apart."""

from typing import Any

import numpy as np

from kavra_sandbox import Table

from .difference import Difference
from .grid import Grid


def _original(value: Any) -> Any:
    return value.source if isinstance(value, Grid) else value


def _container(value: Any) -> type | None:
    if isinstance(value, Table):
        return Table
    if isinstance(value, np.ndarray):
        return np.ndarray if value.ndim else None
    return type(value) if isinstance(value, list | tuple) else None


def container_difference(expected: Any, got: Any, *, any_order: bool = False) -> Difference | None:
    """Finds the first container of another type than expected, and returns both types."""
    expected, got = _original(expected), _original(got)
    wanted, given = _container(expected), _container(got)
    if wanted and given and wanted is not given:
        return Difference(wanted, given)
    if isinstance(expected, dict) and isinstance(got, dict):
        pairs = [(key, expected[key], got[key]) for key in expected if key in got]
    elif wanted in (list, tuple) and given:
        pairs = list(zip(range(len(got)), expected, got, strict=False))
        if any_order:
            # An entry is held against an expected one of its own type, where there is any.
            by_type = {_container(_original(entry)): entry for entry in expected}
            pairs = [(at, by_type.get(_container(_original(b)), a), b) for at, a, b in pairs]
    else:
        return None
    for key, expected_part, got_part in pairs:
        inner_order = any_order and isinstance(expected, dict)
        if found := container_difference(expected_part, got_part, any_order=inner_order):
            return Difference(found.expected, found.got, (key, *found.path))
    return None
