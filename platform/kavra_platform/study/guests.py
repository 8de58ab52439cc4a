"""A guest is a user whom only a session knows. They are never signed in, so no guard admits one."""

import secrets
from datetime import timedelta

from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from ..accounts.models import User
from ..answering import quotas
from ..answering.storage import ROW_BYTES, bytes_stored_by
from ..grading.queue import TooManyGuests, transfer_owner
from ..submissions.models import Result, Submission
from . import drafts
from .models import HintUse, Visit

SESSION_KEY = "guest"
KEPT_FOR = timedelta(days=90)
MAX_NEW_A_MINUTE = 300
VISITORS_SESSION = timedelta(hours=1)


def _guests_session(request: HttpRequest) -> User | None:
    number = request.session.get(SESSION_KEY)
    return User.objects.filter(pk=number, is_guest=True).first() if number else None


def learner_of(request: HttpRequest) -> User | None:
    """None for a visitor who has not answered anything yet."""
    if request.user.is_authenticated:
        return request.user
    return _guests_session(request) if settings.KAVRA_GUESTS else None


def new_guest(request: HttpRequest) -> User:
    """Raises TooManyGuests or OverQuota."""
    guests, now = User.objects.filter(is_guest=True), timezone.now()
    if guests.filter(date_joined__gt=now - timedelta(minutes=1)).count() >= MAX_NEW_A_MINUTE:
        raise TooManyGuests
    # Each newcomer clears away more than one, so nothing needs a timer.
    for forgotten in guests.filter(date_joined__lt=now - KEPT_FOR)[:2]:
        forgotten.delete()
    request.session.clear_expired()
    quotas.reserve_for_guests(2 * ROW_BYTES)
    guest = User.objects.create_user(f"{secrets.token_hex(12)}@guest.invalid", is_guest=True)
    request.session[SESSION_KEY] = guest.pk
    request.session.set_expiry(now + KEPT_FOR)
    return guest


def keep_briefly(request: HttpRequest) -> None:
    """For what is put in the session of someone who has neither signed in nor answered."""
    if not request.user.is_authenticated and SESSION_KEY not in request.session:
        request.session.clear_expired()
        request.session.set_expiry(VISITORS_SESSION)


@transaction.atomic
def adopt_guest(request: HttpRequest, user: User, **unused: object) -> None:
    """Gives the session's guest's work to whoever signs in. Their own notes stand."""
    guest = _guests_session(request)
    request.session.pop(SESSION_KEY, None)
    request.session.set_expiry(None)
    # Waits for an answer that is being stored. A stronger lock would deadlock with a result.
    if not guest or not User.objects.select_for_update(no_key=True).filter(pk=guest.pk).exists():
        return
    try:
        quotas.reserve(user, bytes_stored_by(guest))
    except quotas.OverQuota:
        message = _(
            "Your account's storage is full, so what you did as a guest was not added to it. "
            "Ask the site's admin to raise the limit."
        )
        messages.warning(request, message)
        return
    Submission.objects.filter(learner=guest).update(learner=user)
    transfer_owner(guest, user)
    # After the tickets, whose locks have waited for any result that was being stored.
    Result.objects.filter(learner=guest).update(learner=user)
    drafts.merge(guest, user)
    for model, subject in ((HintUse, "question"), (Visit, "lesson")):
        theirs = {f"{subject}__in": model.objects.filter(learner=user).values(subject)}
        model.objects.filter(learner=guest).exclude(**theirs).update(learner=user)
    guest.delete()
