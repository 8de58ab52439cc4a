"""Converts the values of pandas, scipy, torch and matplotlib to plain data, and inputs back.

A library is looked up among the loaded modules, so an exercise without it never loads it.
"""

import re
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

import numpy as np

from .drawings import drawing_of
from .library_values import MAX_CELLS, Column, LibraryArray, Table, TooLarge

# A check rebuilds a learner's frame, so a dtype's name is not trusted.
PANDAS_DTYPE = re.compile(
    r"object|str|string|boolean|(U?Int|Float)\d\d?|(datetime64|timedelta64|period)\[[\w ,/+:-]+\]"
)
SPARSE_CLASS = re.compile(r"(bsr|coo|csc|csr|dia|dok|lil)_(array|matrix)")


def _require_size(shape: Any, kind: str = "array") -> None:
    if np.prod([max(side, 1) for side in shape], dtype=float) > MAX_CELLS:
        raise TooLarge(f"{kind} of shape {tuple(shape)}")


def _tagged(array: Any, *origin: str) -> LibraryArray:
    tagged = np.asarray(array).view(LibraryArray)
    tagged.origin = origin
    return tagged


def _from_tensor(tensor: Any, torch: Any) -> LibraryArray:
    origin = str(tensor.dtype).removeprefix("torch."), "grad" * tensor.requires_grad
    tensor = tensor.detach().to_dense()
    if tensor.is_floating_point() and tensor.dtype not in (torch.half, torch.double):
        # numpy has no bfloat16.
        tensor = tensor.float()
    return _tagged(tensor.numpy(force=True), "torch", *origin)


def _cell(value: Any, pandas: Any) -> Any:
    if value is pandas.NA or value is pandas.NaT or (isinstance(value, float) and value != value):
        return None
    if isinstance(value, pandas.Interval):
        ends = (value.left, value.right)
        left, right = (f"{end:.9g}" if isinstance(end, int | float) else end for end in ends)
        return f"{'(['[value.closed_left]}{left}, {right}{')]'[value.closed_right]}"
    return str(value) if isinstance(value, pandas.Period) else value


def _label(name: Any, pandas: Any) -> Any:
    if isinstance(name, tuple):
        return tuple(_label(part, pandas) for part in name)
    return _cell(name.item() if isinstance(name, np.generic) else name, pandas)


def _column(name: Any, values: Any, pandas: Any) -> Column:
    name, dtype = _label(name, pandas), values.dtype
    if isinstance(dtype, np.dtype) and dtype.kind in "biufc":
        return Column(name, np.array(values), str(dtype))
    cells = [_cell(value, pandas) for value in values.tolist()]
    if not isinstance(dtype, pandas.CategoricalDtype):
        return Column(name, cells, str(dtype))
    categories = [_cell(value, pandas) for value in dtype.categories.tolist()]
    return Column(name, cells, "ordered" if dtype.ordered else "category", categories)


def _from_pandas(value: Any, pandas: Any) -> Any:
    if isinstance(value, pandas.DataFrame | pandas.Series):
        _require_size(value.shape, type(value).__name__)
        levels = enumerate(value.index.names)
        index = [_column(name, value.index.get_level_values(at), pandas) for at, name in levels]
        if isinstance(value, pandas.Series):
            return Table([_column(value.name, value, pandas)], index, is_series=True)
        columns = [_column(name, cells, pandas) for name, cells in value.items()]
        return Table(columns, index, column_levels=list(value.columns.names))
    if isinstance(value, pandas.Index | pandas.api.extensions.ExtensionArray):
        _require_size(value.shape)
        cells = _column(None, value, pandas).cells
        # A missing value is NaN here, as in what `tolist` gives.
        return [np.nan if c is None else c for c in cells] if isinstance(cells, list) else cells
    return float("nan") if (cell := _cell(value, pandas)) is None else cell


def to_plain(value: Any) -> Any:
    """Returns the value itself if no library knows it. Raises TooLarge."""
    if (torch := sys.modules.get("torch")) and isinstance(value, torch.Tensor):
        _require_size(value.shape)
        return _from_tensor(value, torch)
    if (sparse := sys.modules.get("scipy.sparse")) and sparse.issparse(value):
        _require_size(value.shape)
        return _tagged(value.toarray(), "scipy", type(value).__name__)
    if (artist := sys.modules.get("matplotlib.artist")) and isinstance(value, artist.Artist):
        return drawing_of(value) or value
    if pandas := sys.modules.get("pandas"):
        return _from_pandas(value, pandas)
    return value


def _series(column: Column, pandas: Any) -> Any:
    if column.categories is not None:
        dtype = pandas.CategoricalDtype(column.categories, ordered=column.dtype == "ordered")
        return pandas.Series(column.cells, dtype=dtype)
    if column.dtype.startswith("datetime64[") and "," in column.dtype:
        # The offsets differ where the zone has summer time.
        return pandas.Series(pandas.to_datetime(column.cells, utc=True)).astype(column.dtype)
    dtype = column.dtype if PANDAS_DTYPE.fullmatch(column.dtype) else None
    return pandas.Series(column.cells, dtype=dtype)


def _to_pandas(table: Table) -> Any:
    pandas = import_module("pandas")
    levels, names = [_series(each, pandas) for each in table.index], [c.name for c in table.index]
    if len(levels) > 1:
        index = pandas.MultiIndex.from_arrays(levels, names=names)
    elif table.index[0].dtype == "int64" and np.array_equal(levels[0], range(table.rows)):
        index = pandas.RangeIndex(table.rows, name=names[0])
    else:
        index = pandas.Index(levels[0], name=names[0])
    columns = [_series(each, pandas) for each in table.columns]
    if table.is_series:
        return columns[0].set_axis(index).rename(table.columns[0].name)
    frame = pandas.DataFrame(dict(enumerate(columns)), index=range(table.rows)).set_axis(index)
    frame.columns = pandas.Index([each.name for each in table.columns])
    if len(table.column_levels or ()) == frame.columns.nlevels:
        frame.columns.names = table.column_levels
    return frame


def from_plain(value: Any) -> Any:
    """Rebuilds a frame, a tensor or a sparse matrix. What cannot be rebuilt stays plain."""
    with suppress(Exception):
        match value:
            case Table():
                return _to_pandas(value)
            case LibraryArray(origin=("torch", dtype, grad)):
                torch = import_module("torch")
                tensor = torch.tensor(np.asarray(value), dtype=getattr(torch, dtype))
                return tensor.requires_grad_(bool(grad))
            case LibraryArray(origin=("scipy", name)) if SPARSE_CLASS.fullmatch(name):
                return getattr(import_module("scipy.sparse"), name)(np.asarray(value))
    return value
