"""One form for arrays and nested lists of numbers, so that either can stand for the other."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .tolerance import Scalar, Tolerance

REAL, WHOLE, BOOLEAN = 0, 1, 2
# A float holds no larger whole number exactly. Such numbers stay in lists, and out of grids.
LARGEST_WHOLE = 2**53
KINDS: dict[type, int] = {float: REAL, complex: REAL, int: WHOLE, bool: BOOLEAN}
NUMPY, SEQUENCES, HASHED = (np.ndarray, np.generic), (list, tuple), (tuple, set, frozenset)


@dataclass(frozen=True, eq=False)
class Grid:
    """`kinds` says of each cell whether it was written as a real, a whole number or a boolean."""

    values: NDArray[Any]
    kinds: NDArray[np.int8]
    from_tuple: bool = False

    @property
    def shape(self) -> tuple[int, ...]:
        return self.values.shape

    def cell(self, index: tuple[int, ...]) -> Scalar:
        value, kind = self.values[index].item(), self.kinds[index]
        return value if kind == REAL else bool(value) if kind == BOOLEAN else int(value.real)

    def rows(self) -> Iterator[Any]:
        if len(self.shape) == 1:
            return (self.cell((index,)) for index in range(len(self.values)))
        return map(Grid, self.values, self.kinds)

    def swapped(self, *, all_axes: bool) -> "Grid":
        if all_axes:
            return Grid(self.values.T, self.kinds.T)
        return Grid(self.values.swapaxes(-1, -2), self.kinds.swapaxes(-1, -2))

    def differs(self, got: "Grid", tolerance: Tolerance) -> NDArray[np.bool_]:
        """Cell by cell, with this grid as the expected one. The shapes must be equal."""
        near = tolerance.near(self.values, got.values)
        equal = np.where(self.kinds == REAL, near, self.values == got.values)
        return np.asarray(~equal | ((self.kinds == BOOLEAN) != (got.kinds == BOOLEAN)))

    def matches(self, got: "Grid", tolerance: Tolerance) -> bool:
        return self.shape == got.shape and not self.differs(got, tolerance).any()


def _from_array(array: NDArray[Any]) -> Any:
    whole = array.dtype.kind in "iu"
    if whole and array.size and max(int(array.max()), -int(array.min())) > LARGEST_WHOLE:
        return normalise(array.tolist())
    kind = WHOLE if whole else BOOLEAN if array.dtype.kind == "b" else REAL
    with np.errstate(all="ignore"):
        values = array.astype(complex if array.dtype.kind == "c" else float)
    return Grid(values, np.full(array.shape, kind, np.int8))


def _rectangle(sequence: list[Any] | tuple[Any, ...]) -> Grid | None:
    """Level by level, since an array for each short row would cost more than its numbers."""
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
    return Grid(values, kinds, from_tuple=isinstance(sequence, tuple) and len(shape) == 1)


def _without_numpy(value: Any) -> Any:
    """For single numbers, keys and members of sets. numpy's would broadcast when compared."""
    if isinstance(value, NUMPY):
        return value if value.ndim else value.item()
    return type(value)(map(_without_numpy, value)) if isinstance(value, HASHED) else value


def normalise(value: Any) -> Any:
    """Gives plain data in which every rectangle of numbers is a Grid."""
    if isinstance(value, SEQUENCES):
        return _rectangle(value) or type(value)(map(normalise, value))
    if isinstance(value, np.ndarray) and value.ndim:
        return _from_array(value)
    if isinstance(value, dict):
        return {_without_numpy(key): normalise(entry) for key, entry in value.items()}
    return _without_numpy(value)
