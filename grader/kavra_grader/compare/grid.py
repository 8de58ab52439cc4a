"""Gives arrays and nested lists of numbers one form, so that either can stand for the other."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, datetime
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kavra_sandbox import LibraryArray

from .tolerance import BFLOAT16, BFloat16, Bounds, Float16, Float32, Scalar, Tolerance

REAL, WHOLE, BOOLEAN = 0, 1, 2
# A float holds no larger whole number exactly. Such numbers stay in lists, and out of grids.
LARGEST_WHOLE = 2**53
KINDS: dict[type, int] = {int: WHOLE, bool: BOOLEAN}
KINDS |= dict.fromkeys((float, Float32, Float16, BFloat16, complex), REAL)
NUMPY, SEQUENCES, HASHED = (np.ndarray, np.generic), (list, tuple), (tuple, set, frozenset)
# Both by numpy's letter for a dtype.
BITS = {"f": 32, "F": 32, "e": 16}
NARROW_FLOATS = {"f": Float32, "e": Float16}


class PrintedSet(list[Any]):
    """The members of a set in printed output. Their order means nothing."""


@dataclass(frozen=True, eq=False)
class Grid:
    """A rectangular block of numbers, from an array or from nested lists and tuples."""

    values: NDArray[Any]
    kinds: NDArray[np.int8]
    """Says of each cell whether it was a real number, a whole number or a boolean."""
    from_tuple: bool = False
    bits: int = 64
    """The precision of the floats that it was made from."""
    source: Any = field(default=None, repr=False)
    """The array, list or tuple that it was made from."""
    _last_bounds: list[tuple[Tolerance, Bounds]] = field(
        default_factory=list, init=False, repr=False
    )

    @property
    def shape(self) -> tuple[int, ...]:
        return self.values.shape

    def cell(self, index: tuple[int, ...]) -> Scalar:
        value, kind = self.values[index].item(), self.kinds[index]
        return value if kind == REAL else bool(value) if kind == BOOLEAN else int(value.real)

    def rows(self) -> Iterator[Any]:
        if len(self.shape) == 1:
            return (self.cell((index,)) for index in range(len(self.values)))
        return (Grid(*row, bits=self.bits) for row in zip(self.values, self.kinds, strict=True))

    def swapped(self, *, all_axes: bool) -> "Grid":
        if all_axes:
            return Grid(self.values.T, self.kinds.T)
        return Grid(self.values.swapaxes(-1, -2), self.kinds.swapaxes(-1, -2))

    def bounds(self, tolerance: Tolerance) -> Bounds:
        # An expected value is compared with many answers, always under one tolerance.
        for known, bounds in self._last_bounds:
            if known is tolerance:
                return bounds
        bounds = tolerance.bounds(self.values, self.bits)
        self._last_bounds[:] = [(tolerance, bounds)]
        return bounds

    def differs(self, got: "Grid", tolerance: Tolerance) -> NDArray[np.bool_]:
        """Marks the cells of `got` that differ from this grid's. The shapes must be equal."""
        equal = self.values == got.values
        if not equal.all():
            near = self.bounds(tolerance).near(self.values, got.values)
            if self.from_tuple and near.all():
                # A tuple holds separate results, so a large one must not excuse a tiny one.
                for (at,) in np.argwhere(~equal & (np.abs(self.values) < 1))[:100]:
                    one = slice(at, at + 1)
                    bounds = tolerance.bounds(self.values[one], self.bits)
                    near[one] = bounds.near(self.values[one], got.values[one])
            equal = np.where(self.kinds == REAL, near, equal)
        return np.asarray(~equal | ((self.kinds == BOOLEAN) != (got.kinds == BOOLEAN)))

    def matches(self, got: "Grid", tolerance: Tolerance) -> bool:
        return self.shape == got.shape and not self.differs(got, tolerance).any()


