from django import forms
from django.utils.translation import gettext_lazy as _

from ..accounts.models import User


class OverrideForm(forms.Form):
    email = forms.EmailField(label=_("The learner’s email"))
    percent = forms.IntegerField(label=_("Score, in percent"), min_value=0, max_value=100)
    reason = forms.CharField(label=_("Reason"), max_length=500)

    def clean_email(self) -> User:
        if not (learner := User.objects.filter(email=self.cleaned_data["email"].lower()).first()):
            raise forms.ValidationError(_("Nobody has signed up with this address."))
        return learner
