"""Finds the first place where two normalised values differ."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from .grid import Grid
from .tolerance import Scalar, Tolerance


@dataclass(frozen=True)
class Difference:
    """`path` is the indices and keys that lead to the two parts that differ."""

    expected: Any
    got: Any
    path: tuple[Any, ...] = ()


def _length(value: Any) -> int | None:
    if isinstance(value, Grid):
        return value.shape[0]
    return len(value) if isinstance(value, list | tuple) else None


def _items(value: Any) -> Any:
    return value.rows() if isinstance(value, Grid) else value


def parts(expected: Any, got: Any) -> Iterable[tuple[Any, Any, Any]] | None:
    """(index or key, expected part, got part), where both are containers with the same layout."""
    if isinstance(expected, Grid) and isinstance(got, Grid):
        return None
    if isinstance(expected, dict) and isinstance(got, dict) and expected.keys() == got.keys():
        return [(key, expected[key], got[key]) for key in expected]
    if (length := _length(expected)) is not None and length == _length(got):
        return zip(range(length), _items(expected), _items(got), strict=True)
    return None


def _equal(expected: Any, got: Any, tolerance: Tolerance) -> bool:
    if isinstance(expected, Grid):
        return isinstance(got, Grid) and expected.matches(got, tolerance)
    if isinstance(expected, Scalar):
        return isinstance(got, Scalar) and tolerance.accepts(expected, got)
    # Only what is known to be plain data can be equal: an Opaque never is.
    plain = expected is None or isinstance(expected, str | bytes | set)
    return plain and type(got) is type(expected) and expected == got


def first_difference(expected: Any, got: Any, tolerance: Tolerance) -> Difference | None:
    inner = parts(expected, got)
    if inner is None:
        return None if _equal(expected, got, tolerance) else Difference(expected, got)
    for key, expected_part, got_part in inner:
        if found := first_difference(expected_part, got_part, tolerance):
            return Difference(found.expected, found.got, (key, *found.path))
    return None
