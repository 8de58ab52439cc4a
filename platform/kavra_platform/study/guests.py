"""Guests: learners who have a `User` row but are known only by their session.

A guest is never signed in, so every view that requires a sign-in refuses them.
"""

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
from ..submissions.models import GiveUp, Result, Submission
from . import drafts
from .models import HintUse, Visit

SESSION_KEY = "guest"
GUEST_LIFETIME = timedelta(days=90)
MAX_NEW_GUESTS_PER_MINUTE = 300
VISITOR_SESSION_AGE = timedelta(hours=1)


def _guest_in_session(request: HttpRequest) -> User | None:
    guest_id = request.session.get(SESSION_KEY)
    return User.objects.filter(pk=guest_id, is_guest=True).first() if guest_id else None


def learner_of(request: HttpRequest) -> User | None:
    """Returns the signed-in user or the session's guest, or None for any other visitor."""
    if request.user.is_authenticated:
        return request.user
    return _guest_in_session(request) if settings.KAVRA_GUESTS else None


def create_guest(request: HttpRequest) -> User:
    """Creates a guest and stores it in the session. Raises TooManyGuests or OverQuota."""
    guests, now = User.objects.filter(is_guest=True), timezone.now()
    if (
        guests.filter(date_joined__gt=now - timedelta(minutes=1)).count()
        >= MAX_NEW_GUESTS_PER_MINUTE
    ):
        raise TooManyGuests
    # Each new guest deletes up to two expired ones, so no periodic job is needed.
    for expired in guests.filter(date_joined__lt=now - GUEST_LIFETIME)[:2]:
        expired.delete()
    request.session.clear_expired()
    quotas.reserve_for_guests(2 * ROW_BYTES)
    guest = User.objects.create_user(f"{secrets.token_hex(12)}@guest.invalid", is_guest=True)
    request.session[SESSION_KEY] = guest.pk
    request.session.set_expiry(now + GUEST_LIFETIME)
    return guest


def shorten_visitor_session(request: HttpRequest) -> None:
    """Makes the session expire soon, unless it belongs to an account or a guest."""
    if not request.user.is_authenticated and SESSION_KEY not in request.session:
        request.session.clear_expired()
        request.session.set_expiry(VISITOR_SESSION_AGE)


@transaction.atomic
def merge_guest_into_account(request: HttpRequest, user: User, **unused: object) -> None:
    """Moves the work of the session's guest to the user who signs in.

    Where both have a hint use, a give-up or a visit, the account's is kept.
    """
    guest = _guest_in_session(request)
    request.session.pop(SESSION_KEY, None)
    request.session.set_expiry(None)
    # Waits for any answer being stored. A stronger lock would deadlock with storing a result.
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
    # Results move after the tickets, because locking those waits for any result being stored.
    Result.objects.filter(learner=guest).update(learner=user)
    drafts.merge(guest, user)
    for model, subject in ((HintUse, "question"), (GiveUp, "question"), (Visit, "lesson")):
        already_has = {f"{subject}__in": model.objects.filter(learner=user).values(subject)}
        model.objects.filter(learner=guest).exclude(**already_has).update(learner=user)
    guest.delete()
