"""A learner starts a sitting, stays in contact, and hands in."""

import secrets
from datetime import datetime, timedelta

from django.db import transaction
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from ..accounts.throttle import count_access_code_guess
from ..classes.models import Sitting, SittingEvent
from ..core.exceptions import Refused
from ..study import drafts
from .examinee import Examinee

Kind = SittingEvent.Kind
# The page calls every 15 seconds, but a browser slows a tab in the background to once a minute.
LOST_AFTER = timedelta(seconds=75)
LOG_AT_MOST_EVERY = timedelta(minutes=1)


def _spoken(code: str) -> bytes:
    """A code is read out, so its case and its spaces are not heard."""
    folded = "".join(code.split()).replace("İ", "i").casefold().replace("ı", "i")
    return folded.encode(errors="replace")


def _check_code(examinee: Examinee, typed: str) -> None:
    if not (code := examinee.exam.access_code):
        return
    if not count_access_code_guess(examinee.user):
        raise Refused(_("Too many wrong codes. Try again in five minutes."))
    if not secrets.compare_digest(_spoken(typed), _spoken(code)):
        raise Refused(_("That is not the access code."))


def start(examinee: Examinee, code: str, at: datetime) -> Examinee | None:
    """Returns the examinee with their new sitting, or None if they had one. Raises Refused."""
    rules = examinee.rules
    if rules.sitting:
        return None
    if rules.phase_at(at) != "open" or not examinee.questions:
        raise Refused(_("This exam is not open now."))
    _check_code(examinee, code)
    ends_at = rules.end_if_started_at(at)
    times = {"started_at": at, "ends_at": ends_at, "last_seen_at": at, "language": get_language()}
    with transaction.atomic():
        sitting, is_new = Sitting.objects.get_or_create(
            assignment=examinee.exam, user=examinee.user, defaults=times
        )
        if is_new:
            minutes = round((ends_at - at) / timedelta(minutes=1))
            sitting.events.create(kind=Kind.STARTED, at=at, number=minutes)
            drafts.put_away(examinee.user, [question.pk for question in examinee.questions])
    return Examinee.load(examinee.user, examinee.exam.pk) if is_new else None


def log_sparingly(sitting: Sitting, kind: str, at: datetime, question: str = "") -> None:
    """Logs an event, unless the same one is less than a minute old."""
    if not sitting.events.filter(kind=kind, question=question, at__gt=at - LOG_AT_MOST_EVERY):
        sitting.events.create(kind=kind, question=question, at=at)


def note_contact(sitting: Sitting, at: datetime, **changes: object) -> None:
    if (silence := at - sitting.last_seen_at) > LOST_AFTER:
        sitting.events.create(kind=Kind.BACK, at=at, number=round(silence.total_seconds()))
    Sitting.objects.filter(pk=sitting.pk).update(last_seen_at=at, **changes)


@transaction.atomic
def hand_in(sitting: Sitting, at: datetime) -> None:
    running = Sitting.objects.filter(pk=sitting.pk, handed_in=False, ends_at__gt=at)
    if running.update(handed_in=True, ends_at=at, last_seen_at=at):
        sitting.events.create(kind=Kind.HANDED_IN, at=at)
