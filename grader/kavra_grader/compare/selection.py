"""Chooses which of an answer's prints are graded, so that labels and debug prints do no harm.

The choice depends on the prints' shapes and order, and never on their values. Otherwise an answer
could print many guesses and have the right one picked.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from .grid import BOOLEAN, WHOLE, Grid, PrintedSet
from .labels import is_text
from .prints import Output, Print
from .tolerance import Scalar

# Beyond this product of prints and expected items, prints are only matched one to one.
MAX_JOIN_WORK = 1_000_000
MAX_LABEL_GROUPS = 5
TEXT = "text"
ShapeOf = Callable[[Any], Hashable]


class Selection(NamedTuple):
    """The items that are graded, and the prints that hold them."""

    items: list[Any]
    prints: list[Print]
    ignores_values: bool = False
    """Whether more than labels was left out."""


class _Candidate(NamedTuple):
    print: Print
    readings: Sequence[list[Any]]


def _kind(item: Any) -> Hashable:
    if isinstance(item, Scalar):
        return "boolean" if isinstance(item, bool) else "number"
    if isinstance(item, Grid | list | tuple) and not is_text(item):
        return "array"
    return TEXT if is_text(item) else type(item).__name__


def _shape(item: Any) -> Hashable:
    if isinstance(item, Grid):
        return item.shape, bool(item.kinds.size and item.kinds.flat[0] == BOOLEAN)
    if isinstance(item, PrintedSet):
        return PrintedSet
    return len(item) if (kind := _kind(item)) == "array" else kind


def _with_brackets(shape_of: ShapeOf) -> ShapeOf:
    """Also tells tuples from arrays, since a printed `x.shape` is a tuple."""
    return lambda item: TEXT if is_text(item) else (shape_of(item), _is_tuple(item))


def _is_tuple(item: Any) -> bool:
    return item.from_tuple if isinstance(item, Grid) else isinstance(item, tuple)


def _is_whole(item: Any) -> bool:
    return isinstance(item, Grid) and bool((item.kinds == WHOLE).all())


def _shape_unless_a_shape(item: Any) -> Hashable:
    """Where real numbers are expected, `(2, 3)` is a printed shape and not the result."""
    return tuple if _is_tuple(item) and _is_whole(item) else _shape(item)


def _layout(items: list[Any], shape_of: ShapeOf) -> tuple[Hashable, ...]:
    """A run of words counts as one, or its length would tell `prime` from `not prime`."""
    runs = groupby(map(shape_of, items))
    return tuple(shape for key, run in runs for shape in ([TEXT] if key == TEXT else run))


def _joined(candidates: Sequence[_Candidate], reading: int) -> Selection:
    items = [item for each in candidates for item in each.readings[reading]]
    return Selection(items, [each.print for each in candidates])


def _all_prints(expected: Output, candidates: list[_Candidate]) -> Selection | None:
    for reading in range(len(candidates[0].readings)):
        whole = _joined(candidates, reading)
        pairs = zip(expected, whole.items, strict=False)
        if len(whole.items) == len(expected) and all(_kind(a) == _kind(b) for a, b in pairs):
            return whole
    return None


def _one_to_one(
    expected: Output, candidates: list[_Candidate], shape_of: ShapeOf
) -> Selection | None:
    """Going backwards, takes for each expected print the last one that has its layout."""
    remaining, chosen = reversed(candidates), []
    for wanted in reversed(expected.prints):
        layout = _layout(wanted.items, shape_of)
        fitting = (
            _Candidate(each.print, [items])
            for each in remaining
            for items in each.readings
            if _layout(items, shape_of) == layout
        )
        if not (found := next(fitting, None)):
            return None
        chosen.append(found)
    return _joined(chosen[::-1], 0)


def _split_otherwise(
    expected: Output, candidates: list[_Candidate], reading: int, shape_of: ShapeOf
) -> Selection | None:
    """Takes the last prints that together have the expected shapes, however they are split."""
    if len(candidates) * len(expected) > MAX_JOIN_WORK:
        return None
    # Bit n of these numbers stands for the place after n expected items.
    places: dict[Hashable, int] = defaultdict(int)
    for at, item in enumerate(expected):
        places[shape_of(item)] |= 1 << at
    reached, ends = 1, []
    for each in candidates:
        front = reached
        for item in each.readings[reading]:
            front = (front & places[shape_of(item)]) << 1
        ends.append(front)
        reached |= front
    at, chosen = len(expected), []
    for each, front in zip(reversed(candidates), reversed(ends), strict=True):
        if front >> at & 1:
            chosen.append(each)
            at -= len(each.readings[reading])
    return None if at else _joined(chosen[::-1], reading)


def _cuts_a_series(chosen: Selection, candidates: list[_Candidate]) -> bool:
    """Tells whether a print was left out that holds the same kinds of things as a chosen one."""
    kept, kind_of = set(chosen.prints), _with_brackets(_kind)
    kinds: dict[bool, set[frozenset[Hashable]]] = {True: set(), False: set()}
    for each in candidates:
        kinds[each.print in kept].add(frozenset(map(kind_of, each.readings[0])))
    return not kinds[True].isdisjoint(kinds[False])


def _attempts(
    expected: Output, candidates: list[_Candidate], *, is_series: bool
) -> Iterator[tuple[Selection | None, bool]]:
    """Yields choices, the likeliest first, and for each whether its length must be exact."""
    yield _one_to_one(expected, candidates, _with_brackets(_shape)), is_series
    loosely = _shape if any(map(_is_whole, expected)) else _shape_unless_a_shape
    yield _one_to_one(expected, candidates, loosely), is_series
    # Several values in one print may be a series too, as in `print(*xs)`.
    exact_length = is_series or len(expected) > len(expected.prints)
    for reading in range(len(candidates[0].readings)):
        yield _split_otherwise(expected, candidates, reading, loosely), exact_length
    # Nothing has the right shape, so this only finds the print that the feedback is about.
    for shape_of in (_with_brackets(_kind), _kind):
        yield _one_to_one(expected, candidates, shape_of), is_series


def _some_prints(
    expected: Output, candidates: list[_Candidate], *, is_series: bool
) -> Selection | None:
    for chosen, exact_length in _attempts(expected, candidates, is_series=is_series):
        if chosen and not (exact_length and _cuts_a_series(chosen, candidates)):
            return chosen
    return None


def _series_by_label(expected: Output, candidates: list[_Candidate]) -> Selection | None:
    """Looks for the whole series among the prints that share a label, or that have none."""
    groups = defaultdict(list)
    for each in reversed(candidates):
        groups[tuple(item for item in each.print.items if type(item) is str)].append(each)
    if len(groups) < 2:
        return None
    large = [group[::-1] for group in groups.values() if len(group) >= len(expected.prints)]
    found = (_some_prints(expected, group, is_series=True) for group in large[:MAX_LABEL_GROUPS])
    return next(filter(None, found), None)


def select(expected: Output, got: Output, *, is_series: bool) -> Selection:
    """Returns what is graded of `got`.

    In a series the number of prints is part of the answer, as in a countdown. So one print more
    of the same kind is a fault, and is not ignored.
    """
    everything, drops = Selection(got, got.prints), got.may_drop_prints
    if expected.has_text:
        candidates = [_Candidate(each, [each.items]) for each in got.prints]
    else:
        candidates = [_Candidate(each, each.readings) for each in got.prints if each.readings[0]]
    if not expected or not candidates or (got.too_long and (is_series or not drops)):
        return everything
    if not got.too_long and (whole := _all_prints(expected, candidates)):
        return whole
    chosen = _some_prints(expected, candidates, is_series=is_series) if drops else None
    if drops and not chosen and is_series and not expected.has_text:
        chosen = _series_by_label(expected, candidates)
    if chosen:
        return chosen._replace(ignores_values=got.too_long or len(chosen.prints) < len(candidates))
    return everything if got.too_long else _joined(candidates, 0)
