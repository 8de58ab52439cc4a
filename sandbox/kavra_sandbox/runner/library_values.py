"""The plain forms of tensors, sparse matrices, data frames and figures.

They need only numpy. The program can forge what it sends, so each class checks its own fields.
"""

from collections.abc import Hashable
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

Array = np.ndarray[Any, Any]
MAX_CELLS = 2**20
MAX_COLUMNS, MAX_AXES, MAX_SERIES = 5000, 100, 2000
# The side of an outline's bitmap, by its number of dimensions. Both take as many bytes.
OUTLINE_SIDES, OUTLINE_BYTES = {2: 64, 3: 16}, 512
MAX_REACH = 3
# The number of measures of each kind of shape that has an outline.
MEASURES = {"area": 5, "contour": 6, "boundary": 6, "surface": 7}


class TooLarge(ValueError):
    """The value has more parts than may leave the sandbox. The message describes it."""


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("not a value that a library gives")


def _all(items: object, kind: Any, most: int) -> bool:
    if type(items) is list and len(items) > most:
        raise TooLarge("value with too many parts")
    return type(items) is list and all(isinstance(x, kind) for x in items)


def _is_label(name: object) -> bool:
    if isinstance(name, tuple):
        return all(map(_is_label, name))
    return isinstance(name, Hashable) and not isinstance(name, np.generic)


def _is_floats(array: object, *dimensions: int) -> bool:
    if type(array) is np.ndarray and array.size > MAX_CELLS:
        raise TooLarge("figure with too many values")
    return type(array) is np.ndarray and array.dtype.kind == "f" and array.ndim in dimensions


class LibraryArray(np.ndarray[Any, Any]):
    """The cells of a tensor or of a sparse matrix."""

    origin: tuple[str, ...] = ()
    """`("torch", dtype, "grad" or "")`, or `("scipy", the name of the class)`."""


@dataclass(frozen=True, eq=False)
class Record:
    """A value that is encoded as the name of its class and the list of its fields."""

    def contents(self) -> list[Any]:
        return [getattr(self, field.name) for field in fields(self)]


@dataclass(frozen=True, eq=False)
class Column(Record):
    """A column of a table, or a level of its index."""

    name: Hashable
    cells: Any
    """A vector of numbers, or a list in which None marks a missing value."""
    dtype: str = ""
    categories: list[Any] | None = None

    def __post_init__(self) -> None:
        _require(_is_label(self.name))
        is_vector = type(self.cells) is np.ndarray and self.cells.ndim == 1
        _require((is_vector or type(self.cells) is list) and type(self.dtype) is str)


@dataclass(frozen=True, eq=False)
class Table(Record):
    """A pandas DataFrame or Series."""

    columns: list[Column]
    index: list[Column]
    is_series: bool = False
    column_levels: list[Any] | None = None
    """The names of the levels of `DataFrame.columns`."""

    def __post_init__(self) -> None:
        _require(_all(self.columns, Column, MAX_COLUMNS) and _all(self.index, Column, 32))
        _require(self.index and type(self.is_series) is bool)
        _require(len(self.columns) == 1 or not self.is_series)
        _require(all(len(each.cells) == self.rows for each in (*self.index, *self.columns)))

    @property
    def rows(self) -> int:
        return len(self.index[0].cells)


@dataclass(frozen=True, eq=False)
class Line(Record):
    points: Array
    """A row for each point, in the order in which they are joined."""
    endless: bool = False
    """Whether it runs on beyond its two points, as the line of `axhline` does."""

    def __post_init__(self) -> None:
        _require(_is_floats(self.points, 2) and self.points.shape[1] in (2, 3))
        _require(type(self.endless) is bool and len(self.points) >= 2)


@dataclass(frozen=True, eq=False)
class Bars(Record):
    """The bars of one axes, from left to right, without those of height 0."""

    centres: Array
    bases: Array
    heights: Array
    names: list[str]
    """The tick label nearest to each bar. It is empty if the ticks are those of a number line."""
    horizontal: bool = False
    grouped: bool = False
    """Whether they come from several series."""

    def __post_init__(self) -> None:
        arrays = (self.centres, self.bases, self.heights)
        _require(all(_is_floats(array, 1) and len(array) == len(self.centres) for array in arrays))
        _require(_all(self.names, str, len(self.centres)))
        _require(len(self.names) in (0, len(self.centres)))
        _require(type(self.horizontal) is type(self.grouped) is bool)


@dataclass(frozen=True, eq=False)
class Shape(Record):
    """A thing that is not a line, a point, a bar or an image."""

    kind: str
    """A key of `MEASURES`, or `numbers` for one without an outline, such as a slice of a pie."""
    measures: Array
    """Its bounding box, and then its area, its range of values, or its mean height."""
    corners: int = 0
    outline: bytes = b""
    """A bitmap of the bounding box, whose size does not depend on the number of corners."""
    reach: int = 1
    """By how many cells of the bitmap a contour may be off."""
    standard_outline: bytes = b""
    """The outlines of where the same function is above fixed shares of its range."""
    lowest_outline: bytes = b""
    highest_outline: bytes = b""
    """The outlines of a filled contour's first and last region, which tell its sides apart."""

    def __post_init__(self) -> None:
        _require(_is_floats(self.measures, 1) and self.kind in ("numbers", *MEASURES))
        _require(type(self.corners) is type(self.reach) is int and 1 <= self.reach <= MAX_REACH)
        optional = (self.standard_outline, self.lowest_outline, self.highest_outline)
        _require(all(type(outline) is bytes for outline in (self.outline, *optional)))
        _require(len(self.measures) == MEASURES.get(self.kind, len(self.measures)))
        _require(len(self.outline) == OUTLINE_BYTES * (self.kind in MEASURES))
        _require(all(len(outline) in (0, OUTLINE_BYTES) for outline in optional))

    @property
    def box(self) -> Array:
        return self.measures[: 6 if self.kind == "surface" else 4]

    def cells(self, outline: bytes) -> Array:
        dimensions, bits = len(self.box) // 2, np.frombuffer(outline, np.uint8)
        return np.unpackbits(bits).view(bool).reshape((OUTLINE_SIDES[dimensions],) * dimensions)


@dataclass(frozen=True, eq=False)
class Plot(Record):
    """What is drawn on one axes. A text that is not there is empty."""

    lines: list[Line]
    points: Array
    """A row for each distinct point, sorted."""
    bars: Bars
    images: list[Array]
    shapes: list[Shape]
    xscale: str
    yscale: str
    title: str
    xlabel: str
    ylabel: str
    legend: list[str]

    def __post_init__(self) -> None:
        _require(_all(self.lines, Line, MAX_SERIES) and isinstance(self.bars, Bars))
        _require(_is_floats(self.points, 2) and self.points.shape[1] in (2, 3))
        _require(_all(self.images, np.ndarray, MAX_SERIES) and _all(self.shapes, Shape, MAX_SERIES))
        _require(all(_is_floats(image, 2, 3) for image in self.images))
        _require(_all([self.xscale, self.yscale, self.title, self.xlabel, self.ylabel], str, 5))
        _require(_all(self.legend, str, MAX_SERIES))


@dataclass(frozen=True, eq=False)
class Drawing(Record):
    """A matplotlib figure: its axes that hold any data, in reading order."""

    axes: list[Plot]

    def __post_init__(self) -> None:
        _require(_all(self.axes, Plot, MAX_AXES))


RECORDS = {kind.__name__: kind for kind in (Column, Table, Line, Bars, Shape, Plot, Drawing)}
