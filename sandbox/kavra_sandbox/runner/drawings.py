"""Reads what is drawn on a matplotlib figure, whichever calls drew it."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import wraps
from typing import Any

import numpy as np

from .library_values import Array, Bars, Drawing, Line, Plot, Shape
from .outlines import area_shape, contour_shape, pieces_of, surface_shape

NOTHING = ("None", "none", "", " ", None)
MAX_TEXT = 200
PARTS = "_kavra_parts"
# The marks across a box or a violin. Only their middles hold numbers, since the width is a style.
CROSS_MARKS = ("medians", "means", "cmeans", "cmedians", "cmins", "cmaxes", "cquantiles")


def record_parts(axes_class: Any, method: str) -> None:
    """Makes an axes keep what `bxp` or `violin` returns, since nothing else marks their parts."""
    draw = getattr(axes_class, method)

    @wraps(draw)
    def recording(axes: Any, *arguments: Any, **options: Any) -> Any:
        drawn = draw(axes, *arguments, **options)
        for name, artists in drawn.items():
            for artist in artists if isinstance(artists, list) else [artists]:
                vars(axes).setdefault(PARTS, {})[artist] = name
        return drawn

    setattr(axes_class, method, recording)


def _is(artist: Any, *names: str) -> bool:
    """Goes by the names of classes, since this module must load without matplotlib."""
    return any(base.__name__ in names for base in type(artist).__mro__)


def _floats(values: Any) -> Array:
    array = np.ma.asarray(values)
    return np.array(np.ma.filled(array if array.dtype.kind == "f" else array.astype(float), np.nan))


def _visible(artists: Any) -> list[Any]:
    return [a for a in artists if a.get_visible() and np.any(np.asarray(a.get_alpha()) != 0)]


def _with_dates(points: Array, axes: Any) -> Array:
    """pandas counts a regular time series in periods, where matplotlib counts days."""
    if frequency := getattr(axes, "freq", None):
        with suppress(ValueError, TypeError, LookupError):
            periods = sys.modules["pandas"].PeriodIndex.from_ordinals(
                points[:, 0].astype(int), freq=frequency
            )
            days = sys.modules["matplotlib.dates"].date2num(periods.to_timestamp())
            return np.column_stack([days, points[:, 1]])
    return points


def _line(line: Any, axes: Any) -> tuple[Array, bool]:
    """Returns the line's points, and whether it runs on beyond them."""
    if _is(line, "Line3D"):
        return _floats(np.column_stack(line.get_data_3d())), False
    if _is(line, "AxLine"):
        start, slope = _floats(line.get_xy1()), line.get_slope()
        step = (0, 1) if slope is not None and np.isinf(slope) else (1, slope)
        return _floats([start, line.get_xy2() if slope is None else start + step]), True
    in_data = line.get_transform().contains_branch_separately(axes.transData)
    points = _floats(line.get_path().vertices)
    return (_with_dates(points, axes), False) if all(in_data) else (points, len(points) == 2)


def _part_name(artist: Any) -> str:
    return str(vars(artist.axes).get(PARTS, {}).get(artist, ""))


def _lines_and_points(axes: Any) -> tuple[list[Line], Array]:
    lines, groups = [], []
    # The caps of error bars are a style.
    caps = [cap for each in axes.containers if _is(each, "ErrorbarContainer") for cap in each[1]]
    for artist in _visible(line for line in axes.lines if line not in caps):
        if _part_name(artist) in ("boxes", "caps"):
            continue
        points, endless = _line(artist, axes)
        if _part_name(artist) in CROSS_MARKS:
            groups.append(points.mean(axis=0, keepdims=True))
        elif artist.get_linestyle() not in NOTHING and artist.get_linewidth() and len(points) > 1:
            lines.append(Line(points, endless))
        elif artist.get_marker() not in NOTHING:
            groups.append(points)
    for artist in _visible(axes.collections):
        if _is(artist, "Path3DCollection"):
            # matplotlib has no public way to read these.
            groups.append(_floats(np.ma.column_stack(artist._offsets3d)))
        elif _is(artist, "PathCollection"):
            groups.append(_floats(artist.get_offsets()))
        elif _part_name(artist) in CROSS_MARKS:
            groups += [_floats(mark).mean(axis=0, keepdims=True) for mark in artist.get_segments()]
        elif _is(artist, "LineCollection"):
            lines += [Line(_floats(each)) for each in artist.get_segments() if len(each) > 1]
    # Points on all of a line's corners are its markers, as with "o-".
    corners = {line.points.tobytes() for line in lines}
    groups = [group for group in groups if group.size and group.tobytes() not in corners]
    points = np.concatenate(groups) if groups else np.empty((0, 2))
    return lines, np.unique(points[np.isfinite(points).all(axis=1)], axis=0)


