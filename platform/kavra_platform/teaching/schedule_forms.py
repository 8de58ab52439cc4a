"""The forms that schedule many lessons, move many dates, and copy a class."""

from datetime import date, time
from typing import Any

from django import forms
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _

from ..accounts.models import User
from ..classes.models import Assignment, Class
from ..courses.models import Lesson
from ..courses.templatetags.lessons import translated
from ..scoring.schedule import rules_of
from .forms import VALID_YEARS, AssignmentForm, offer_unassigned_lessons

SUNDAY = 6
MAX_DAYS = 3660


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")

    def validate(self, value: date | None) -> None:
        super().validate(value)
        if value and value.year not in VALID_YEARS:
            raise forms.ValidationError(_("Check the year."))


class ClockField(forms.TimeField):
    widget = forms.TimeInput({"type": "time"}, "%H:%M")


class ScheduleForm(forms.ModelForm):  # type: ignore[type-arg]
    lessons = forms.ModelMultipleChoiceField(
        Lesson.objects.none(), label=_("Lessons"), widget=forms.CheckboxSelectMultiple
    )
    first_day = DayField(label=_("The first one opens on"))
    opens = ClockField(label=_("Each opens at"), initial=time(0, 0))
    every = forms.IntegerField(label=_("Days between them"), min_value=1, max_value=90, initial=7)
    due_day = forms.TypedChoiceField(
        label=_("Each is due on the next"), choices=WEEKDAYS, coerce=int, initial=SUNDAY
    )
    due = ClockField(label=_("Each is due at"), initial=time(23, 59))
    late_days = forms.IntegerField(
        label=_("Days for late work"), min_value=0, max_value=365, initial=0
    )

    field_order = ["lessons", "first_day", "opens", "every", "due_day", "due", "late_days"]

    class Meta:
        model = Assignment
        fields = ["late_percent", "attempts", "scoring", "category"]
        help_texts = {"attempts": AssignmentForm.Meta.help_texts["attempts"], "category": ""}

    def __init__(self, klass: Class, teacher: User, data: Any) -> None:
        super().__init__(data)
        fields: dict[str, Any] = self.fields
        self.initial["lessons"] = list(offer_unassigned_lessons(fields["lessons"], klass, teacher))
        fields["category"].queryset, fields["category"].empty_label = klass.categories.all(), None
        if not klass.categories.exists():
            del fields["category"]


class ShiftForm(forms.Form):
    assignments = forms.ModelMultipleChoiceField(
        Assignment.objects.none(), label=_("Assignments"), widget=forms.CheckboxSelectMultiple
    )
    days = forms.IntegerField(
        label=_("Days to move them by"),
        min_value=-MAX_DAYS,
        max_value=MAX_DAYS,
        initial=7,
        help_text=_(
            "A negative number makes them earlier. Extensions move along. Once learners have "
            "answered, the opening is not put off, so that their work still counts."
        ),
    )

    def __init__(self, klass: Class, data: Any) -> None:
        super().__init__(data)
        dated = klass.assignments.exclude(opens_at=None, due_at=None)
        field: Any = self.fields["assignments"]
        field.queryset = dated.select_related("lesson").defer("lesson__steps")
        field.label_from_instance = lambda each: translated(each.lesson.title)
        self.initial["assignments"] = [
            each for each in field.queryset if rules_of(each).phase != "closed"
        ]


class CopyForm(forms.Form):
    name = forms.CharField(label=_("Name of the class"), max_length=150)
    first_day = DayField(label=_("The first date becomes"))

    def __init__(self, data: Any, old_first_day: date | None) -> None:
        super().__init__(data)
        if not old_first_day:
            del self.fields["first_day"]
