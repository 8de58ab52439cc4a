"""Forms that ask a signed-in user for their password. Each wrong guess is throttled."""

from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.forms import ChangePasswordForm
from allauth.core import context
from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from .models import User
from .throttle import count_password_guess


class ConfirmPasswordForm(forms.Form):
    """Asks for the password again, so that someone who finds a signed-in browser cannot add a
    lasting way into the account.
    """

    password = forms.CharField(
        label=_("Your Kavra password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, request: HttpRequest, user: User, data: Any = None) -> None:
        super().__init__(data)
        self._request, self._user = request, user
        if not user.has_usable_password():
            del self.fields["password"]

    def clean_password(self) -> None:
        given = {"email": self._user.email, "password": self.cleaned_data["password"]}
        if get_adapter().authenticate(self._request, **given) != self._user:
            raise forms.ValidationError(_("This is not your password."))


class ThrottledPasswordForm(ChangePasswordForm):  # type: ignore[misc]
    def clean_oldpassword(self) -> Any:
        if not (attempt := count_password_guess(context.request, self.user.email)):
            raise get_adapter().validation_error("too_many_login_attempts")
        password = super().clean_oldpassword()
        attempt.delete()
        return password
