"""Changes an exercise's inputs in ways that its author could add as a draw."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
MAX_CELLS = 20_000
NAN, EPSILONS = ("missing-max-subtraction",), ("missing-epsilon", "epsilon-outside-root")
LENGTHS = ("mask-offset", "scale-by-length", "missing-transpose", "swapped-operands")


def _redrawn(array: Array, shape: tuple[int, ...], rng: np.random.Generator) -> Array:
    """Draws new cells. The dtype and the signs are kept, since the solution may rely on them."""
    if not array.size or np.prod(shape) > MAX_CELLS or not np.isfinite(array).all():
        return array
    if array.dtype.kind == "b":
        return np.resize(array, shape)
    if np.unique(array).tolist() == [0, 1]:
        return rng.integers(0, 2, shape).astype(array.dtype)
    if array.dtype.kind in "iu":
        low, high = int(array.min()), int(array.max())
        return rng.integers(low, high + 2 * (low == high), shape, array.dtype, endpoint=True)
    size = min(float(np.abs(array).max()) or 1, 2)
    return (size * rng.uniform(-1 if (array < 0).any() else 0.05, 1, shape)).astype(array.dtype)


def _same(shape: tuple[int, ...]) -> tuple[int, ...]:
    return shape


@dataclass(frozen=True)
class EdgeInput:
    """One way to change inputs. `remedy` completes the advice "add a draw with …"."""

    remedy: str
    reshape: Callable[[tuple[int, ...]], tuple[int, ...]] = _same
    scale: float = 1
    """The factor for arrays of floats."""
    times: int = 1
    """The factor for single whole numbers."""
    first_only: bool = False
    first_row: bool | None = None
    """What the first row of a mask is filled with."""
    only_for: tuple[str, ...] = ()
    """The mistakes that it is meant for. Others would differ by rounding or by accident."""
    needs: str = ""
    """A word that the mistaken line must contain for this change to apply."""

    def applied(self, names: Mapping[str, Any]) -> dict[str, Any]:
        rng = np.random.default_rng(0)
        arrays = 0

        def change(value: Any) -> Any:
            nonlocal arrays
            if isinstance(value, dict):
                return {key: change(entry) for key, entry in value.items()}
            if isinstance(value, np.ndarray) and value.ndim and value.dtype.kind in "biuf":
                arrays += 1
                reshape = _same if self.first_only and arrays > 1 else self.reshape
                array = _redrawn(value, reshape(value.shape), rng).copy()
                if array.dtype.kind == "b" and self.first_row is not None and array.ndim > 1:
                    array[..., :1, :] = self.first_row
                return array if array.dtype.kind == "b" or self.scale == 1 else array * self.scale
            if isinstance(value, list | tuple):
                return type(value)(map(change, value))
            if isinstance(value, float):
                return value * rng.uniform(0.5, 0.9)
            is_whole = isinstance(value, int | np.integer) and not isinstance(value, bool)
            return value * self.times if is_whole and value > 0 else value

        return {name: change(value) for name, value in names.items()}


def _tripled(shape: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(3 * side for side in shape)


def _longer(shape: tuple[int, ...]) -> tuple[int, ...]:
    return (*shape[:-2], shape[-2] + 3, shape[-1]) if len(shape) > 1 else shape


EDGE_INPUTS = (
    EdgeInput("random values, with no symmetry or special numbers"),
    EdgeInput("another number of rows, unlike the number of columns", _longer),
    EdgeInput("arrays of different lengths", _longer, first_only=True, only_for=LENGTHS),
    EdgeInput("larger arrays", _tripled),
    EdgeInput("other sizes and whole numbers", _tripled, times=3),
    EdgeInput("other whole numbers", times=3),
    EdgeInput(
        "a matrix, not only vectors",
        lambda shape: (shape[0] + 1, *shape) if len(shape) == 1 else shape,
        needs="axis",
    ),
    EdgeInput("very large values, such as logits near 1000", scale=2000, only_for=NAN),
    EdgeInput("values that differ by only about 0.001", scale=0.001, only_for=EPSILONS),
    EdgeInput("a mask that hides a whole row", first_row=False, only_for=("fully-masked-row",)),
    EdgeInput("a mask that hides a whole row", first_row=True, only_for=("fully-masked-row",)),
)
