"""A reduction whose axis is not kept, so that it broadcasts along the wrong side."""

from collections.abc import Iterator

from .....translation import gettext
from ..edits import Edit, code, together
from ..occurrences import each_use
from ..recognise.norms import variances
from ..recognise.reductions import NOUNS, Reduction, by_function
from ..recognise.softmaxes import Softmax, other_reductions, softmaxes
from ..rule import Variant
from ..solution import Solution

ID = "missing-keepdims"
SAY = gettext(
    "Your {noun} loses the axis that it runs along, so its results no longer line up with the "
    "values they came from. Print its shape, and think about how it broadcasts."
)


def _without_keepdims(group: list[Reduction]) -> Edit:
    return together(reduction.along(reduction.axis, keep=False) for reduction in group)


def _with_other_variance(solution: Solution, group: list[Reduction]) -> Edit:
    """Swaps `var` and a variance by hand, since only the latter inherits the wrong mean."""
    spreads = [reduction for reduction in group if reduction in variances(solution)]
    means = [r for r in group if r.call.name == "mean" and r not in spreads]
    if len(spreads) != 1 or len(means) != 1:
        return {}
    by_hand = "_np.mean((x - _np.mean(x, axis)) ** 2, axis)"
    other = {"mean": "_np.var(x, axis)", "var": by_hand, "std": f"_np.sqrt({by_hand})"}
    new = code(other[spreads[0].call.name], x=means[0].call.args[0], axis=means[0].axis)
    return _without_keepdims(group) | {spreads[0].node: new}


def _in_softmaxes(group: list[Softmax]) -> Iterator[Variant]:
    totals = _without_keepdims([softmax.total for softmax in group])
    peaks = together(s.shifted(s.total.axis, keep=False) for s in group)
    of_sum = SAY.format(noun=NOUNS["sum"])
    yield Variant(totals | together(s.shifted(s.total.axis) for s in group), of_sum)
    yield Variant(totals | together(s.unshifted() for s in group), of_sum)
    yield Variant(totals | peaks, of_sum)
    yield Variant(peaks, SAY.format(noun=NOUNS["max"]))


def variants(solution: Solution) -> Iterator[Variant]:
    found = [softmax for softmax in softmaxes(solution) if softmax.total.keeps]
    yield from _in_softmaxes(found)
    for others in by_function(solution, [r for r in other_reductions(solution) if r.keeps]):
        for chosen in [others, *([reduction] for reduction in others)]:
            yield Variant(_without_keepdims(chosen), SAY.format(noun=NOUNS[chosen[0].call.name]))
        yield Variant(_with_other_variance(solution, others), SAY.format(noun=NOUNS["mean"]))
    for softmax in found:
        for variant in _in_softmaxes([softmax]):
            yield variant
            yield from (Variant(edit, variant.say) for edit in each_use(solution, variant.edit))
