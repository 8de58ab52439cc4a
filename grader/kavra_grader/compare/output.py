"""A question's `compare` key, which compares values and printed output."""

import sys
from collections.abc import Set
from typing import Any, Literal, Self

import numpy as np
from pydantic import PrivateAttr, model_validator

from kavra_sandbox import Table

from ..result import ArrayPair, Feedback, TablePair
from ..text import Text
from . import wording
from .containers import container_difference
from .difference import Difference, first_difference, in_order_of
from .display import array_pairs
from .explain import explain, within
from .explain_output import explain_items, graded_note, one_item
from .printed_tables import without_dtypes
from .prints import Output, read_exactly, read_values
from .selection import Selection, select
from .source_hints import narrow_bits, single_prints
from .table_display import table_pairs
from .tolerance import Tolerance
from .up_to import UpTo, nearest_equivalent, nearest_items, reordered_prints

# For each unit of the expected size. `np.float64(1.5), ` takes four.
TOKENS_EACH = 8
SPARE_TOKENS = 1000
CONTAINERS = {
    list: wording.LIST,
    tuple: wording.TUPLE,
    np.ndarray: wording.ARRAY,
    Table: wording.TABLE,
}
UP_TO_NOTES = {
    "order": wording.ANY_ORDER,
    "sign": wording.ANY_SIGN,
    "labels": wording.ANY_LABELS,
}


