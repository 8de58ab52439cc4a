import logging
from functools import wraps
from typing import Any

from allauth.account.utils import get_next_redirect_url
from allauth.socialaccount.adapter import get_adapter
from allauth.socialaccount.providers.base import AuthProcess
from allauth.socialaccount.providers.oauth2.client import OAuth2Error
from allauth.socialaccount.providers.oauth2.views import OAuth2CallbackView
from django.conf import settings
from django.contrib import messages
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_safe
from requests import RequestException

from ..accounts.decorators import View, require_get_or_post, sign_in_required
from ..accounts.forms import ConfirmPasswordForm
from ..accounts.models import User
from ..core.exceptions import Refused
from ..core.post_data import data_if_pressed
from ..study.guests import shorten_visitor_session
from .adapter import EMAIL_TAKEN_KEY
from .connections import connection_of, disconnect, issuer

logger = logging.getLogger(__name__)

MAX_NEXT_CHARACTERS = 1000


def campus_required(view: View) -> View:
    """Gives a 404 unless campus sign-in is set up, and an error page if the provider fails."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponseBase:
        if not settings.KAVRA_CAMPUS:
            raise Http404
        try:
            return view(request)
        except (RequestException, OAuth2Error) as error:
            logger.error("The campus provider cannot be used: %.300s", _cause(error))
            return redirect("campus_unavailable")

    return guarded


def _cause(error: Exception) -> str:
    return f"{error} ({error.__cause__})" if error.__cause__ else str(error)


def _provider(request: HttpRequest) -> Any:
    return get_adapter().get_provider(request, issuer())


def _go_to_provider(request: HttpRequest, process: str, **options: Any) -> HttpResponse:
    """Renders a page that forwards to the provider.

    A redirect would not work: browsers check every redirect after a form against the CSP's form-
    action, and the hosts that a campus redirects through are not known.
    """
    next_url = _provider(request).redirect(request, process, **options)
    return render(request, "campus/redirect_to_provider.html", {"address": next_url.url})


@campus_required
@require_get_or_post
def start(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("account_login")
    options = {"separate": "separate" in request.POST}
    # Any visitor can create this session, so keep it small and short-lived.
    shorten_visitor_session(request)
    next_url = (get_next_redirect_url(request) or "")[:MAX_NEXT_CHARACTERS]
    return _go_to_provider(request, AuthProcess.LOGIN, next_url=next_url, data=options)


@campus_required
@require_GET
def callback(request: HttpRequest) -> HttpResponse:
    view = OAuth2CallbackView.adapter_view(_provider(request).get_oauth2_adapter(request))
    try:
        response: HttpResponse = view(request)
    except IntegrityError:
        # Two tabs made the same account at once, and the other one is signed in.
        return redirect("account_login")
    return response


@campus_required
@require_safe
def taken(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated or EMAIL_TAKEN_KEY not in request.session:
        return redirect("campus")
    return render(request, "campus/email_taken.html", request.session[EMAIL_TAKEN_KEY])


@campus_required
@require_safe
def unavailable(request: HttpRequest) -> HttpResponse:
    return render(request, "campus/unavailable.html")


@campus_required
@require_get_or_post
@sign_in_required
def connection(request: HttpRequest, user: User) -> HttpResponse:
    if data_if_pressed(request, "disconnect"):
        try:
            disconnect(user)
        except Refused as refusal:
            messages.error(request, str(refusal))
        return redirect("campus")
    form = ConfirmPasswordForm(request, user, data_if_pressed(request, "connect"))
    if form.is_valid():
        # On a shared computer, the campus may still remember the person before.
        return _go_to_provider(request, AuthProcess.CONNECT, auth_params={"prompt": "login"})
    context = {"form": form, "connection": connection_of(user)}
    return render(request, "campus/connection.html", context)
