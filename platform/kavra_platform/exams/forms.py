from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from ..classes.models import MAX_EXAM_MINUTES, Class, Enrolment
from ..teaching.forms import EnrolmentChoiceField


class MinutesForm(forms.Form):
    minutes = forms.IntegerField(label=_("Minutes"), min_value=1, max_value=MAX_EXAM_MINUTES)


class MinutesForAllForm(MinutesForm):
    reopen = forms.BooleanField(
        label=_("Also reopen it for those whose time ran out in the last hour"), required=False
    )


class TimeFactorForm(forms.Form):
    enrolment = EnrolmentChoiceField(Enrolment.objects.none(), label=_("Learner"))
    factor = forms.FloatField(
        label=_("Times the usual duration"),
        min_value=1,
        max_value=5,
        initial=1.5,
        help_text=_("1 takes the accommodation away."),
    )

    def __init__(self, klass: Class, data: QueryDict | None) -> None:
        super().__init__(data, prefix="time")
        fields: dict[str, Any] = self.fields
        fields["enrolment"].queryset = klass.enrolments.filter(dropped=False)
