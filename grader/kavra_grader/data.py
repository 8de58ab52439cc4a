"""Plain data for a program, such as the value that it finds for a JSON file under `data`."""

import json
from contextlib import suppress
from functools import lru_cache
from typing import Any

import numpy as np

from kavra_sandbox import LibraryArray, Opaque, Record


def find_opaque(value: Any) -> Opaque | None:
    if isinstance(value, Record):
        value = value.contents()
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list | tuple | set):
        return next(filter(None, map(find_opaque, value)), None)
    return value if isinstance(value, Opaque) else None


def as_arrays(value: Any) -> Any:
    """Makes each tensor and sparse matrix a plain array, which the sandbox leaves as it is."""
    if isinstance(value, dict):
        return {key: as_arrays(entry) for key, entry in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(map(as_arrays, value))
    return np.asarray(value) if isinstance(value, LibraryArray) else value


def with_arrays(value: Any) -> Any:
    """Rectangular lists of numbers become arrays."""
    if isinstance(value, dict):
        return {key: with_arrays(entry) for key, entry in value.items()}
    if not isinstance(value, list):
        return value
    entries = [with_arrays(entry) for entry in value]
    if entries and all(type(entry) in (int, float, np.ndarray) for entry in entries):
        with suppress(ValueError):
            if (array := np.array(entries)).dtype.kind in "if":
                return array
    return entries


@lru_cache(maxsize=16)
def value_of(text: str) -> Any:
    """Shared between callers, so it is only for sending to a sandbox."""
    return with_arrays(json.loads(text))
