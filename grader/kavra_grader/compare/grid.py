"""One form for arrays and nested lists of numbers, so that either can stand for the other."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .tolerance import Scalar, Tolerance

REAL, WHOLE, BOOLEAN = 0, 1, 2
# A float holds no larger whole number exactly. Such numbers stay in lists, and out of grids.
LARGEST_WHOLE = 2**53


@dataclass(frozen=True, eq=False)
class Grid:
    """`kinds` says of each cell whether it was written as a real, a whole number or a boolean."""

    values: NDArray[Any]
    kinds: NDArray[np.int8]
    from_array: bool = False
    from_tuple: bool = False

    @property
    def shape(self) -> tuple[int, ...]:
        return self.values.shape

    def cell(self, index: tuple[int, ...]) -> Scalar:
        value, kind = self.values[index].item(), self.kinds[index]
        return value if kind == REAL else bool(value) if kind == BOOLEAN else int(value.real)

    def rows(self) -> list[Any]:
        if len(self.shape) == 1:
            return [self.cell((index,)) for index in range(len(self.values))]
        return list(map(Grid, self.values, self.kinds))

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


def _kind(value: object) -> int | None:
    if isinstance(value, bool):
        return BOOLEAN
    if isinstance(value, int):
        return WHOLE if abs(value) <= LARGEST_WHOLE else None
    return REAL if isinstance(value, float | complex) else None


def _from_array(array: NDArray[Any]) -> Any:
    whole = array.dtype.kind in "iu"
    if whole and array.size and max(int(array.max()), -int(array.min())) > LARGEST_WHOLE:
        return normalise(array.tolist())
    kind = WHOLE if whole else BOOLEAN if array.dtype.kind == "b" else REAL
    with np.errstate(all="ignore"):
        values = array.astype(complex if array.dtype.kind == "c" else float)
    return Grid(values, np.full(array.shape, kind, np.int8), from_array=True)


def _from_sequence(sequence: list[Any] | tuple[Any, ...]) -> Any:
    items = [normalise(item) for item in sequence]
    kinds = [_kind(item) for item in items]
    if None not in kinds:
        values = np.array(items, complex if complex in map(type, items) else float)
        return Grid(values, np.array(kinds, np.int8), from_tuple=isinstance(sequence, tuple))
    # A tuple of arrays is several results, not one array with an extra axis.
    rows = [item for item in items if isinstance(item, Grid) and not item.from_array]
    if len(rows) == len(items) and len({row.shape for row in rows}) == 1:
        return Grid(np.stack([row.values for row in rows]), np.stack([row.kinds for row in rows]))
    return tuple(items) if isinstance(sequence, tuple) else items


def normalise(value: Any) -> Any:
    """Gives plain data in which every rectangle of numbers is a Grid."""
    if isinstance(value, np.ndarray | np.generic):
        return _from_array(np.asarray(value)) if value.ndim else value.item()
    if isinstance(value, list | tuple):
        return _from_sequence(value)
    if isinstance(value, dict):
        return {key: normalise(entry) for key, entry in value.items()}
    return value
