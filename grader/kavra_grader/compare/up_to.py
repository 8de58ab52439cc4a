"""The `up_to` key: rewrites an expected value to the equivalent one that is nearest to an answer.

The ordinary comparison then gives the verdict, and its feedback points into the answer as it is.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count
from typing import Any, Literal

import numpy as np

from kavra_sandbox import Column, Table

from .difference import in_order_of, parts
from .grid import BOOLEAN, Grid, entries, length, normalise, stacked
from .pairing import pair_rows
from .prints import Output
from .selection import Selection
from .tables import by_name, cells_of, in_form_of, in_row_order_of, numbers_of
from .tolerance import Scalar, Tolerance

UpTo = Literal["order", "sign", "labels"]


def _each_column(expected: Table, got: Table, rewrite: Callable[[Any, Any], Any]) -> Table:
    def vector(column: Column) -> Any:
        return numbers_of(column) or cells_of(column)

    given, columns = by_name(got), []
    for name, column in by_name(expected).items():
        wanted = vector(column)
        new = rewrite(wanted, vector(given[name])) if name in given else wanted
        columns.append(column if new is wanted else replace(column, cells=entries(new)))
    return replace(expected, columns=columns)


def _each_part(expected: Any, got: Any, rewrite: Callable[[Any, Any], Any]) -> Any:
    if isinstance(expected, Table) and isinstance(got, Table):
        return _each_column(expected, got, rewrite)
    if isinstance(expected, Grid) or (inner := parts(expected, got)) is None:
        return expected
    rewritten = {key: rewrite(wanted, given) for key, wanted, given in inner}
    return rewritten if isinstance(expected, dict) else type(expected)(rewritten.values())


def _reordered(expected: Any, got: Any, tolerance: Tolerance) -> Any:
    got = in_form_of(expected, got)
    if isinstance(expected, Table) and isinstance(got, Table):
        return in_row_order_of(expected, got, tolerance)
    if isinstance(expected, dict):
        return _each_part(expected, got, lambda a, b: _reordered(a, b, tolerance))
    if length(expected) is None or length(expected) != length(got):
        return expected
    if isinstance(expected, Grid) and isinstance(whole := stacked(got), Grid):
        return pair_rows(expected, whole, tolerance) if expected.shape == whole.shape else expected
    return in_order_of(entries(expected), entries(got), tolerance)


def _is_frame(value: Any) -> bool:
    return isinstance(value, Table) and not value.is_series


def _has_matrix(value: Any) -> bool:
    if isinstance(value, list | tuple | dict):
        return any(map(_has_matrix, value.values() if isinstance(value, dict) else value))
    return _is_frame(value) or (isinstance(value, Grid) and len(value.shape) > 1)


def _negated(expected: Any, got: Any, *, vectors: bool) -> Any:
    got, vectors = in_form_of(expected, got), vectors or _is_frame(expected)
    if not isinstance(expected, Grid):
        return _each_part(expected, got, lambda *pair: _negated(*pair, vectors=vectors))
    got, is_vector = stacked(got), len(expected.shape) == 1
    if not isinstance(got, Grid) or got.shape != expected.shape or (is_vector and not vectors):
        return expected
    with np.errstate(all="ignore"):
        as_it_is, negated = (
            np.nan_to_num(np.abs(np.where(values == got.values, 0, values - got.values))).sum(
                axis=0 if is_vector else -2, keepdims=True
            )
            for values in (expected.values, -expected.values)
        )
    flip = (negated < as_it_is) & (expected.kinds != BOOLEAN)
    return replace(expected, values=np.where(flip, 0 - expected.values, expected.values))


def _labels_in(value: Any) -> list[Any] | None:
    """The labels as a flat list, if the value holds only whole numbers, booleans or strings."""
    if isinstance(value, Grid):
        cells = value.values.ravel()
        if np.iscomplexobj(cells) or not (np.isfinite(cells) & (cells == np.rint(cells))).all():
            return None
        is_boolean = (value.kinds == BOOLEAN).all()
        return list(map(bool if is_boolean else int, cells.tolist()))
    if isinstance(value, list | tuple) and all(isinstance(x, str | int | None) for x in value):
        return list(value)
    return None


def _renamed(expected: Any, got: Any) -> Any:
    got = in_form_of(expected, got)
    if isinstance(expected, dict) and isinstance(got, dict) and expected.keys() == got.keys():
        # A dict from each thing to its label.
        labels = _labels_in(list(expected.values()))
        if labels:
            renamed = _renamed(labels, [got[key] for key in expected])
            return dict(zip(expected, entries(renamed), strict=True))
    got = stacked(got) if isinstance(expected, Grid) else got
    wanted, given = _labels_in(expected), _labels_in(got)
    if wanted is None:
        return _each_part(expected, got, _renamed)
    shapes = [
        value.shape if isinstance(value, Grid) else (length(value) or 0,)
        for value in (expected, got)
    ]
    if given is None or shapes[0] != shapes[1]:
        return expected
    pairs = Counter(zip(wanted, given, strict=True))
    if len(pairs) == len(set(wanted)) == len(set(given)):
        return got
    names: dict[Any, Any] = {}
    taken = set()
    for (old, new), _ in pairs.most_common():
        if old not in names and new not in taken:
            names[old] = new
            taken.add(new)
    used = set(given)
    unused: Iterator[int] = (number for number in count() if number not in used)
    names |= {old: next(unused) for old in dict.fromkeys(wanted) if old not in names}
    return normalise(np.array([names[old] for old in wanted], object).reshape(shapes[0]).tolist())


def nearest_equivalent(expected: Any, got: Any, up_to: UpTo, tolerance: Tolerance) -> Any:
    """Takes and returns normalised values."""
    if up_to == "order":
        return _reordered(expected, got, tolerance)
    if up_to == "sign":
        # Beside a matrix of eigenvectors, a vector holds their eigenvalues, whose signs count.
        return _negated(expected, got, vectors=not _has_matrix(expected))
    return _renamed(expected, got)


def nearest_items(
    expected: list[Any], got: list[Any], up_to: UpTo, tolerance: Tolerance
) -> list[Any]:
    """Does the same for the items of two outputs, which must be equally many."""
    if len(expected) > 1 and all(isinstance(item, Scalar | str) for item in expected):
        # Printed one after another, they stand for one vector.
        wanted, given = normalise(list(expected)), normalise(list(got))
        return entries(nearest_equivalent(wanted, given, up_to, tolerance))
    if up_to == "order":
        return [_reordered(*pair, tolerance) for pair in zip(expected, got, strict=True)]
    return list(nearest_equivalent(list(expected), list(got), up_to, tolerance))


def reordered_prints(expected: Output, graded: Selection, tolerance: Tolerance) -> list[Any]:
    """Returns the expected items, with whole prints put in the answer's order."""
    wanted, given = [each.items for each in expected.prints], graded.items
    if len(widths := set(map(len, wanted))) == 1:
        width = widths.pop()
        lines = [given[at : at + width] for at in range(0, len(given), width)]
    else:
        lines = [each.items if expected.has_text else each.readings[0] for each in graded.prints]
    if len(lines) != len(wanted):
        return expected
    return [item for line in in_order_of(wanted, lines, tolerance) for item in line]
