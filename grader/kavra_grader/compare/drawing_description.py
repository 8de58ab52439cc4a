"""Describes a figure in words, for a reader who cannot see its picture."""

from collections.abc import Iterator
from functools import reduce
from itertools import islice
from typing import Any

import numpy as np

from kavra_sandbox import Drawing, Plot

from ..text import Text
from . import drawing_wording as say

MAX_SENTENCES, MAX_CURVES, MAX_BARS, MAX_WORDS = 20, 4, 12, 80


def _numbers(values: Any) -> str:
    text = ", ".join(f"{number:.4g}" for number in np.ravel(values))
    return f"({text})" if np.size(values) > 1 else text


def _range(values: Any) -> dict[str, str]:
    finite = values[np.isfinite(values)]
    low, high = (finite.min(), finite.max()) if finite.size else (np.nan, np.nan)
    return {"low": _numbers(low), "high": _numbers(high)}


def _words(text: str) -> str:
    return "".join(sign if sign.isprintable() else " " for sign in text[:MAX_WORDS])


def _sentences(plot: Plot) -> Iterator[Text]:
    for part, sentence in say.TEXTS.items():
        if text := getattr(plot, part):
            yield sentence.format(text=_words(text))
    for axis, scale in (("x", plot.xscale), ("y", plot.yscale)):
        if scale == "log":
            yield say.LOG_SCALE.format(axis=axis)
    for line in plot.lines[:MAX_CURVES]:
        ends = {"start": _numbers(line.points[0]), "end": _numbers(line.points[-1])}
        curve = say.CURVE.format(**ends, **_range(line.points[:, 1]))
        yield say.STRAIGHT_LINE if line.endless else curve
    if len(plot.lines) > MAX_CURVES:
        yield say.MORE_CURVES.format(count=len(plot.lines) - MAX_CURVES)
    if count := len(plot.points):
        low, high = _numbers(plot.points.min(axis=0)), _numbers(plot.points.max(axis=0))
        yield say.POINTS.format(count=count, low=low, high=high)
    if count := len(plot.bars.centres):
        names = (
            map(_words, plot.bars.names) if plot.bars.names else map(_numbers, plot.bars.centres)
        )
        pairs = islice(zip(names, plot.bars.heights, strict=True), MAX_BARS)
        values = [f"{name}: {_numbers(height)}" for name, height in pairs]
        yield say.BARS.format(count=count, values="; ".join(values + ["…"] * (count > MAX_BARS)))
    for image in plot.images:
        yield say.IMAGE.format(rows=image.shape[0], columns=image.shape[1], **_range(image))
    if plot.shapes:
        yield say.SHAPES.format(count=len(plot.shapes))
    if plot.legend:
        yield say.LEGEND.format(text=_words(", ".join(plot.legend)))


def describe(drawing: Drawing) -> Text:
    def sentences() -> Iterator[Text]:
        for number, plot in enumerate(drawing.axes, 1):
            if len(drawing.axes) > 1:
                yield say.SUBPLOT.format(number=number)
            yield from _sentences(plot)

    first, *others = list(islice(sentences(), MAX_SENTENCES)) or [say.EMPTY]
    return reduce(lambda text, more: say.JOINED.format(first=text, second=more), others, first)