class Comparison(Tolerance):
    """How an answer's values and output are compared with the solution's."""

    mode: Literal["values", "exact"] = "values"
    extra: Literal["ignore", "refuse"] = "ignore"
    up_to: UpTo | None = None
    types: Literal["loose", "strict"] = "loose"
    # An expected output of more prints than this comes from a loop.
    _single_prints: int = PrivateAttr(sys.maxsize)
    _drops_prints: bool = PrivateAttr(True)
    _uses_pandas: bool = PrivateAttr(False)

    @model_validator(mode="after")
    def _validate(self) -> Self:
        if self.mode == "exact" and self.up_to in ("sign", "labels"):
            raise ValueError(f"`up_to: {self.up_to}` needs values; remove `mode: exact`")
        return self

    def merged(self, other: "Comparison | None") -> Self:
        """Returns this comparison with the keys that the author wrote in `other`."""
        if other is None:
            return self
        return self.model_copy(update={key: getattr(other, key) for key in other.model_fields_set})

    def for_solution(self, solution: str, inputs: str = "") -> Self:
        """Returns this comparison, fitted to a solution and to the code that makes its inputs."""
        fitted = self.model_copy()
        fitted._single_prints = single_prints(solution)
        fitted._narrow_bits = narrow_bits(f"{solution}\n{inputs}")
        fitted._uses_pandas = "pandas" in solution or "pandas" in inputs
        return fitted

    def keeping_all_prints(self) -> Self:
        """Returns a comparison that reads outputs of which only labels may be ignored."""
        strict = self.model_copy()
        strict._drops_prints = False
        return strict

    def same(self, expected: Any, got: Any) -> bool:
        """Compares two normalised values, or two results of `read`."""
        if isinstance(expected, Output) and isinstance(got, Output):
            if len(expected) == len(got) and self._equal(expected, got):
                return True
            if len(got) <= len(expected) and not (self.up_to or got.too_long):
                # There is nothing that could be left out.
                return False
            graded = self.graded(expected, got)
            return self._equal(self._nearest_items(expected, graded), graded.items)
        if self.types == "strict" and self._container_difference(expected, got):
            return False
        return self._equal(self._nearest(expected, got), got)

    def _equal(self, expected: Any, got: Any) -> bool:
        return first_difference(expected, got, self) is None

    def _container_difference(self, expected: Any, got: Any) -> Difference | None:
        return container_difference(expected, got, any_order=self.up_to == "order")

    def _nearest(self, expected: Any, got: Any) -> Any:
        return nearest_equivalent(expected, got, self.up_to, self) if self.up_to else expected

    def _up_to_note(self, feedback: list[Feedback]) -> list[Feedback]:
        if self.up_to and any(item.code in ("values", "text") for item in feedback):
            return one_item("up-to", UP_TO_NOTES[self.up_to])
        return []

    def explain_value(
        self, expected: Any, got: Any, where: Text, roundings: Set[int] | None
    ) -> list[Feedback]:
        """Says how two normalised values differ. There is no feedback exactly when they match."""
        feedback = []
        if difference := first_difference(self._nearest(expected, got), got, self):
            feedback = explain(difference, where, self, roundings)
            feedback += self._up_to_note(feedback)
        if self.types == "strict" and (found := self._container_difference(expected, got)):
            names = {"expected": CONTAINERS[found.expected], "got": CONTAINERS[found.got]}
            remark = wording.OTHER_CONTAINER.format(**names)
            feedback += one_item(
                "type", wording.PLACED.format(where=within(where, found), remark=remark)
            )
        return feedback

    def value_arrays(self, expected: Any, got: Any) -> tuple[ArrayPair, ...]:
        """The arrays of two normalised values, for a page to draw side by side."""
        return array_pairs(self._nearest(expected, got), got, self)

    def value_tables(self, expected: Any, got: Any) -> tuple[TablePair, ...]:
        """The data frames of two normalised values, for a page to show side by side."""
        return table_pairs(self._nearest(expected, got), got, self)

    def read(self, output: str, size: int | None = None) -> Output:
        """Reads printed text. With the expected `size`, a far longer text is not read in full."""
        limit = sys.maxsize if size is None else SPARE_TOKENS + TOKENS_EACH * size
        if self.mode == "values" and self._uses_pandas:
            output = without_dtypes(output)
        read = read_values(output, limit) if self.mode == "values" else read_exactly(output, limit)
        read.may_drop_prints = self._drops_prints
        return read

    def _is_series(self, expected: Output) -> bool:
        return len(expected.prints) > self._single_prints

    def graded(self, expected: Output, got: Output) -> Selection:
        """Returns the part of an answer's output that is compared."""
        if self.mode == "exact" or self.extra == "refuse":
            return Selection(got, got.prints)
        return select(expected, got, is_series=self._is_series(expected))

    def _nearest_items(self, expected: Output, graded: Selection) -> list[Any]:
        if not self.up_to or len(expected) != len(graded.items):
            return expected
        if self.mode == "exact":
            return in_order_of(expected, graded.items, self)
        if self.up_to == "order" and self._is_series(expected) and len(expected.prints) > 1:
            return reordered_prints(expected, graded, self)
        return nearest_items(expected, graded.items, self.up_to, self)

    def explain_output(
        self, expected: Output, got: Output, roundings: Set[int] | None
    ) -> list[Feedback]:
        """Says how two results of `read` differ. There is no feedback exactly when they match."""
        if self.same(expected, got):
            return []
        if not got:
            return one_item("missing-output", wording.NOTHING_PRINTED)
        graded = self.graded(expected, got)
        if got.too_long and not graded.ignores_values:
            return one_item("extra-output", wording.FAR_TOO_LONG)
        place = wording.OUTPUT_LINE if self.mode == "exact" else wording.OUTPUT_ITEM
        wanted = self._nearest_items(expected, graded)
        feedback = explain_items(wanted, graded.items, place, self, roundings)
        return feedback + self._up_to_note(feedback) + graded_note("extra-output", got, graded)

    def ignored_output(self, expected: Output, got: Output) -> list[Feedback]:
        """Says which prints of a passing output were graded, if others were ignored."""
        if len(expected) == len(got) and self._equal(expected, got):
            return []
        return graded_note("ignored-output", got, self.graded(expected, got))

    def output_arrays(self, expected: Output, got: Output) -> tuple[ArrayPair, ...]:
        """The arrays of two results of `read`, for a page to draw side by side."""
        graded = self.graded(expected, got)
        # Words are left out, so that one more or less does not put the arrays out of step.
        wanted, given = (
            [item for item in items if not isinstance(item, str)]
            for items in (self._nearest_items(expected, graded), graded.items)
        )
        return array_pairs(wanted, [*given, *[None] * len(wanted)][: len(wanted)], self)
