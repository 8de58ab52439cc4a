"""The form that adds or edits one person on a roster."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from ...classes.models import Enrolment
from ..reading.tables import clean_text


class EnrolmentForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Enrolment
        fields = ["number", "name", "email", "section", "listed"]
        labels = {
            "number": _("Student number"),
            "name": _("Name"),
            "email": _("Email"),
            "section": _("Section"),
            "listed": _("Put them on the list"),
        }
        help_texts = {
            "listed": _("Only if you know whose account this is: imports will then match it.")
        }

    def __init__(self, enrolment: Enrolment, data: QueryDict | None) -> None:
        super().__init__(data, instance=enrolment)
        fields: dict[str, Any] = self.fields
        fields["section"].queryset = enrolment.klass.sections.all()
        fields["section"].required = False
        if enrolment.listed or not enrolment.pk:
            del fields["listed"]

    def clean_number(self) -> str:
        return clean_text(self.cleaned_data["number"])

    def clean_email(self) -> str:
        return str(self.cleaned_data["email"]).lower()
