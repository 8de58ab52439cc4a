"""Tells an edit of a question's wording from an edit that may change grades."""

from typing import Any

from pydantic import BaseModel

from kavra_grader.items import Item
from kavra_grader.question import QuestionSpec
from kavra_grader.text import Text

from .models import QuestionVersion

NEVER_GRADED = {"hints", "points", "mistakes", "expected", "waive", "rubric"}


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


def grade_alike(old: QuestionVersion, new: QuestionVersion) -> bool:
    """Whether the two versions give every answer the same score, in the variants that both have."""
    keys = [variant.key for variant in old.template.pool] if old.template else [""]
    shared = [(old.spec_for(key), spec) for key in keys if (spec := new.spec_for(key))]
    return bool(shared) and all(_graded_part(one) == _graded_part(other) for one, other in shared)