def _outlined_bars(patch: Any) -> tuple[Array, bool] | None:
    """Reads a histogram that is one outline, as rows of centre, base and height."""
    if not _is(patch, "StepPatch", "Polygon") or len(corners := patch.get_path().vertices) < 6:
        return None
    steps = np.diff(corners, axis=0)
    if steps.all(axis=1).any():
        return None
    # The outline starts with the first bar's side, and its second step is that bar's top.
    horizontal = steps[1, 1] != 0
    along, up = corners.T[::-1] if horizontal else corners.T
    tops = np.flatnonzero(np.diff(along) > 0)
    centres, base = (along[tops] + along[tops + 1]) / 2, np.full(len(tops), up[0])
    return np.column_stack([centres, base, up[tops] - base]), bool(horizontal)


def _tick_names(axis: Any, centres: Array) -> list[str]:
    ticks = _floats(axis.get_majorticklocs()) if len(centres) else centres
    if not len(ticks) or not _is(axis.get_major_locator(), "FixedLocator", "StrCategoryLocator"):
        return []
    if _is(axis.get_major_formatter(), "ScalarFormatter"):
        return []
    names = axis.get_major_formatter().format_ticks(axis.get_majorticklocs())
    return [str(names[np.abs(ticks - centre).argmin()])[:MAX_TEXT] for centre in centres]


def _bars(axes: Any) -> tuple[Bars, set[int]]:
    """Returns the bars, and the ids of the patches that they were read from."""
    series, used, horizontal = [], set(), False
    shown = set(map(id, _visible(axes.patches)))
    for container in (each for each in axes.containers if _is(each, "BarContainer")):
        horizontal = container.orientation == "horizontal"
        used |= set(map(id, container))
        boxes = _floats([bar.get_bbox().bounds for bar in container if id(bar) in shown])
        x, y, width, height = boxes.reshape(-1, 4).T
        rows = (y + height / 2, x, width) if horizontal else (x + width / 2, y, height)
        series.append(np.column_stack(rows))
    for patch in _visible(axes.patches):
        if outlined := _outlined_bars(patch):
            series.append(outlined[0])
            used.add(id(patch))
            horizontal = outlined[1]
    bars = np.concatenate(series) if series else np.empty((0, 3))
    bars = bars[np.isfinite(bars).all(axis=1) & (bars[:, 2] != 0)]
    centres, bases, heights = bars[np.lexsort(bars.T[::-1])].T.copy()
    names = _tick_names(axes.yaxis if horizontal else axes.xaxis, centres)
    return Bars(centres, bases, heights, names, horizontal, len(series) > 1), used


def _images(axes: Any) -> Iterator[Array]:
    meshes = [each for each in axes.collections if _is(each, "QuadMesh", "PolyQuadMesh")]
    for artist in _visible([*axes.images, *meshes]):
        if (cells := artist.get_array()) is None:
            continue
        if cells.ndim == 3:
            yield _floats(cells[..., :3] / 255 if cells.dtype.kind in "iu" else cells[..., :3])
        else:
            yield np.atleast_2d(_floats(cells))


