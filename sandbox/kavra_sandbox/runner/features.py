"""Reduces each value of a random call to a row of numbers, whose distributions can be compared.

The numbers are some of its cells, some of its sorted cells, and summaries such as the mean. They
depend on the value alone, and are the same for an array as for lists that stand for it. So a right
answer's rows have the solution's distribution, and a value of any size gives a short row.
"""

import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import combinations, islice
from typing import Any

import numpy as np

from .library_values import Drawing, Table
from .values import Opaque, decode, encode

Array = np.ndarray[Any, Any]
# An array in a value, and the kind of its cells: `number`, `boolean` or `text`.
Part = tuple[Array, str]
# A feature's name, its value in each sample, and the size of the numbers that it was made from.
Feature = tuple[str, Array, float]

MAX_PARTS, MAX_CELLS, MAX_PAIRED, BATCH_CELLS = 8, 40, 4, 100_000
# These stand for a feature that a sample lacks, for NaN and for infinity.
MISSING_FEATURE, NAN, INFINITE = 1e150, 1e149, 1e148
# A feature whose name starts with this must be equal exactly, like a shape.
EXACT_FEATURE = "="
NUMPY = (np.ndarray, np.generic)
NUMERIC = (*NUMPY, list, tuple, int, float, complex)


def _hash(value: object) -> int:
    return zlib.crc32(repr(value).encode(errors="replace")) % 2**16


def _rectangle(value: Any) -> Part | None:
    with suppress(ValueError, TypeError, OverflowError):
        array = np.asarray(value)
        if array.dtype.kind == "c":
            return np.stack([array.real, array.imag], axis=-1), "number"
        if array.dtype.kind in "biuf":
            return array, "boolean" if array.dtype.kind == "b" else "number"
    return None


def _arrays(value: Any, *, is_plain: bool = False) -> Iterator[Part]:
    """Yields the arrays in a value. Texts, keys and the lengths of lists are given as numbers."""
    if isinstance(value, NUMPY) and value.dtype.kind in "OUS":
        value = value.tolist()
    if isinstance(value, NUMERIC) and (whole := _rectangle(value)):
        yield whole
    elif isinstance(value, str):
        yield np.array([_hash(value), *map(ord, value)]), "text"
    elif isinstance(value, Mapping):
        keys = sorted(value, key=str)
        yield np.array([_hash(str(key)) for key in keys]), "text"
        yield from _arrays([value[key] for key in keys])
    elif isinstance(value, set | frozenset):
        yield from _arrays(sorted(value, key=str))
    elif isinstance(value, list | tuple):
        if all(isinstance(item, str) for item in value):
            yield np.array([_hash(str(item)) for item in value]), "text"
            return
        yield np.array(len(value)), "text"
        for item in value:
            yield from _arrays(item)
    elif isinstance(value, Table):
        columns = sorted(value.columns, key=lambda column: str(column.name))
        for column in columns:
            yield from _arrays(column.cells)
    elif isinstance(value, Drawing):
        for plot in value.axes:
            drawn = (*(line.points for line in plot.lines), plot.points, plot.bars.heights)
            yield from ((array, "number") for array in (*drawn, *plot.images) if array.size)
    elif not is_plain:
        yield from _arrays(decode(encode(value)), is_plain=True)
    else:
        yield np.array(_hash(value.type if isinstance(value, Opaque) else value)), "text"


def _canonical(array: Array, up_to: str) -> Array:
    """Gives the same array for all that count as equal under the question's `up_to`."""
    if not array.ndim or not array.size:
        return array
    if up_to == "order":
        keys = array.reshape(len(array), -1).astype(float).round(6)
        return np.asarray(array[np.lexsort(keys.T)])
    if up_to == "sign" and array.dtype.kind in "if":
        axis, size = max(array.ndim - 2, 0), np.abs(array)
        first = (size > 0.37 * size.max(axis, keepdims=True)).argmax(axis, keepdims=True)
        return np.asarray(array * np.sign(np.take_along_axis(array, first, axis)))
    if up_to == "labels" and np.array_equal(array, array.astype(float).round()):
        _, first, inverse = np.unique(array, return_index=True, return_inverse=True)
        return np.asarray(first.argsort().argsort()[inverse].reshape(array.shape))
    return array


def _size(batch: Array) -> float:
    sizes = np.abs(batch)
    return float(sizes.max(initial=0, where=sizes < INFINITE))


def _of_part(batch: Array) -> Iterator[tuple[str, Array]]:
    """`batch` holds one array for each sample, along its first axis."""
    flat = batch.reshape(len(batch), -1)
    if (cells := flat.shape[1]) == 1:
        yield "cell 0", flat[:, 0]
    if cells <= 1:
        return
    ordered = np.sort(flat, axis=1)
    spots = np.linspace(0, cells - 1, min(cells, MAX_CELLS)).round().astype(int)
    yield from ((f"cell {slot}", flat[:, at]) for slot, at in enumerate(spots))
    yield from ((f"sorted {slot}", ordered[:, at]) for slot, at in enumerate(spots))
    yield "mean", flat.mean(axis=1)
    yield "spread", flat.std(axis=1)
    # These show how the cells depend on each other: a repeated row, or a draw with replacement.
    yield "steps", np.abs(np.diff(flat, axis=1)).mean(axis=1)
    yield "smallest gap", np.diff(ordered, axis=1).min(axis=1)
    if batch.ndim > 2:
        rows = batch.reshape(len(batch), batch.shape[1], -1)
        yield "spread of rows", rows.mean(axis=2).std(axis=1)
        yield "spread of columns", rows.mean(axis=1).std(axis=1)
        yield "spread within rows", rows.std(axis=2).mean(axis=1)
        for row in range(rows.shape[1] if rows.shape[1] <= MAX_PAIRED else 0):
            yield f"mean of row {row}", rows[:, row].mean(axis=1)
            yield f"spread of row {row}", rows[:, row].std(axis=1)


