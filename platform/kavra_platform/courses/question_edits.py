"""Tells an edit of a question's wording from an edit that may change grades."""

from typing import Any

from pydantic import BaseModel

from kavra_grader.items import Item
from kavra_grader.question import QuestionSpec
from kavra_grader.text import Text

NEVER_GRADED = {"hints", "points", "mistakes", "expected", "waive"}


def _graded_part(value: Any) -> Any:
    if isinstance(value, BaseModel):
        # A test's points, unlike the question's, change the score.
        left_out = NEVER_GRADED if isinstance(value, QuestionSpec) else ()
        fields = {k: v for k, v in value if k not in left_out and not isinstance(v, Text | None)}
        # An item without an id is known by its text.
        return (value.key if isinstance(value, Item) else "", _graded_part(fields))
    if isinstance(value, dict):
        return [(key, _graded_part(entry)) for key, entry in value.items()]
    return [_graded_part(entry) for entry in value] if isinstance(value, tuple) else repr(value)


def grade_alike(one: QuestionSpec[Any], other: QuestionSpec[Any]) -> bool:
    """Whether the two versions give every answer the same score."""
    return bool(_graded_part(one) == _graded_part(other))
