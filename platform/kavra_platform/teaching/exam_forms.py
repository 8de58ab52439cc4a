"""The forms of an exam's settings and windows."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from ..classes.models import Assignment, Extension
from .forms import AssignmentForm, ExtensionForm, LocalDateTimeField, NewAssignmentForm

ONLY_WITH_VERDICTS = _("Only with full verdicts. Otherwise the last saved answer counts.")


class ExamForm(AssignmentForm):
    opens_at = LocalDateTimeField(label=_("Opens"), help_text=_("Learners can start from then."))
    due_at = LocalDateTimeField(
        label=_("Closes"), help_text=_("Whoever starts late has only until then.")
    )

    class Meta:
        model = Assignment
        fields = [
            *("opens_at", "due_at", "duration", "access_code", "feedback", "draw"),
            *("attempts", "scoring", "scores_at", "keys_at"),
        ]
        field_classes = dict.fromkeys(["scores_at", "keys_at"], LocalDateTimeField)
        help_texts = {
            "duration": _("It starts when the learner presses Start."),
            "access_code": _("To read out in the room. Leave it empty for none."),
            "draw": AssignmentForm.Meta.help_texts["draw"],
            "attempts": ONLY_WITH_VERDICTS,
            "scoring": ONLY_WITH_VERDICTS,
            "scores_at": _("Leave it empty to release them by hand."),
            "keys_at": _("Leave it empty to release them by hand."),
        }

    def clean(self) -> None:
        super().clean()
        if not self.errors:
            _check_length(self, self.cleaned_data["duration"])


def _check_length(form: "forms.ModelForm[Any]", minutes: int) -> None:
    window = form.cleaned_data["due_at"] - form.cleaned_data["opens_at"]
    if window.total_seconds() < 60 * minutes:
        form.add_error("due_at", _("The window must be at least as long as the exam."))


class NewExamForm(NewAssignmentForm, ExamForm):
    class Meta(ExamForm.Meta):
        fields = ["lesson", *ExamForm.Meta.fields]


class WindowForm(ExtensionForm):
    opens_at = LocalDateTimeField(label=_("Opens"))
    due_at = LocalDateTimeField(label=_("Closes"))

    class Meta:
        model = Extension
        fields = ["enrolment", "section", "opens_at", "due_at"]

    def clean(self) -> None:
        if not self.errors:
            self.check_whose()
            _check_length(self, self.instance.assignment.duration)
