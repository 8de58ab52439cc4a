"""Compares what two programs printed."""

import sys
from collections.abc import Callable, Sequence, Set
from typing import Any, Literal

from ..result import ArrayPair, Feedback, as_code
from ..text import Text
from . import wording
from .difference import first_difference
from .display import array_pairs, written
from .explain import explain
from .grid import normalise
from .reader import UNREAD, read_output
from .tolerance import Tolerance

# For each unit of the expected size. `np.float64(1.5), ` takes four.
TOKENS_EACH = 8
SPARE_TOKENS = 1000


def _left_over(short: Sequence[Any], long: Sequence[Any], same: Callable[..., bool]) -> list[Any]:
    """What `long` has besides `short`. Empty unless all of `short` is in it, in order."""
    matched, rest = 0, []
    for item in long:
        if matched < len(short) and same(short[matched], item):
            matched += 1
        else:
            rest.append(item)
    return rest if matched == len(short) else []


def _quoted(item: Any) -> str:
    return as_code(item if isinstance(item, str) else written(item))


class Comparison(Tolerance):
    """A question's `compare` key."""

    mode: Literal["values", "exact"] = "values"

    def read(self, output: str, size: int | None = None) -> list[Any]:
        """With the `size` of what is expected, a far longer output gives only UNREAD."""
        most = sys.maxsize if size is None else SPARE_TOKENS + TOKENS_EACH * size
        if self.mode == "values":
            return [normalise(item) for item in read_output(output, most)]
        lines = output.replace("\r\n", "\n").replace("\r", "\n").rstrip().split("\n", most)
        if len(lines) > most:
            return [UNREAD]
        return [line.rstrip() for line in lines] if output.strip() else []

    def same(self, expected: Any, got: Any) -> bool:
        return first_difference(expected, got, self) is None

    def explain_output(
        self, expected: list[Any], got: list[Any], roundings: Set[int] | None
    ) -> list[Feedback]:
        """Takes two results of `read`. There is no feedback exactly when they match."""

        def one(code: str, message: Text) -> list[Feedback]:
            return [Feedback(code=code, message=message)]

        if expected and not got:
            return one("missing-output", wording.NOTHING_PRINTED)
        if got and got[0] is UNREAD:
            return one("extra-output", wording.FAR_TOO_LONG)
        if len(got) > len(expected) and (extra := _left_over(expected, got, self.same)):
            return one("extra-output", wording.EXTRA_OUTPUT.format(item=_quoted(extra[0])))
        if len(got) < len(expected):
            missing = _left_over(got, expected, lambda given, wanted: self.same(wanted, given))
            if missing:
                item = _quoted(missing[0])
                return one("missing-output", wording.MISSING_OUTPUT.format(item=item))
        place = wording.OUTPUT_LINE if self.mode == "exact" else wording.OUTPUT_ITEM
        for number, (wanted, given) in enumerate(zip(expected, got, strict=False), 1):
            if difference := first_difference(wanted, given, self):
                where = place.format(number=number) if len(expected) > 1 else wording.OUTPUT
                feedback = explain(difference, where, self, roundings)
                if len(got) < len(expected):
                    feedback += one("missing-output", wording.FEWER_ITEMS)
                elif len(got) > len(expected):
                    feedback += one("extra-output", wording.MORE_ITEMS)
                return feedback
        return []

    def output_arrays(self, expected: list[Any], got: list[Any]) -> tuple[ArrayPair, ...]:
        # Labels are left out, so that one word more or less does not put the arrays out of step.
        wanted, given = ([x for x in items if not isinstance(x, str)] for items in (expected, got))
        return array_pairs(wanted, [*given, *[None] * len(wanted)][: len(wanted)], self)
