"""Lays an array out as rows of cells, for a table."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from django import template

from kavra_grader.result import Array, ArrayPair, Check

register = template.Library()
MOST_CELLS = 400


@dataclass(frozen=True)
class Row:
    index: str
    cells: list[tuple[str, bool]]


def _fits(array: Array | None) -> bool:
    return bool(array and array.cells and array.shape and len(array.cells) <= MOST_CELLS)


@register.filter
def drawable_pairs(check: Check) -> list[ArrayPair]:
    """Those that differ, and are small enough to take in at a glance."""
    return [
        pair
        for pair in check.arrays
        if pair.actual and _fits(pair.actual) and _fits(pair.expected)
        if pair.differing or pair.actual.shape != pair.expected.shape
    ]


@register.inclusion_tag("submissions/array.html")
def array_table(array: Array, caption: str, differing: tuple[int, ...]) -> dict[str, Any]:
    texts = [f"{cell:.6g}" if isinstance(cell, float) else str(cell) for cell in array.cells or ()]
    rows, marked, width = [], set(differing), array.shape[-1]
    for number, index in enumerate(np.ndindex(array.shape[:-1])):
        cells = [(texts[at], at in marked) for at in range(number * width, (number + 1) * width)]
        rows.append(Row(", ".join(map(str, index)), cells))
    return {"caption": caption, "shape": str(array.shape), "rows": rows}
