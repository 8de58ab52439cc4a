"""Finds the first place where two normalised values differ."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from kavra_sandbox import Drawing, Table

from .drawings import drawing_remarks
from .grid import Grid, PrintedSet, entries, length, stacked
from .pairing import pair_entries
from .tables import in_form_of, tables_match
from .tolerance import Scalar, Tolerance


@dataclass(frozen=True)
class Difference:
    """Two parts that differ. `path` has the indices and keys that lead to them."""

    expected: Any
    got: Any
    path: tuple[Any, ...] = ()


def parts(expected: Any, got: Any) -> Iterable[tuple[Any, Any, Any]] | None:
    """Opens two containers of the same layout, as (index or key, expected part, got part)."""
    if isinstance(expected, Grid) and isinstance(got, Grid):
        return None
    if isinstance(expected, dict) and isinstance(got, dict) and expected.keys() == got.keys():
        return [(key, expected[key], got[key]) for key in expected]
    if (count := length(expected)) is not None and count == length(got):
        return zip(range(count), entries(expected), entries(got), strict=True)
    return None


def _equal(expected: Any, got: Any, tolerance: Tolerance) -> bool:
    if isinstance(expected, Grid):
        return isinstance(got, Grid) and expected.matches(got, tolerance)
    if isinstance(expected, Scalar):
        return isinstance(got, Scalar) and tolerance.accepts(expected, got)
    if isinstance(expected, Table):
        return isinstance(got, Table) and tables_match(expected, got, tolerance)
    if isinstance(expected, Drawing):
        return isinstance(got, Drawing) and not drawing_remarks(expected, got, tolerance)
    # Only what is known to be plain data can be equal: an Opaque never is.
    plain = expected is None or isinstance(expected, str | bytes | set | datetime | timedelta)
    return plain and type(got) is type(expected) and expected == got


def in_order_of(expected: list[Any], got: list[Any], tolerance: Tolerance) -> list[Any]:
    """Returns the expected entries in the order that fits `got` best. The lengths must be equal."""
    return pair_entries(expected, got, lambda a, b: first_difference(a, b, tolerance) is None)


def first_difference(expected: Any, got: Any, tolerance: Tolerance) -> Difference | None:
    got = in_form_of(expected, got)
    if isinstance(expected, Grid):
        # The tolerance follows the whole array, also where the answer is a list of its rows.
        if length(got) == length(expected) and isinstance(whole := stacked(got), Grid):
            got = whole
    elif isinstance(expected, PrintedSet) and length(got) == len(expected):
        expected = in_order_of(expected, entries(got), tolerance)
    inner = parts(expected, got)
    if inner is None:
        return None if _equal(expected, got, tolerance) else Difference(expected, got)
    for key, expected_part, got_part in inner:
        if found := first_difference(expected_part, got_part, tolerance):
            return Difference(found.expected, found.got, (key, *found.path))
    return None
