"""A sum, a mean or the like along another axis, or along none."""

from collections.abc import Iterator
from itertools import islice, zip_longest

from .....text import Text
from .....translation import gettext
from ..edits import together
from ..flow import literal
from ..occurrences import each_use
from ..recognise.reductions import NOUNS, Reduction, by_function
from ..recognise.softmaxes import Softmax, other_reductions, softmaxes
from ..rule import Variant
from ..solution import Solution

ID = "wrong-axis"
COLUMNS = gettext(
    "Your columns add up to 1; each row should. Look at the axis of the sum that you divide by."
)
FIRST = gettext(
    "You normalise along the first axis. In a matrix your columns add up to 1; each row should."
)
ROWS = gettext(
    "Your rows add up to 1; each column should. Look at the axis of the sum that you divide by."
)
OTHER = gettext(
    "Your {noun} runs along the wrong axis. Which values belong together, and which axis lists "
    "them?"
)
WHOLE = gettext(
    "You take one {noun} of the whole array, which mixes values that should be kept apart. "
    "Along which axis should it run?"
)


def _other_axes(reduction: Reduction) -> list[int | None]:
    # In a matrix -2 is 0 and 1 is -1, but in a batch or a vector each gives something else.
    if reduction.number in (-1, 1):
        return [-2, None, 0, -reduction.number]
    return [axis for axis in (-1, None, 0, 1) if axis != reduction.number]


def _message(reduction: Reduction, axis: int | None) -> Text:
    return (WHOLE if axis is None else OTHER).format(noun=NOUNS[reduction.call.name])


def _softmax_message(softmax: Softmax, right: float | None, axis: int | None) -> Text:
    if softmax.quotient and right in (-1, 1) and axis in (-2, 0):
        return COLUMNS if axis == -2 else FIRST
    if softmax.quotient and right in (0, -2) and axis == -1:
        return ROWS
    return _message(softmax.total, axis)


def _in_softmaxes(solution: Solution, group: list[Softmax]) -> Iterator[Variant]:
    total = group[0].total
    # An `axis` parameter that only the tests fill in need not mean rows, and may be ignored.
    called = solution.calls_of.get(solution.names.scope(total.node))
    right = total.number if called else literal(total.axis)
    for axis in _other_axes(total) + ([-1] if right is None else []):
        say = _softmax_message(group[0], right, axis)
        totals = together(s.total.along(axis, keep=True) for s in group)
        peaks = together(s.shifted(axis) for s in group)
        yield Variant(totals | peaks, say)
        yield Variant(totals | together(s.shifted(s.total.axis) for s in group), say)
        # One maximum for the whole array cancels out, so it is no mistake of axis.
        if axis in (-2, -1, 0):
            yield Variant(peaks, OTHER.format(noun=NOUNS["max"]))


def _in_others(group: list[Reduction]) -> Iterator[Variant]:
    for axis in _other_axes(group[0]):
        for chosen in [group, *([reduction] for reduction in group)]:
            edit = together(r.along(axis, keep=r.keeps) for r in chosen)
            yield Variant(edit, _message(chosen[0], axis))
        if group[0].number == 0 and axis is not None:
            yield Variant(
                together(r.along(axis, keep=True) for r in group), _message(group[0], axis)
            )


def variants(solution: Solution) -> Iterator[Variant]:
    found = [softmax for softmax in softmaxes(solution) if softmax.total.axis]
    alike = [softmax for softmax in found if softmax.total.number == found[0].total.number]
    searches = [_in_softmaxes(solution, some) for some in [alike, *([s] for s in found)] if some]
    searches += map(_in_others, by_function(solution, other_reductions(solution)))
    for turn in zip_longest(*searches):
        yield from filter(None, turn)
    for softmax in found:
        for variant in islice(_in_softmaxes(solution, [softmax]), 2):
            yield from (Variant(edit, variant.say) for edit in each_use(solution, variant.edit))
