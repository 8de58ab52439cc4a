"""The forms on one learner's page of the gradebook."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from ..classes.models import Assignment, Class
from ..courses.models import Question
from ..courses.templatetags.lessons import title_of, translated


class OverrideForm(forms.Form):
    question = forms.ModelChoiceField(Question.objects.none(), label=_("Question"))
    percent = forms.FloatField(label=_("Score, in percent"), min_value=0, max_value=100)
    reason = forms.CharField(label=_("Reason"), max_length=500, help_text=_("The learner sees it."))

    def __init__(self, klass: Class, data: Any, *, shows_titles: bool) -> None:
        super().__init__(data)
        assigned = Question.objects.filter(assigned__assignment__in=klass.assignments.all())
        questions = assigned.filter(voided=False).select_related("lesson").defer("lesson__steps")
        field: Any = self.fields["question"]
        field.queryset = questions.distinct().order_by("lesson__position", "position")
        field.label_from_instance = lambda question: (
            f"{translated(question.lesson.title)}, {question.position + 1}: "
            f"{title_of(question) if shows_titles else question.slug}"
        )


class ExcusalForm(forms.Form):
    assignment = forms.ModelChoiceField(Assignment.objects.none(), label=_("Assignment"))
    reason = forms.CharField(
        label=_("Reason"), max_length=500, required=False, help_text=_("The learner sees it.")
    )

    def __init__(self, klass: Class, data: Any) -> None:
        super().__init__(data, prefix="excusal")
        field: Any = self.fields["assignment"]
        field.queryset = klass.assignments.select_related("lesson").defer("lesson__steps")
        field.label_from_instance = lambda assignment: translated(assignment.lesson.title)
