"""Hands arrays to the page's script, which draws only the part that is in view."""

import json

from django import template
from django.utils.translation import get_language

from kavra_grader.result import Array, ArrayPair, Check, HeatMaps

register = template.Library()


def _is_drawable(array: Array | None) -> bool:
    return bool(array and array.cells and array.shape)


def _differs(pair: ArrayPair) -> bool:
    return bool(pair.actual and (pair.differing or pair.actual.shape != pair.expected.shape))


def _short(array: Array) -> dict[str, object]:
    cells = [float(f"{c:.10g}") if isinstance(c, float) else c for c in array.cells or ()]
    return {"shape": array.shape, "cells": cells}


@register.filter
def pictures(check: Check) -> list[str]:
    """Returns each pair of expected and actual arrays that differ, as JSON."""
    return [
        json.dumps(
            [_short(pair.expected), _short(pair.actual), pair.differing], separators=(",", ":")
        )
        for pair in check.arrays
        if pair.actual and _is_drawable(pair.actual) and _is_drawable(pair.expected)
        if _differs(pair)
    ]


@register.filter
def is_only_figure(check: Check) -> bool:
    """Says whether the check's pictures show all of the answer's value."""
    return bool(check.pictures) and (check.actual or "").startswith("Figure(")


@register.filter
def heat_maps_json(maps: HeatMaps) -> str:
    axes = [name.get(get_language()) for name in maps.axes]
    return json.dumps(
        {"axes": axes, "labels": maps.labels, **_short(maps.array)}, separators=(",", ":")
    )