def _standardised_rows(batch: Array) -> Array:
    means = batch.reshape(*batch.shape[:2], -1).mean(axis=2)
    spread = means.std(axis=1, keepdims=True)
    # A smaller spread is rounding noise.
    clear = spread > 1e-4 * np.abs(batch).reshape(len(batch), -1).max(axis=1, keepdims=True)
    return np.asarray((means - means.mean(axis=1, keepdims=True)) / np.where(clear, spread, np.inf))


def _of_pairs(batches: list[Array]) -> Iterator[Feature]:
    """Shows whether two arrays of one length go together, as shuffled inputs and labels must."""
    stacks = (batch for batch in batches if batch.ndim > 2 and batch.shape[1] <= MAX_PAIRED)
    series = [*batches, *(row for stack in stacks for row in stack.swapaxes(0, 1))]
    usable = islice((each for each in series if each.ndim > 1 and each.size), MAX_PAIRED + 1)
    for (a, one), (b, other) in combinations(enumerate(map(_standardised_rows, usable)), 2):
        if one.shape == other.shape:
            yield f"correlation {a} {b}", (one * other).mean(axis=1), 100


def _stacked(arrays: list[Array]) -> Array:
    batch = np.array(arrays, float)
    if not np.isfinite(batch).all():
        np.nan_to_num(batch, copy=False, nan=NAN, posinf=INFINITE, neginf=-INFINITE)
    return batch


def _of_batch(samples: list[list[Part]]) -> Iterator[Feature]:
    """All of these samples have parts of the same shapes and kinds."""
    kinds = [kind for _, kind in samples[0]]
    batches = [_stacked([parts[at][0] for parts in samples]) for at in range(len(kinds))]
    numbers = [batch for batch, kind in zip(batches, kinds, strict=True) if kind != "text"]
    named = list(zip(map(str, range(MAX_PARTS)), batches, kinds, strict=False))
    inexact = {str(at) for at, (array, _) in enumerate(samples[0]) if array.dtype.kind == "f"}
    if len(numbers) > 1:
        inexact |= {"all"} if inexact else set()
        together = np.hstack([batch.reshape(len(batch), -1) for batch in numbers])
        named.append(("all", together, "number"))
    for name, batch, kind in named:
        layout = {"size": batch[0].size, "shape": _hash(batch.shape[1:])}
        layout |= {"is text": kind == "text", "is boolean": kind == "boolean"}
        for what, number in layout.items():
            yield f"{EXACT_FEATURE}{name}: {what}", np.full(len(batch), number), 0
        size = _size(batch) if name in inexact else 0
        yield from ((f"{name}: {what}", values, size) for what, values in _of_part(batch))
    yield from _of_pairs(numbers)


class FeatureTable:
    """Collects the features of many values. It works on batches, which is several times faster."""

    def __init__(self, up_to: str) -> None:
        self.count = 0
        self._up_to = up_to
        self._waiting: dict[object, list[list[Part]]] = defaultdict(list)
        self._waiting_cells = self._done = 0
        self._columns: dict[str, list[tuple[int, Array]]] = defaultdict(list)
        self._sizes: dict[str, float] = defaultdict(float)
        self._precision = 0.0

    def add(self, value: Any) -> None:
        if self._up_to == "order" and isinstance(value, list | tuple) and not _rectangle(value):
            value = sorted(value, key=str)
        # Copies, since the program may give the same array again with other numbers in it.
        parts = [(_canonical(array, self._up_to).copy(), kind) for array, kind in _arrays(value)]
        self._waiting[type(value).__name__, *((a.shape, kind) for a, kind in parts)].append(parts)
        self.count += 1
        self._waiting_cells += sum(array.size for array, _ in parts)
        # Early too, so that `width` is known, and the time that this takes is seen.
        if self._waiting_cells > BATCH_CELLS or self.count % 200 == 1:
            self._flush()

    @property
    def width(self) -> int:
        return len(self._columns)

    def _flush(self) -> None:
        for layout, samples in self._waiting.items():
            floats = (array.dtype for array, _ in samples[0] if array.dtype.kind == "f")
            self._precision = max([self._precision, *(float(np.finfo(t).eps) for t in floats)])
            kind = np.full(len(samples), _hash(layout[0]))  # type: ignore[index]
            with np.errstate(all="ignore"):
                for name, values, size in (*_of_batch(samples), (f"{EXACT_FEATURE}type", kind, 0)):
                    self._columns[name].append((self._done, values.astype(float)))
                    self._sizes[name] = max(self._sizes[name], size)
            self._done += len(samples)
        self._waiting.clear()
        self._waiting_cells = 0

    def result(self) -> dict[str, object]:
        """Returns the table, with a row for each value and a column for each of `names`."""
        self._flush()
        table = np.full((self.count, self.width), MISSING_FEATURE)
        for column, pieces in enumerate(self._columns.values()):
            for start, values in pieces:
                table[start : start + len(values), column] = values
        sizes = np.array([self._sizes[name] for name in self._columns], float)
        names = list(self._columns)
        return {"names": names, "table": table, "sizes": sizes, "precision": self._precision}
