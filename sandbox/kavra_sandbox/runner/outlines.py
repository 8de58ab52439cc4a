"""Reduces a filled area, a contour or a surface to a few measures and a small bitmap."""

from typing import Any

import numpy as np

from .library_values import MAX_REACH, OUTLINE_SIDES, Array, Shape

MOVE_TO = 1
STANDARD_LEVELS = np.array([0.12, 0.3, 0.55])
# An author who gives no more levels than this means exactly those, as for a decision boundary.
MOST_CHOSEN_LEVELS = 3


def pieces_of(vertices: Array, codes: Array | None) -> list[Array]:
    """Splits a path where its pen is lifted."""
    starts = np.flatnonzero(codes == MOVE_TO)[1:]
    pieces = np.split(np.asarray(vertices, float), starts)
    return [piece[np.isfinite(piece).all(axis=1)] for piece in pieces]


def _bitmap(points: Array, box: Array) -> bytes:
    side = OUTLINE_SIDES[points.shape[1]]
    cells = np.clip(np.rint(_in_cells(points, box)), 0, side - 1).astype(int)
    marked = np.zeros((side,) * points.shape[1], bool)
    marked[tuple(cells.T)] = True
    return np.packbits(marked).tobytes()


def _in_cells(points: Array, box: Array) -> Array:
    low, high = box
    spans = np.where(high > low, high - low, 1)
    return np.asarray((points - low) / spans * (OUTLINE_SIDES[points.shape[1]] - 1))


def _edges(pieces: list[Array]) -> tuple[Array, Array]:
    none = np.empty((0, 2))
    starts, ends = [piece[:-1] for piece in pieces], [piece[1:] for piece in pieces]
    return np.concatenate([none, *starts]), np.concatenate([none, *ends])


def _lengths(starts: Array, ends: Array, box: Array) -> Array:
    return np.asarray(np.abs(_in_cells(ends, box) - _in_cells(starts, box)).max(axis=1))


def _traced(pieces: list[Array], box: Array) -> bytes:
    starts, ends = _edges(pieces)
    steps = np.minimum(_lengths(starts, ends, box), OUTLINE_SIDES[2]).astype(int) + 2
    edge = np.repeat(np.arange(len(steps)), steps)
    along = (np.arange(len(edge)) - (steps.cumsum() - steps)[edge]) / (steps[edge] - 1)
    return _bitmap(starts[edge] + along[:, None] * (ends - starts)[edge], box)


def _box(points: Array) -> Array:
    return np.array([points.min(axis=0), points.max(axis=0)])


def area_shape(pieces: list[Array]) -> Shape | None:
    if not len(corners := np.concatenate([np.empty((0, 2)), *pieces])):
        return None
    area = sum(abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2 for x, y in (p.T for p in pieces))
    box = _box(corners)
    return Shape("area", np.array([*box.flat, area]), len(corners), _traced(pieces, box))


def surface_shape(vertices: Any) -> Shape | None:
    corners = np.asarray(vertices, float).reshape(-1, 3)
    if not len(corners := np.unique(corners[np.isfinite(corners).all(axis=1)], axis=0)):
        return None
    box = _box(corners)
    measures = np.array([*box.flat, corners[:, 2].mean()])
    return Shape("surface", measures, len(corners), _bitmap(corners, box))


def contour_shape(contours: Any) -> Shape:
    box = np.array([contours.sticky_edges.x, contours.sticky_edges.y], float).T
    by_level = [pieces_of(p.vertices, p.codes) for p in contours.get_paths() if len(p.vertices)]
    pieces = [piece for level in by_level for piece in level]
    ends = by_level[:1] + by_level[-1:] if contours.filled else []
    lengths = _lengths(*_edges(pieces), box)
    # Its lines are only as exact as the grid that they were computed on.
    grid_step = np.quantile(lengths, 0.75) if len(lengths) else 1
    reach = int(np.clip(np.ceil(grid_step * 0.75), 1, MAX_REACH))
    low, high, standard = float(contours.zmin), float(contours.zmax), b""
    # matplotlib has no public way to read the function. That of a triangulation is of another type.
    between = getattr(vars(contours).get("_contour_generator"), "filled", None)
    if between and low < high:
        above = (between(low + share * (high - low), np.inf) for share in STANDARD_LEVELS)
        paths = (path for region in above for path in zip(*region, strict=True))
        standard = _traced([piece for path in paths for piece in pieces_of(*path)], box)
    is_chosen = len(contours.levels) <= MOST_CHOSEN_LEVELS
    kind = "boundary" if is_chosen else "contour"
    measures, sides = np.array([*box.flat, low, high]), (_traced(end, box) for end in ends)
    return Shape(kind, measures, 0, _traced(pieces, box), reach, standard, *sides)
