"""The forms that invitation links and password reset links lead to."""

from allauth.account.forms import SignupForm
from django import forms
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _


class AccountForm(SignupForm):  # type: ignore[misc]
    def validate_unique_email(self, value: str) -> str:
        """Skips the check: `create_account` makes it, with a more helpful message."""
        return value


class AddressForm(forms.Form):
    email = forms.EmailField(label=_("Email"), widget=forms.EmailInput({"autocomplete": "email"}))


class PasswordForm(forms.Form):
    password = forms.CharField(
        label=_("New password"),
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
