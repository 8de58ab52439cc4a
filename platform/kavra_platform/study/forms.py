import json
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from kavra_grader.grading import ANSWER_BYTES
from kavra_grader.question import QuestionSpec

from ..fields import as_stored

# Twice an answer's limit, so that a program that is too long is kept while the learner shortens it.
MAX_PROGRAM_DRAFT_BYTES = 2 * ANSWER_BYTES
MAX_OTHER_DRAFT_BYTES = 32 * 1024


class DraftForm(forms.Form):
    """The fields that `drafts.js` posts. No page shows the errors, so they are not translated."""

    typed = forms.CharField(max_length=MAX_PROGRAM_DRAFT_BYTES)
    writer = forms.SlugField(max_length=32, required=False)
    edit = forms.IntegerField(min_value=0, max_value=2**31 - 1, required=False)
    base = forms.CharField(max_length=50, required=False)
    settles = forms.CharField(max_length=2000, required=False)

    def __init__(self, data: Any, spec: QuestionSpec[Any]) -> None:
        super().__init__(data)
        is_long = spec.needs_sandbox or spec.rubric_items()
        self._max_bytes = MAX_PROGRAM_DRAFT_BYTES if is_long else MAX_OTHER_DRAFT_BYTES

    @classmethod
    def of(cls, typed: dict[str, list[str]], spec: QuestionSpec[Any]) -> "DraftForm":
        return cls({"typed": json.dumps(typed, ensure_ascii=False)}, spec)

    def clean_typed(self) -> dict[str, list[str]]:
        try:
            typed = json.loads(self.cleaned_data["typed"])
        except (ValueError, RecursionError):
            typed = None
        if not isinstance(typed, dict) or not all(
            isinstance(values, list) and all(isinstance(value, str) for value in values)
            for values in typed.values()
        ):
            raise forms.ValidationError("It must be a JSON map from names to lists of strings.")
        if len(as_stored(typed)) > self._max_bytes:
            raise forms.ValidationError(f"It is over the limit of {self._max_bytes // 1024} KB.")
        return typed


class JoinForm(forms.Form):
    number = forms.CharField(label=_("Your student number"), max_length=64, required=False)