def _is_bfloat16(array: object) -> bool:
    return isinstance(array, LibraryArray) and "bfloat16" in array.origin


def _from_array(array: NDArray[Any]) -> Any:
    bits = BFLOAT16 if _is_bfloat16(array) else BITS.get(array.dtype.char, 64)
    array = np.asarray(array)
    whole = array.dtype.kind in "iu"
    if whole and array.size and max(int(array.max()), -int(array.min())) > LARGEST_WHOLE:
        return normalise(array.tolist())
    kind = WHOLE if whole else BOOLEAN if array.dtype.kind == "b" else REAL
    with np.errstate(all="ignore"):
        values = array.astype(complex if array.dtype.kind == "c" else float)
    return Grid(values, np.full(array.shape, kind, np.int8), bits=bits, source=array)


def _rectangle(sequence: list[Any] | tuple[Any, ...]) -> Grid | None:
    # It goes level by level, since an array for each short row would cost more than its numbers.
    shape, cells = [len(sequence)], sequence
    # Arrays are not opened: a tuple of them is several results, not one with an extra axis.
    while (types := set(map(type, cells))) and types <= {list, tuple}:
        if len(lengths := set(map(len, cells))) > 1:
            return None
        shape.append(lengths.pop())
        cells = list(chain.from_iterable(cells))
    if any(issubclass(kind, NUMPY) for kind in types):
        cells = list(map(_without_numpy, cells))
        types = set(map(type, cells))
    if not types <= KINDS.keys():
        return None
    if int in types and any(type(cell) is int and abs(cell) > LARGEST_WHOLE for cell in cells):
        return None
    values = np.array(cells, complex if complex in types else float).reshape(shape)
    kinds = np.array([KINDS[type(cell)] for cell in cells], np.int8).reshape(shape)
    bits = min((getattr(kind, "bits", 64) for kind in types), default=64)
    return Grid(values, kinds, isinstance(sequence, tuple) and len(shape) == 1, bits, sequence)


def _without_numpy(value: Any) -> Any:
    """Converts single numbers, keys and members of sets. numpy's would broadcast when compared."""
    if isinstance(value, NUMPY):
        if value.ndim:
            return value
        narrow = BFloat16 if _is_bfloat16(value) else NARROW_FLOATS.get(value.dtype.char)
        return narrow(value.item()) if narrow else value.item()
    if type(value) is date:
        return datetime(value.year, value.month, value.day)
    return type(value)(map(_without_numpy, value)) if isinstance(value, HASHED) else value


def normalise(value: Any) -> Any:
    """Returns plain data in which every rectangle of numbers is a Grid."""
    if isinstance(value, SEQUENCES):
        grid = None if isinstance(value, PrintedSet) else _rectangle(value)
        return grid or type(value)(map(normalise, value))
    if isinstance(value, np.ndarray) and value.ndim:
        return _from_array(value)
    if isinstance(value, dict):
        return {_without_numpy(key): normalise(entry) for key, entry in value.items()}
    return _without_numpy(value)


def stacked(value: Any) -> Any:
    """Joins a list of equally shaped Grids into one. Any other value is returned as it is."""
    if not isinstance(value, SEQUENCES) or not value:
        return value
    rows: list[Grid] = []
    for row in map(stacked, value):
        if not isinstance(row, Grid) or (rows and row.shape != rows[0].shape):
            return value
        rows.append(row)
    values, kinds = np.array([row.values for row in rows]), np.array([row.kinds for row in rows])
    return Grid(values, kinds, bits=min(row.bits for row in rows))


def length(value: Any) -> int | None:
    """The length of an array, list or tuple, and None for any other value."""
    if isinstance(value, Grid):
        return value.shape[0]
    return len(value) if isinstance(value, SEQUENCES) else None


def entries(value: Any) -> list[Any]:
    """The entries of an array, list or tuple along its first axis."""
    return list(value.rows() if isinstance(value, Grid) else value)
