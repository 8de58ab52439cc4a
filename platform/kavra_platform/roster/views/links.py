"""The pages of invitation and reset links. A GET changes nothing, as mail scanners open links."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from ...accounts.decorators import require_get_or_post
from ...accounts.models import User
from ...accounts.throttle import count_mail
from ...core.exceptions import Refused
from ...core.post_data import data_if_pressed
from ...mail import outbox
from .. import forgotten_passwords, invitations, password_resets
from ..forms.accounts import AccountForm, AddressForm, PasswordForm


def link_expired(request: HttpRequest) -> HttpResponse:
    return render(request, "roster/link_expired.html", status=404)


def invitation_page(
    request: HttpRequest,
    template: str,
    context: dict[str, Any],
    *,
    accept: Callable[[User, bool], object],
    next_url: str,
    email: str,
    name: str = "",
) -> HttpResponse:
    """Shows an invitation, and accepts it with the signed-in account or a new one.

    `accept` gets the account and whether it is new. `template` extends
    roster/accept_invitation_base.html.
    """
    offered = invitations.unused_email(email)
    form = AccountForm(
        request.POST if "password1" in request.POST else None,
        initial={"name": name, "email": offered},
    )
    try:
        if request.user.is_authenticated:
            if data_if_pressed(request, "accept"):
                accept(request.user, False)
                return redirect(next_url)
        elif form.is_valid():
            data = form.cleaned_data
            user = invitations.create_account(
                data["email"], data["name"], data["password1"], lambda new: accept(new, True)
            )
            login(request, user)
            messages.success(request, _("You sign in as %(email)s.") % {"email": user.email})
            return redirect(next_url)
    except Refused as refusal:
        messages.error(request, str(refusal))
    shown = {"form": form, "email": email, "is_taken": offered != email}
    return render(request, template, context | shown)


@never_cache
@require_get_or_post
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    if not (enrolment := invitations.invited_enrolment(token)):
        return link_expired(request)
    return invitation_page(
        request,
        "roster/invitation.html",
        {"enrolment": enrolment},
        accept=lambda user, is_new: invitations.accept(token, user, made_account=is_new),
        next_url=reverse("own_grades", args=[enrolment.klass.slug]),
        email=enrolment.email,
        name=enrolment.name,
    )


def _new_password_page(
    request: HttpRequest, account: User | None, save: Callable[[str], User | None]
) -> HttpResponse:
    if not account:
        return link_expired(request)
    form = PasswordForm(request.POST or None)
    if not form.is_valid():
        return render(request, "roster/reset.html", {"form": form, "account": account})
    if not (user := save(form.cleaned_data["password"])):
        return link_expired(request)
    login(request, user)
    messages.success(request, _("Your new password is set."))
    return redirect("home")


@never_cache
@require_get_or_post
def password_reset(request: HttpRequest, token: str) -> HttpResponse:
    reset, save = password_resets.reset_for(token), partial(password_resets.set_password, token)
    return _new_password_page(request, reset.user if reset else None, save)


@never_cache
@require_get_or_post
def password_reset_by_mail(request: HttpRequest, token: str) -> HttpResponse:
    save = partial(forgotten_passwords.set_password, token)
    return _new_password_page(request, forgotten_passwords.account_for(token), save)


@never_cache
@require_get_or_post
def forgot_password(request: HttpRequest) -> HttpResponse:
    form = AddressForm(request.POST or None)
    if outbox.is_on() and form.is_valid():
        if count_mail(request, email := form.cleaned_data["email"]):
            forgotten_passwords.send_link(email)
            messages.success(request, _("If an account has this address, a link is on its way."))
            return redirect("account_login")
        form.add_error(None, _("Too many mails were asked for. Try again in an hour."))
    return render(request, "roster/forgot_password.html", {"form": form})
