"""Encodes plain data as JSON. Decoding builds only built-in values and numeric arrays."""

import math
import re
from binascii import a2b_base64, b2a_base64
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any

import numpy as np

from .conversions import from_plain, to_plain
from .library_values import MAX_CELLS, RECORDS, LibraryArray, Record, TooLarge

MAX_DEPTH = 32
# Keys can be chosen to collide, which makes building a dict or a set quadratic.
MAX_KEYS = 5000
DTYPE = re.compile(r"[<|](b1|[iu][1248]|f[248]|c8|c16)")


@dataclass(frozen=True, eq=False)
class Opaque:
    """A placeholder for a value that is not plain data. It is equal only to itself."""

    type: str


def _cells(shape: tuple[int, ...]) -> int:
    # An empty array may still have a huge side, which costs as much to list.
    return math.prod(max(side, 1) for side in shape)


def _encode_array(array: np.ndarray[Any, Any], depth: int) -> object:
    if _cells(array.shape) > MAX_CELLS or array.ndim > MAX_DEPTH:
        return {"opaque": f"array of shape {array.shape}"}
    if array.dtype.kind in "Mm":
        # Finer units would be listed as whole numbers.
        array = array.astype(f"{array.dtype.kind}8[us]")
    if array.dtype.kind not in "biufc":
        return encode(array.tolist(), depth + 1)
    if not DTYPE.fullmatch(array.dtype.str):
        array = array.astype({"f": "<f8", "c": "<c16"}.get(array.dtype.kind, "<i8"))
    data = b2a_base64(array.tobytes(), newline=False).decode()
    return {"array": [array.dtype.str, array.shape, data]}


def _encode_other(value: object, depth: int) -> object:
    """Encodes a library's value, or a date."""
    try:
        plain = to_plain(value)
    except TooLarge as error:
        return {"opaque": str(error)}
    if plain is not value:
        return encode(plain, depth)
    match value:
        case Record():
            return {"record": [type(value).__name__, encode(value.contents(), depth)]}
        case date():
            return {"datetime" if isinstance(value, datetime) else "date": value.isoformat()}
        case timedelta():
            return {"timedelta": [value.days, value.seconds, value.microseconds]}
    return {"opaque": type(value).__name__}


def encode(value: object, depth: int = 0) -> object:
    if depth > MAX_DEPTH:
        return {"opaque": "deeply nested value"}
    match value:
        case LibraryArray(origin=[_, *_] as origin):
            return {**_encode_array(np.asarray(value), depth), "origin": origin}  # type: ignore[dict-item]
        case np.ndarray():
            return _encode_array(np.asarray(value), depth)
        case np.datetime64() | np.timedelta64():
            return _encode_array(np.asarray(value), depth)
        case np.number() | np.bool_():
            return {"scalar": _encode_array(np.asarray(value), depth)}
        case None | bool() | float() | str():
            return value
        case int():
            return value if abs(value) < 2**63 else {"int": hex(value)}
        case complex():
            return {"complex": [value.real, value.imag]}
        case bytes():
            return {"bytes": value.hex()}
        case list() | range() if len(value) <= MAX_CELLS:
            return [encode(item, depth + 1) for item in value]
        case tuple():
            return {"tuple": [encode(item, depth + 1) for item in value]}
        case set() | frozenset() if len(value) <= MAX_KEYS:
            return {"set": [encode(item, depth + 1) for item in value]}
        # One kind of sparse matrix is a dict too.
        case Mapping() if len(value) <= MAX_KEYS and not hasattr(type(value), "toarray"):
            return {"dict": [[encode(k, depth + 1), encode(value[k], depth + 1)] for k in value]}
        case Opaque():
            return {"opaque": value.type}
    return _encode_other(value, depth)


def decode(data: Any, depth: int = 0) -> Any:
    """Reverses `encode`. Raises ValueError or TypeError on data that it cannot have made."""
    if depth > MAX_DEPTH + 2:
        raise ValueError("nested too deeply")
    match data:
        case None | bool() | int() | float() | str():
            return data
        case list():
            return [decode(item, depth + 1) for item in data]
        case {"origin": [*origin], "array": array}:
            tagged = decode({"array": array}, depth).view(LibraryArray)
            tagged.origin = tuple(str(word)[:20] for word in origin[:3])
            return tagged
        case {"array": [str(dtype), [*shape], str(cells)]} if DTYPE.fullmatch(dtype):
            if len(shape) > MAX_DEPTH or min(shape, default=0) < 0 or _cells((*shape,)) > MAX_CELLS:
                raise ValueError("impossible shape")
            array = np.frombuffer(a2b_base64(cells), dtype).reshape(shape)
            return (array.view(np.uint8).astype(bool)) if dtype.endswith("b1") else array.copy()
        case {"scalar": {"array": [_, [], _]} as array}:
            return decode(array, depth)[()]
        case {"int": str(digits)}:
            return int(digits, 16)
        case {"complex": [float(real), float(imaginary)]}:
            return complex(real, imaginary)
        case {"bytes": str(digits)}:
            return bytes.fromhex(digits)
        case {"tuple": list(items)}:
            return tuple(decode(items, depth))
        case {"set": list(items)} if len(items) <= MAX_KEYS:
            return set(map(_hashable, decode(items, depth)))
        case {"dict": list(pairs)} if len(pairs) <= MAX_KEYS:
            return {_hashable(decode(k, depth + 1)): decode(v, depth + 1) for k, v in pairs}
        case {"opaque": str(name)}:
            return Opaque(name[:100])
        case {"record": [str(name), list(contents)]} if name in RECORDS:
            return RECORDS[name](*decode(contents, depth))
        case {"datetime": str(text)}:
            return datetime.fromisoformat(text)
        case {"date": str(text)}:
            return date.fromisoformat(text)
        case {"timedelta": [int(days), int(seconds), int(microseconds)]} if abs(days) < 10**8:
            return timedelta(days, seconds % 86_400, microseconds % 10**6)
    raise ValueError("not plain data")


def _rebuilt(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _rebuilt(entry) for key, entry in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(map(_rebuilt, value))
    return from_plain(value) if isinstance(value, Record | LibraryArray) else value


def decode_input(data: Any) -> Any:
    """Decodes a program's input, with frames, tensors and sparse matrices as their own types."""
    return _rebuilt(decode(data))


def _hashable(key: Any) -> Any:
    if isinstance(key, set):
        return frozenset(key)
    return tuple(map(_hashable, key)) if isinstance(key, tuple | list) else key
