from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from .matching import ClassSheet


class ColumnsForm(forms.Form):
    key = forms.TypedChoiceField(
        label=_("The column with student numbers or addresses"), coerce=int
    )
    column = forms.TypedChoiceField(
        label=_("The column with the scores"), coerce=int, required=False, empty_value=None
    )

    def __init__(self, sheet: ClassSheet, data: Any) -> None:
        super().__init__(data)
        fields: dict[str, Any] = self.fields
        fields["key"].choices = sheet.column_choices()
        fields["column"].choices = [("", "–"), *sheet.column_choices()]

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["key"] == self.cleaned_data["column"]:
            self.add_error("column", _("Choose two different columns."))


class FillForm(ColumnsForm):
    value = forms.ChoiceField(label=_("What to write in it"))
    whole = forms.BooleanField(label=_("Round to whole numbers"), required=False)

    def __init__(self, sheet: ClassSheet, data: Any, values: Iterable[tuple[str, str]]) -> None:
        super().__init__(sheet, data)
        fields: dict[str, Any] = self.fields
        fields["column"].label, fields["value"].choices = _("The column to fill in"), list(values)