def _shapes(axes: Any, used: set[int]) -> Iterator[Shape | None]:
    for patch in _visible(axes.patches):
        if _is(patch, "Wedge"):
            yield Shape("numbers", _floats([(patch.theta2 - patch.theta1) / 360]))
        elif _part_name(patch) == "boxes":
            continue
        elif id(patch) not in used and not _is(patch, "Shadow", "FancyArrowPatch"):
            path = patch.get_patch_transform().transform_path(patch.get_path())
            yield area_shape(pieces_of(path.vertices, path.codes))
    for artist in _visible(axes.collections):
        if _is(artist, "Quiver"):
            arrows = np.concatenate([artist.X, artist.Y, artist.U, artist.V])
            yield Shape("numbers", _floats(arrows))
        elif _is(artist, "Poly3DCollection"):
            yield surface_shape(_floats(np.ma.masked_where(*_faces(artist))))
        elif _is(artist, "Line3DCollection"):
            yield surface_shape(np.concatenate([np.empty((0, 3)), *artist._segments3d]))
        elif _is(artist, "ContourSet"):
            yield contour_shape(artist)
        elif _part_name(artist) == "bodies":
            yield area_shape([_of_unit_width(artist)])
        elif _is(artist, "PolyCollection") and not _is(artist, "PolyQuadMesh"):
            paths = artist.get_paths()
            yield area_shape([piece for p in paths for piece in pieces_of(p.vertices, p.codes)])


def _of_unit_width(violin: Any) -> Array:
    corners = np.concatenate([_floats(path.vertices) for path in violin.get_paths()])
    across = corners[:, int(violin.t_direction == "x")]
    middle = (across.min() + across.max()) / 2
    across[:] = middle + (across - middle) / (np.ptp(across) or 1)
    return corners


def _faces(surface: Any) -> tuple[Array, Array]:
    """Returns which numbers only pad the smaller faces, and all faces. Neither is public."""
    padding = np.asarray(surface._invalid_vertices)[..., None]
    return np.broadcast_to(padding, surface._faces.shape), surface._faces


def _first(*texts: str) -> str:
    return next((text.strip()[:MAX_TEXT] for text in texts if text.strip()), "")


def _plot(axes: Any) -> Plot:
    figure, (bars, used) = axes.figure, _bars(axes)
    legends = _visible(filter(None, [axes.get_legend(), *figure.legends]))
    x_sharers = axes.get_shared_x_axes().get_siblings(axes)
    y_sharers = axes.get_shared_y_axes().get_siblings(axes)
    return Plot(
        *_lines_and_points(axes),
        bars,
        list(_images(axes)),
        list(filter(None, _shapes(axes, used))),
        axes.get_xscale(),
        axes.get_yscale(),
        _first(*map(axes.get_title, ("center", "left", "right")), figure.get_suptitle()),
        _first(*(a.get_xlabel() for a in (axes, *x_sharers)), figure.get_supxlabel()),
        _first(*(a.get_ylabel() for a in (axes, *y_sharers)), figure.get_supylabel()),
        [text.get_text()[:MAX_TEXT] for legend in legends for text in legend.get_texts()],
    )


def _in_reading_order(figure: Any) -> list[Any]:
    mappables = [each for axes in figure.axes for each in (*axes.images, *axes.collections)]
    colour_bars = [each.colorbar.ax for each in mappables if each.colorbar]

    def place(axes: Any) -> tuple[float, float]:
        box = axes.get_position(original=True)
        return -round(box.y1, 2), round(box.x0, 2)

    shown = (a for a in _visible(figure.axes) if a.get_label() != "<colorbar>")
    return sorted((axes for axes in shown if axes not in colour_bars), key=place)


def drawing_of(*artists: Any) -> Drawing | None:
    """Reads figures or axes. Any other artist, such as a line, stands for its axes."""
    found: dict[Any, None] = {}
    for artist in artists:
        if _is(artist, "FigureBase"):
            found |= dict.fromkeys(_in_reading_order(artist))
        elif artist.axes:
            found[artist.axes] = None
        else:
            return None
    return Drawing([plot for plot in map(_plot, found) if _holds_data(plot)])


def _holds_data(plot: Plot) -> bool:
    return bool(plot.lines or plot.images or plot.shapes or plot.points.size + plot.bars.bases.size)
