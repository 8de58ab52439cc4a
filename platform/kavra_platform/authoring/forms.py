from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext_lazy as _

from ..accounts.models import User
from ..courses.models import Reveal
from ..policy.course_access import editable_courses
from .uploads import MAX_BYTES


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("A lesson file, or a zipped course"),
        widget=forms.FileInput({"accept": ".yaml,.yml,.zip"}),
    )
    into = forms.ChoiceField(label=_("A single lesson goes into"), required=False)

    def __init__(self, author: User, *data: Any) -> None:
        super().__init__(*data)
        slugs = editable_courses(author).values_list("slug", flat=True)
        choices = [("", _("A course of its own")), *((slug, slug) for slug in slugs)]
        self.fields["into"].choices = choices  # type: ignore[attr-defined]

    def clean_file(self) -> UploadedFile:
        file: UploadedFile = self.cleaned_data["file"]
        if (file.size or 0) > MAX_BYTES:
            raise forms.ValidationError(_("This file is over the limit of 100 MB."))
        if not str(file.name).lower().endswith((".yaml", ".yml", ".zip")):
            raise forms.ValidationError(_("Choose a .yaml, .yml or .zip file."))
        return file


class VisibilityForm(forms.Form):
    reveal = forms.ChoiceField(
        label=_("Show answers"),
        choices=Reveal.choices,
        help_text=_("A class may choose otherwise. Only a class has deadlines."),
    )
    private = forms.BooleanField(label=_("Private: only for its classes"), required=False)
