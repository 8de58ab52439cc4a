"""Says in words how a printed output differs from the expected one."""

from collections.abc import Callable, Sequence, Set
from typing import Any

from ..result import Feedback, as_code
from ..text import Text
from . import wording
from .difference import first_difference
from .display import written
from .explain import explain
from .prints import Output
from .selection import Selection
from .tolerance import Tolerance


def _left_over(short: Sequence[Any], long: Sequence[Any], same: Callable[..., bool]) -> list[Any]:
    """Returns what `long` has besides `short`. It is empty unless `long` has all of `short`."""
    matched, rest = 0, []
    for item in long:
        if matched < len(short) and same(short[matched], item):
            matched += 1
        else:
            rest.append(item)
    return rest if matched == len(short) else []


def _quoted(item: Any) -> str:
    return as_code(item if type(item) is str else written(item))


def one_item(code: str, message: Text) -> list[Feedback]:
    return [Feedback(code=code, message=message)]


def explain_items(
    expected: list[Any],
    got: list[Any],
    place: Text,
    tolerance: Tolerance,
    roundings: Set[int] | None,
) -> list[Feedback]:
    """Describes the first difference. `place` names an item by its `{number}`."""

    def equal(wanted: Any, given: Any) -> bool:
        return first_difference(wanted, given, tolerance) is None

    if len(got) > len(expected) and (extra := _left_over(expected, got, equal)):
        return one_item("extra-output", wording.EXTRA_OUTPUT.format(item=_quoted(extra[0])))
    if len(got) < len(expected) and (
        missing := _left_over(got, expected, lambda a, b: equal(b, a))
    ):
        return one_item("missing-output", wording.MISSING_OUTPUT.format(item=_quoted(missing[0])))
    feedback = []
    for number, (wanted, given) in enumerate(zip(expected, got, strict=False), 1):
        if difference := first_difference(wanted, given, tolerance):
            where = place.format(number=number) if len(expected) > 1 else wording.OUTPUT
            feedback = explain(difference, where, tolerance, roundings)
            break
    if len(got) < len(expected):
        feedback += one_item("missing-output", wording.FEWER_ITEMS)
    elif len(got) > len(expected):
        feedback += one_item("extra-output", wording.MORE_ITEMS)
    return feedback


def graded_note(code: str, got: Output, graded: Selection) -> list[Feedback]:
    """Says which prints were graded, if any with a value were ignored."""
    if not graded.ignores_values:
        return []
    line = got.text.count("\n", 0, graded.prints[0].start) + 1
    printed = as_code(got.text_of(graded.prints))
    return one_item(code, wording.GRADED_PRINT.format(printed=printed, line=line))
