from typing import Any

from django import forms
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from ...classes.models import Class
from ...core.languages import languages
from .delimited import DIALECTS


def _dialects() -> list[tuple[str, str]]:
    excel = {
        ",": _("Excel in {language}: commas, and 1.5"),
        ";": _("Excel in {language}: semicolons, and 1,5"),
    }
    choices = [
        (code, excel[DIALECTS[code].separator].format(language=name))
        for code, name in languages().items()
    ]
    return [*choices, ("plain", str(_("A program, such as pandas or R")))]


class ExportForm(forms.Form):
    layout = forms.ChoiceField(
        label=_("Layout"),
        required=False,
        choices=[
            ("wide", _("Wide: a row for each learner")),
            ("long", _("Long: a row for each learner and question")),
            ("canvas", _("For importing into Canvas, as CSV")),
            ("moodle", _("For importing into Moodle, as CSV")),
        ],
    )
    section = forms.ChoiceField(label=_("Section"), required=False)
    dialect = forms.ChoiceField(
        label=_("A CSV file is for"),
        required=False,
        choices=_dialects,
    )
    format = forms.ChoiceField(choices=[("xlsx", "xlsx"), ("csv", "CSV")])

    def __init__(self, klass: Class, data: Any) -> None:
        super().__init__(data, initial={"dialect": get_language()})
        self.sections = {str(section.pk): section for section in klass.sections.all()}
        field = self.fields["section"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [("", _("All")), *((pk, each.name) for pk, each in self.sections.items())]
