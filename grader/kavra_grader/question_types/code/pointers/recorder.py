"""Notes what a program's expressions give. This file's text is sent to the sandbox, and only runs
there.
"""

import zlib
from typing import Any

import numpy as np

MAX_NOTES_EACH, MAX_ITEMS, MAX_DEPTH = 6, 300, 3
KINDS = (
    (bool | np.bool_, "bool"),
    (int | np.integer, "int"),
    (float | np.floating, "float"),
    (np.ndarray, "array"),
    (str, "str"),
    (list, "list"),
    (tuple, "tuple"),
    (dict, "dict"),
    (set, "set"),
    (type(None), "none"),
)

_notes: dict[int, list[tuple[str, tuple[int, ...], int]]] = {}


def _numbers(value: Any) -> Any:
    if isinstance(value, list | tuple) and len(value) <= MAX_ITEMS:
        try:
            value = np.array(value)
        except Exception:
            return None
    if isinstance(value, int | float | np.generic | np.ndarray):
        array = np.asarray(value)
        return array if array.dtype.kind in "biuf" else None
    return None


def _text(value: Any, depth: int = 0) -> str:
    """Is equal for values that differ only by rounding errors, or as a list from an array."""
    if (array := _numbers(value)) is not None:
        cells = array.ravel()[:MAX_ITEMS].astype(float)
        finite = np.isfinite(cells)
        total = np.where(finite, cells, 0.123) @ np.sqrt(np.arange(2, len(cells) + 2))
        return f"{array.shape} {total + 0.0:.8e}"
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple) and depth < MAX_DEPTH:
        return repr([_text(item, depth + 1) for item in value[: MAX_ITEMS // 10]])
    return value[:MAX_ITEMS] if isinstance(value, str) else type(value).__name__


def _kavra_note(number: int, value: Any) -> Any:
    seen = _notes.setdefault(number, [])
    if len(seen) < MAX_NOTES_EACH:
        kind = next((name for types, name in KINDS if isinstance(value, types)), "other")
        if kind == "array" and value.dtype == bool:
            kind = "mask"
        elif kind == "other" and callable(value):
            kind = "function"
        shape = value.shape if isinstance(value, np.ndarray) else ()
        with np.errstate(all="ignore"):
            seen.append((kind, shape, zlib.crc32(_text(value).encode(errors="replace"))))
    return value


def _kavra_notes() -> list[Any]:
    notes = list(_notes.items())
    _notes.clear()
    return notes
