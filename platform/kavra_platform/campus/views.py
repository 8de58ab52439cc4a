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
from ..study.guests import keep_briefly
from .adapter import TAKEN
from .connections import connection_of, disconnect, issuer

logger = logging.getLogger(__name__)

MAX_NEXT_CHARACTERS = 1000


def with_campus(view: View) -> View:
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


def _leave(request: HttpRequest, process: str, **options: Any) -> HttpResponse:
    """A page, not a redirect. Browsers hold every redirect after a form to the CSP's form-action,
    and nobody can list the hosts that a campus will send them through."""
    onward = _provider(request).redirect(request, process, **options)
    return render(request, "campus/leaving.html", {"address": onward.url})


@with_campus
@require_get_or_post
def start(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("account_login")
    wishes = {"separate": "separate" in request.POST}
    # Anyone can have this stored, so it is small and soon gone.
    keep_briefly(request)
    onward = (get_next_redirect_url(request) or "")[:MAX_NEXT_CHARACTERS]
    return _leave(request, AuthProcess.LOGIN, next_url=onward, data=wishes)


@with_campus
@require_GET
def callback(request: HttpRequest) -> HttpResponse:
    view = OAuth2CallbackView.adapter_view(_provider(request).get_oauth2_adapter(request))
    try:
        response: HttpResponse = view(request)
    except IntegrityError:
        # Two tabs made the same account at once, and the other one is signed in.
        return redirect("account_login")
    return response


@with_campus
@require_safe
def taken(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated or TAKEN not in request.session:
        return redirect("campus")
    return render(request, "campus/taken.html", request.session[TAKEN])


@with_campus
@require_safe
def unavailable(request: HttpRequest) -> HttpResponse:
    return render(request, "campus/unavailable.html")


@with_campus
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
        return _leave(request, AuthProcess.CONNECT, auth_params={"prompt": "login"})
    context = {"form": form, "connection": connection_of(user)}
    return render(request, "campus/connection.html", context)
