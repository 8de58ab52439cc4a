"""A guest is a user whom only a session knows. They are never signed in, so no guard admits one."""

import secrets
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from ..accounts.models import User
from ..grading.queue import TooManyGuests, hand_over
from ..submissions.models import Result, Submission
from .models import Draft, HintUse, Visit

SESSION_KEY = "guest"
KEPT_FOR = timedelta(days=90)
MOST_NEW_A_MINUTE = 300


def _guests_session(request: HttpRequest) -> User | None:
    number = request.session.get(SESSION_KEY)
    return User.objects.filter(pk=number, is_guest=True).first() if number else None


def learner_of(request: HttpRequest) -> User | None:
    """None for a visitor who has not answered anything yet."""
    if request.user.is_authenticated:
        return request.user
    return _guests_session(request) if settings.KAVRA_GUESTS else None


def new_guest(request: HttpRequest) -> User:
    """Raises TooManyGuests."""
    guests, now = User.objects.filter(is_guest=True), timezone.now()
    if guests.filter(date_joined__gt=now - timedelta(minutes=1)).count() >= MOST_NEW_A_MINUTE:
        raise TooManyGuests
    # Each newcomer clears away more than one, so nothing needs a timer.
    for forgotten in guests.filter(date_joined__lt=now - KEPT_FOR)[:2]:
        forgotten.delete()
    guest = User.objects.create_user(f"{secrets.token_hex(12)}@guest.invalid", is_guest=True)
    request.session[SESSION_KEY] = guest.pk
    request.session.set_expiry(now + KEPT_FOR)
    return guest


@transaction.atomic
def adopt_guest(request: HttpRequest, user: User, **_: object) -> None:
    """Gives the session's guest's work to whoever signs in. Their own notes stand."""
    guest = _guests_session(request)
    if request.session.pop(SESSION_KEY, None):
        request.session.set_expiry(None)
    # Waits for an answer that is being stored. A stronger lock would deadlock with a result.
    if not guest or not User.objects.select_for_update(no_key=True).filter(pk=guest.pk).exists():
        return
    Submission.objects.filter(learner=guest).update(learner=user)
    hand_over(guest, user)
    # After the tickets, whose locks have waited for any result that was being stored.
    Result.objects.filter(learner=guest).update(learner=user)
    for model, subject in ((Draft, "question"), (HintUse, "question"), (Visit, "lesson")):
        theirs = {f"{subject}__in": model.objects.filter(learner=user).values(subject)}
        model.objects.filter(learner=guest).exclude(**theirs).update(learner=user)
    guest.delete()
