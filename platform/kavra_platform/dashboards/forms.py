from datetime import date
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from ..classes.models import Class
from .scope import Scope

EARLIEST, LATEST = date(2000, 1, 1), date(2999, 12, 31)


def _day(label: Any) -> forms.DateField:
    out_of_range = _("Give a day between the years 2000 and 2999.")
    return forms.DateField(
        label=label,
        required=False,
        widget=forms.DateInput({"type": "date"}),
        validators=[
            MinValueValidator(EARLIEST, out_of_range),
            MaxValueValidator(LATEST, out_of_range),
        ],
    )


class ScopeForm(forms.Form):
    section = forms.ChoiceField(
        label=_("Section"),
        required=False,
        error_messages={"invalid_choice": _("This class has no such section.")},
    )
    since = _day(_("First day"))
    until = _day(_("Last day"))

    def __init__(self, klass: Class, data: QueryDict) -> None:
        super().__init__(data)
        self.klass = klass
        self.sections = {str(section.pk): section for section in klass.sections.all()}
        choices = [("", _("All")), *((pk, each.name) for pk, each in self.sections.items())]
        self.fields["section"].choices = choices  # type: ignore[attr-defined]

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and until < since:
            self.add_error("until", _("The period ends before it begins."))

    def scope(self) -> Scope:
        data = self.cleaned_data
        return Scope(self.klass, self.sections.get(data["section"]), data["since"], data["until"])

    def query(self) -> str:
        """Returns the filter as a query string, for links that keep it."""
        chosen = {name: value for name, value in self.cleaned_data.items() if value}
        return f"?{urlencode(chosen)}" if chosen else ""
