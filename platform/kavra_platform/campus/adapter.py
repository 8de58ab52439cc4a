"""Maps a campus identity to an account, by its issuer and subject and never by its email."""

import logging
from typing import Any, NoReturn

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.providers.base import AuthError, AuthProcess
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from ..accounts.models import User
from ..core.exceptions import Refused
from ..roster.invitations import unused_email, usable_email
from .connections import connect

logger = logging.getLogger(__name__)

EMAIL_TAKEN_KEY = "campus_address_taken"


def _redirect_now(route: str) -> NoReturn:
    raise ImmediateHttpResponse(redirect(route))


class CampusAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest, sociallogin: Any) -> bool:
        """Allows everyone whom the campus signs in. KAVRA_SIGNUP applies only to other visitors."""
        return True

    def populate_user(self, request: HttpRequest, sociallogin: Any, data: dict[str, str]) -> User:
        user: User = sociallogin.user
        user.email = usable_email(data.get("email", ""), "campus.invalid")
        user.name = (data["name"] or user.email.partition("@")[0])[:150]
        return user

    def pre_social_login(self, request: HttpRequest, sociallogin: Any) -> None:
        if sociallogin.state.get("process") == AuthProcess.CONNECT:
            self._connect(request, sociallogin)
        if sociallogin.is_existing:
            return
        claimed = sociallogin.user.email
        sociallogin.user.email = unused_email(claimed)
        if sociallogin.user.email != claimed and not sociallogin.state["data"]["separate"]:
            request.session[EMAIL_TAKEN_KEY] = {
                "email": claimed,
                "next": sociallogin.state.get("next", ""),
            }
            _redirect_now("campus_taken")

    def _connect(self, request: HttpRequest, sociallogin: Any) -> NoReturn:
        if not request.user.is_authenticated:
            _redirect_now("account_login")
        try:
            connect(request.user, sociallogin.account)
            messages.success(request, _("Your campus account is connected."))
        except Refused as refusal:
            messages.error(request, str(refusal))
        _redirect_now("campus")

    def save_user(self, request: HttpRequest, sociallogin: Any, form: Any = None) -> Any:
        # Otherwise a failure could leave an account with neither a password nor a connection.
        with transaction.atomic():
            return super().save_user(request, sociallogin, form)

    def on_authentication_error(
        self,
        request: HttpRequest,
        provider: Any,
        error: str | None = None,
        exception: Exception | None = None,
        extra_context: Any = None,
    ) -> NoReturn:
        if exception:
            raise exception
        if error == AuthError.CANCELLED:
            messages.warning(request, _("Campus sign-in was cancelled or refused."))
        elif "state" in extra_context:
            logger.error("The campus provider answered %.100r", request.GET.get("error"))
            _redirect_now("campus_unavailable")
        else:
            messages.warning(request, _("This campus sign-in has expired. Start again."))
        _redirect_now("campus" if request.user.is_authenticated else "account_login")
