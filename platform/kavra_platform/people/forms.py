from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from ..accounts.models import User
from ..classes.models import Staff
from ..courses.models import Course
from .erasure import roster_entries
from .models import SITE_RIGHTS

KINDS = [
    ("", _("Everyone")),
    ("admins", _("Site admins")),
    ("teachers", _("Teachers")),
    ("authors", _("Authors")),
    ("deactivated", _("Deactivated accounts")),
    ("simulated", _("Simulated learners")),
]


class RightsForm(forms.Form):
    is_author = forms.BooleanField(
        label=_("Author"), required=False, help_text=_("Uploads courses, and edits their own.")
    )
    is_teacher = forms.BooleanField(
        label=_("Teacher"), required=False, help_text=_("Starts classes.")
    )
    is_superuser = forms.BooleanField(
        label=_("Admin"), required=False, help_text=_("Sees and changes everything.")
    )


class RightsInvitationForm(forms.Form):
    """The base of the forms that grant rights. Their fields are named as in RightsInvitation."""

    email = forms.EmailField(
        label=_("Email"),
        max_length=254,
        help_text=_("You get a link to give them. They need no account yet."),
    )

    def clean_email(self) -> str:
        return str(self.cleaned_data["email"]).lower()


class StaffForm(RightsInvitationForm):
    role = forms.ChoiceField(label=_("Role"), choices=Staff.Role.choices, initial="assistant")


class OwnerForm(RightsInvitationForm):
    course = forms.ModelChoiceField(
        Course.objects.all(), label=_("Course"), to_field_name="slug", empty_label=None
    )


class SiteRightsForm(RightsForm, RightsInvitationForm):
    def clean(self) -> None:
        if not any(map(self.cleaned_data.get, SITE_RIGHTS)):
            self.add_error(None, _("Tick at least one right."))


class RosterEntries(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    widget = forms.CheckboxSelectMultiple

    def label_from_instance(self, obj: Any) -> str:
        return f"{obj.klass}: {obj} {obj.number} {obj.email}"


class EraseForm(forms.Form):
    email = forms.CharField(
        label=_("To confirm, type their email address"),
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}),
    )

    def __init__(self, person: User, data: Any) -> None:
        super().__init__(data)
        self.person = person
        self.fields["entries"] = RosterEntries(roster_entries(person), required=False)

    def clean_email(self) -> str:
        if self.cleaned_data["email"].lower() != self.person.email.lower():
            raise forms.ValidationError(_("That is not this account's address."))
        return self.person.email
