"""Lays an array out as rows of cells, for a table."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from django import template

from kavra_grader.result import Array

register = template.Library()
MOST_CELLS = 400


@dataclass(frozen=True)
class Row:
    index: str
    cells: list[tuple[str, bool]]


@register.inclusion_tag("submissions/array.html")
def array_table(array: Array, caption: str, differing: tuple[int, ...]) -> dict[str, Any]:
    rows, marked = [], set(differing)
    if array.cells and array.shape and math.prod(array.shape) <= MOST_CELLS:
        texts = [f"{cell:.6g}" if isinstance(cell, float) else str(cell) for cell in array.cells]
        width = array.shape[-1]
        for number, index in enumerate(np.ndindex(array.shape[:-1])):
            cells = [
                (texts[at], at in marked) for at in range(number * width, (number + 1) * width)
            ]
            rows.append(Row(", ".join(map(str, index)), cells))
    return {"caption": caption, "shape": str(array.shape), "rows": rows}
