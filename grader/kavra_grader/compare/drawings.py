"""Compares figures by what is drawn on each axes, and says how they differ."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kavra_sandbox import Bars, Drawing, Line, Plot

from ..result import as_code
from ..text import Text
from . import drawing_wording as say
from .grid import Grid, normalise
from .pairing import pair_entries, pair_rows
from .shapes import lacks_a_shape
from .tolerance import Tolerance

Array = NDArray[Any]
Remarks = Iterator[tuple[str, Text]]
# Two curves with other corners are the same if they stay within this share of their height.
SAME_CURVE = 0.005


def _grid(array: Array) -> Grid:
    grid: Grid = normalise(array)
    return grid


def _differs(expected: Array, got: Array, tolerance: Tolerance) -> Array:
    return _grid(expected).differs(_grid(got), tolerance)


def _same(expected: Array, got: Array, tolerance: Tolerance) -> bool:
    return expected.shape == got.shape and not _differs(expected, got, tolerance).any()


def _differing_points(expected: Array, got: Array, tolerance: Tolerance) -> Array:
    """Each coordinate has its own tolerance, since the steps must not excuse a tiny loss."""
    pairs = zip(expected.T, got.T, strict=True)
    return np.asarray(np.any([_differs(*pair, tolerance) for pair in pairs], axis=0))


def _same_points(expected: Array, got: Array, tolerance: Tolerance) -> bool:
    return expected.shape == got.shape and not _differing_points(expected, got, tolerance).any()


def _code(numbers: Any) -> str:
    text = ", ".join(f"{number:.7g}" for number in np.ravel(numbers))
    return as_code(f"({text})" if np.size(numbers) > 1 else text)


def _on_one_line(ends: Array, points: Array, tolerance: Tolerance) -> bool:
    if ends.shape[1] != points.shape[1] or not np.ptp(points, axis=0).any():
        return False
    direction = ends[-1] - ends[0]
    along = int(direction[0] == 0)
    reached = (points[:, along] - ends[0, along]) / direction[along]
    return _same_points(ends[0] + reached[:, None] * direction, points, tolerance)


def _left_to_right(points: Array, tolerance: Tolerance) -> Array | None:
    """Returns the points of a curve that has one y for each x, and None for any other."""
    if points.shape[1] != 2 or not np.isfinite(points).all():
        return None
    ordered, steps = points[points[:, 0].argsort()], np.diff(points[:, 0])
    is_monotonic = (steps > 0).all() or (steps < 0).all()
    is_straight = np.ptp(points[:, 0]) and _on_one_line(ordered, points, tolerance)
    return ordered if is_monotonic or is_straight else None


def _same_curve(expected: Array, got: Array, plot: Plot, tolerance: Tolerance) -> bool:
    """Compares two curves that were sampled at different places, as with another `linspace`."""
    wanted, given = _left_to_right(expected, tolerance), _left_to_right(got, tolerance)
    if wanted is None or given is None:
        return False
    if _same(wanted[:, 0], given[:, 0], tolerance):
        return _same_points(wanted, given, tolerance)
    if not _same_points(wanted[[0, -1]], given[[0, -1]], tolerance):
        return False
    is_log = [plot.xscale == "log", plot.yscale == "log"]
    (x, y), (own_x, own_y) = (np.where(is_log, np.log(p), p).T for p in (wanted, given))
    everywhere = np.concatenate([x, own_x])
    gap = np.abs(np.interp(everywhere, x, y) - np.interp(everywhere, own_x, own_y)).max()
    return bool(gap <= SAME_CURVE * np.ptp(y) + tolerance.bounds(y).atol)


def _same_line(expected: Line, got: Line, plot: Plot, tolerance: Tolerance) -> bool:
    if expected.endless:
        return _on_one_line(expected.points, got.points, tolerance)
    if got.endless:
        return _on_one_line(got.points, expected.points, tolerance)
    either_way = (got.points, got.points[::-1])
    if any(_same_points(expected.points, points, tolerance) for points in either_way):
        return True
    return _same_curve(expected.points, got.points, plot, tolerance)


def _line_remark(expected: Line, got: Line, name: Text, tolerance: Tolerance) -> Text:
    wanted, given = expected.points, got.points
    if expected.endless or got.endless or wanted.shape[1] != given.shape[1]:
        return say.LINE_ELSEWHERE.format(line=name)
    if _same_points(wanted, given[:, ::-1], tolerance):
        return say.SWAPPED
    for at, message in ((0, say.LINE_START), (-1, say.LINE_END)):
        if not _same(wanted[[at], 0], given[[at], 0], tolerance):
            return message.format(line=name, expected=_code(wanted[at, 0]), got=_code(given[at, 0]))
    if len(wanted) != len(given):
        return say.LINE_LENGTH.format(line=name, expected=len(wanted), got=len(given))
    at = int(_differing_points(wanted, given, tolerance).argmax())
    return say.LINE_POINT.format(line=name, expected=_code(wanted[at]), got=_code(given[at]))


def _unpaired(
    expected: Sequence[Any], got: Sequence[Any], key: Callable[[Any], Array], same: Any
) -> list[tuple[int, Any, Any]]:
    """Pairs two equally long lists in any order. Returns the pairs that differ, with positions."""
    wanted, given = ([_grid(key(item).ravel()) for item in items] for items in (expected, got))
    items = {
        id(grid): item for grid, item in zip([*wanted, *given], [*expected, *got], strict=True)
    }
    paired = pair_entries(wanted, given, lambda a, b: same(items[id(a)], items[id(b)]))
    pairs = enumerate(zip((items[id(grid)] for grid in paired), got, strict=True))
    return [(at, one, other) for at, (one, other) in pairs if not same(one, other)]


def _lines(expected: Plot, got: Plot, tolerance: Tolerance) -> Remarks:
    def same(one: Line, other: Line) -> bool:
        return _same_line(one, other, expected, tolerance)

    if len(expected.lines) != len(got.lines):
        yield "plot", say.LINE_COUNT.format(expected=len(expected.lines), got=len(got.lines))
    elif wrong := _unpaired(expected.lines, got.lines, lambda line: line.points, same):
        # Blame a line that fits none, and hold it against one that nothing fits.
        lost = [pair for pair in wrong if not any(same(each, pair[2]) for _, each, _ in wrong[:50])]
        at, _, given = (lost or wrong)[0]
        unmet = (w for _, w, _ in wrong if not any(same(w, each) for _, _, each in wrong[:50]))
        name = say.NUMBERED_LINE.format(number=at + 1) if len(got.lines) > 1 else say.THE_LINE
        yield "values", _line_remark(next(unmet, wrong[0][1]), given, name, tolerance)


def _points(expected: Array, got: Array, tolerance: Tolerance) -> Remarks:
    def paired(given: Array) -> Array:
        return pair_rows(_grid(expected), _grid(given), tolerance).values.astype(expected.dtype)

    if not len(expected) and not len(got):
        return
    if expected.shape != got.shape:
        yield "plot", say.POINT_COUNT.format(expected=len(expected), got=len(got))
    elif (differs := _differing_points(wanted := paired(got), got, tolerance)).any():
        at = int(differs.argmax())
        if _same_points(paired(got[:, ::-1]), got[:, ::-1], tolerance):
            yield "values", say.SWAPPED
        else:
            yield "values", say.POINT.format(expected=_code(wanted[at]), got=_code(got[at]))


def _places(bars: Bars) -> Array:
    """The number that each bar stands at. pandas puts bars at 0, 1, … and labels the ticks."""
    with suppress(ValueError):
        if bars.names:
            return np.array([float(name.replace("−", "-")) for name in bars.names])
    return bars.centres


def _misplaced(expected: Bars, got: Bars, tolerance: Tolerance) -> Array:
    if expected.names and sorted(expected.names) == sorted(got.names):
        return np.asarray(np.array(expected.names) != np.array(got.names))
    wanted, given = _places(expected), _places(got)
    if expected.names and wanted is expected.centres:
        # The names may be in other words, and then only the order tells the bars apart.
        return np.zeros(len(wanted), bool)
    misplaced = _differs(wanted, given, tolerance)
    if expected.grouped and np.ptp(expected.bases) == 0:
        # How far a bar stands from the middle of its group depends on its width.
        misplaced &= wanted.round() != given.round()
    return misplaced & _differs(expected.centres, got.centres, tolerance)


def _bars(expected: Bars, got: Bars, tolerance: Tolerance) -> Remarks:
    def place(bars: Bars, at: int) -> str:
        return as_code(bars.names[at]) if bars.names else _code(bars.centres[at])

    if len(expected.centres) != len(got.centres):
        yield "plot", say.BAR_COUNT.format(expected=len(expected.centres), got=len(got.centres))
    elif not len(got.centres):
        return
    elif expected.horizontal != got.horizontal:
        yield "plot", say.BARS_HORIZONTAL if expected.horizontal else say.BARS_UPRIGHT
    elif (wrong := _misplaced(expected, got, tolerance)).any():
        at = int(wrong.argmax())
        yield "values", say.BAR_PLACE.format(expected=place(expected, at), got=place(got, at))
    elif (
        expected.names and set(expected.names).isdisjoint(got.names) and _lacks_names(expected, got)
    ):
        yield "plot-text", say.BAR_NAMES
    else:
        for part, message in (("heights", say.BAR_HEIGHT), ("bases", say.BAR_BASE)):
            wanted, given = getattr(expected, part), getattr(got, part)
            if (wrong := _differs(wanted, given, tolerance)).any():
                at = int(wrong.argmax())
                numbers = {"expected": _code(wanted[at]), "got": _code(given[at])}
                yield "values", message.format(place=place(got, at), **numbers)
                return


def _lacks_names(expected: Bars, got: Bars) -> bool:
    return _places(expected) is expected.centres and not any(got.names)


def _images(expected: list[Array], got: list[Array], tolerance: Tolerance) -> Remarks:
    if len(expected) != len(got):
        yield "plot", say.IMAGE_COUNT.format(expected=len(expected), got=len(got))
        return
    wrong = _unpaired(expected, got, np.asarray, lambda a, b: _same(a, b, tolerance))
    for _, wanted, given in wrong[:1]:
        if _same(wanted, given.swapaxes(0, 1), tolerance):
            yield "transposed", say.IMAGE_TRANSPOSED
        elif wanted.shape != given.shape:
            shapes = {"expected": as_code(wanted.shape), "got": as_code(given.shape)}
            yield "shape", say.IMAGE_SHAPE.format(**shapes)
        else:
            at = tuple(map(int, np.argwhere(_differs(wanted, given, tolerance))[0]))
            numbers = {"expected": _code(wanted[at]), "got": _code(given[at])}
            yield "values", say.IMAGE_CELL.format(row=at[0], column=at[1], **numbers)


def _plot_remarks(expected: Plot, got: Plot, tolerance: Tolerance) -> Remarks:
    yield from _lines(expected, got, tolerance)
    yield from _points(expected.points, got.points, tolerance)
    yield from _bars(expected.bars, got.bars, tolerance)
    yield from _images(expected.images, got.images, tolerance)
    if lacks_a_shape(expected.shapes, got.shapes, tolerance):
        yield "plot", say.SHAPE_MISSING
    scales = (("x", expected.xscale, got.xscale), ("y", expected.yscale, got.yscale))
    for axis, wanted, given in scales:
        if wanted != given:
            names = {"expected": as_code(wanted), "got": as_code(given)}
            yield "scale", say.SCALE.format(axis=axis, **names)
    for part, message in say.MISSING_TEXTS.items():
        if getattr(expected, part) and not getattr(got, part):
            yield "plot-text", message


def drawing_remarks(
    expected: Drawing, got: Drawing, tolerance: Tolerance
) -> list[tuple[str, Text]]:
    """Returns feedback codes and messages on the first axes that differ, and none for a match."""
    if expected.axes and not got.axes:
        return [("plot", say.NOTHING_DRAWN)]
    if len(expected.axes) != len(got.axes):
        return [("plot", say.AXES_COUNT.format(expected=len(expected.axes), got=len(got.axes)))]
    for number, pair in enumerate(zip(expected.axes, got.axes, strict=True), 1):
        with np.errstate(all="ignore"):
            remarks = list(_plot_remarks(*pair, tolerance))
        if remarks and len(got.axes) > 1:
            return [(code, say.ON_AXES.format(number=number, remark=r)) for code, r in remarks]
        if remarks:
            return remarks
    return []
