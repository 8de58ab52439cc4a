"""Adapts django-allauth: throttled sign-in, and sign-up that a setting can turn off."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.core.validators import MaxLengthValidator

from .models import User
from .throttle import count_password_guess

MAX_EMAIL_LENGTH = 254


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def add_message(self, request: Any, level: int, template: str = "", *a: Any, **k: Any) -> None:
        # The header already shows who is signed in.
        if not template.endswith(("logged_in.txt", "logged_out.txt")):
            super().add_message(request, level, template, *a, **k)

    def authenticate(self, request: Any, **credentials: str) -> Any:
        if not (attempt := count_password_guess(request, credentials["email"])):
            raise self.validation_error("too_many_login_attempts")
        if user := super().authenticate(request, **credentials):
            attempt.delete()
        return user

    def login(self, request: Any, user: User) -> None:
        # Django expects a cron job to do this, and Kavra has none.
        request.session.clear_expired()
        super().login(request, user)

    def clean_email(self, email: str) -> str:
        """Refuses an address that is longer than its column, which allauth would cut short."""
        MaxLengthValidator(MAX_EMAIL_LENGTH)(email)
        return email

    def is_open_for_signup(self, request: Any) -> bool:
        return bool(settings.KAVRA_SIGNUP)

    def is_safe_url(self, url: str) -> bool:
        try:
            return bool(super().is_safe_url(url))
        except ValueError:
            return False
