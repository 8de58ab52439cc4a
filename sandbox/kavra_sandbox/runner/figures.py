"""Keeps track of the figures that a program draws, and renders them.

As on a desktop, `plt.show()` finishes the open figures, so that the next call starts a new one.
No file can be written, so `savefig` shows its figure instead.
Each call of a job starts without figures, unless it only inspects those of the program.
"""

import math
import re
import sys
from contextlib import suppress
from typing import Any

import numpy as np

from .drawings import drawing_of
from .library_values import Array, Drawing, TooLarge
from .values import Opaque

MAX_PICTURES, MAX_PIXELS, MAX_SIDE = 4, 340_000, 1000


def _flattened(value: Any) -> list[Any]:
    if isinstance(value, np.ndarray) and value.dtype.kind == "O":
        return list(value.flat)
    return list(value) if isinstance(value, list | tuple) else [value]


def _read(*artists: Any) -> Drawing | Opaque | None:
    try:
        return drawing_of(*artists)
    except TooLarge as error:
        return Opaque(str(error))


def _pixels(figure: Any) -> Array:
    width, height = figure.get_size_inches()
    figure.set_dpi(min(100, math.sqrt(MAX_PIXELS / width / height), MAX_SIDE / max(width, height)))
    if figure.get_layout_engine() is None:
        # Otherwise the labels of a small figure are cut off.
        figure.set_layout_engine("tight")
    canvas = sys.modules["matplotlib.backends.backend_agg"].FigureCanvasAgg(figure)
    canvas.draw()
    colours, opacity = np.split(np.asarray(canvas.buffer_rgba()), [3], axis=2)
    return np.where(opacity, colours, 255).astype(np.uint8)


class Figures:
    """The figures of one job, in a process that has loaded pyplot."""

    def __init__(self, pyplot: Any) -> None:
        self._pyplot = pyplot
        self._shown: list[Any] = []
        self._of_program: list[Any] | None = None
        pyplot.close("all")
        # Plain functions, since pyplot sets attributes on them.
        pyplot.show = lambda *_, block=None, **__: None if block is False else self._show()
        pyplot.Figure.show = lambda figure, *_, **__: self._keep(figure)
        # The first job of a child finds the real method.
        save = vars(pyplot.Figure.savefig).setdefault("real", pyplot.Figure.savefig)

        def savefig(figure: Any, fname: Any, **options: Any) -> None:
            self._keep(figure)
            if hasattr(fname, "write"):
                save(figure, fname, **options)

        vars(savefig)["real"] = save
        pyplot.Figure.savefig = savefig

    def _open(self) -> list[Any]:
        return [self._pyplot.figure(number) for number in self._pyplot.get_fignums()]

    def _keep(self, figure: Any) -> None:
        if figure not in self._shown:
            self._shown.append(figure)

    def _show(self) -> None:
        for figure in self._open():
            self._keep(figure)
        self._pyplot.close("all")

    def _drawn(self) -> list[Any]:
        self._show()
        return [figure for figure in self._shown if figure.axes]

    def start_call(self, source: str, namespace: dict[str, Any]) -> None:
        drawn = self._drawn()
        self._of_program = drawn if self._of_program is None else self._of_program
        named = (namespace.get(name) for name in re.findall(r"\w+", source))
        modules = (str(getattr(value, "__module__", "")) for value in named)
        runs_program = any(name == "__main__" or name.startswith("library.") for name in modules)
        self._shown = [] if runs_program else list(self._of_program)

    def reopen(self) -> None:
        """Makes the last figure that was shown the current one, for a test's `plt.gcf()`."""
        if self._shown and not self._pyplot.get_fignums():
            self._pyplot.figure(self._shown[-1])

    def _meant_by(self, value: Any) -> list[Any] | None:
        """The figures or axes that a call's value stands for, or None if it is another value."""
        parts = _flattened(value)
        artist = sys.modules["matplotlib.artist"].Artist
        if parts and all(isinstance(part, artist) for part in parts):
            drawing = _read(*parts)
            # After `show`, `plt.gcf()` gives a new and empty figure.
            return parts if getattr(drawing, "axes", drawing) else self._drawn() or parts
        # scikit-learn's displays have `figure_`.
        only_draws = value is None or value is self._pyplot or hasattr(value, "figure_")
        return (self._drawn() or None) if only_draws else None

    def graded(self, value: Any) -> Any:
        """Returns what the call drew if that is its result, and otherwise its value."""
        meant = self._meant_by(value)
        return (meant and _read(*meant)) or value

    def pictures(self, value: Any) -> list[tuple[object, Array]]:
        """Renders the figures in the call's value, or else all that it drew."""
        artists = [*(self._meant_by(value) or self._drawn())]
        artist = sys.modules["matplotlib.artist"].Artist
        artists += [part for part in _flattened(value) if isinstance(part, artist) and not artists]
        figures = dict.fromkeys(each.get_figure(root=True) for each in artists)
        rendered: list[tuple[object, Array]] = []
        for figure in list(figures)[:MAX_PICTURES]:
            # A figure that cannot be rendered, as with broken maths in a label, is left out.
            with suppress(Exception):
                rendered.append((_read(figure), _pixels(figure)))
        return rendered


def track_figures() -> Figures | None:
    pyplot = sys.modules.get("matplotlib.pyplot")
    return Figures(pyplot) if pyplot else None
