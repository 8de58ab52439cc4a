"""A learner starts a sitting, stays in contact, and hands in."""

import secrets
from dataclasses import replace
from datetime import datetime, timedelta

from django.db import IntegrityError, transaction
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from ..accounts.throttle import allows_access_code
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
    is_right = secrets.compare_digest(_spoken(typed), _spoken(code))
    if not allows_access_code(examinee.user, is_right=is_right):
        raise Refused(_("Too many wrong codes. Try again in five minutes."))
    if not is_right:
        raise Refused(_("That is not the access code."))


def start(examinee: Examinee, code: str, at: datetime) -> Examinee | None:
    """Returns the examinee with their new sitting, or None if they had one. Raises Refused."""
    rules, user = examinee.rules, examinee.user
    if rules.sitting:
        return None
    if rules.phase_at(at) != "open" or not (questions := examinee.questions):
        raise Refused(_("This exam is not open now."))
    _check_code(examinee, code)
    sitting = Sitting(assignment=examinee.exam, user=user, language=get_language())
    sitting.started_at, sitting.last_seen_at, sitting.ends_at = at, at, rules.end_if_started_at(at)
    minutes = round((sitting.ends_at - at) / timedelta(minutes=1))
    try:
        with transaction.atomic():
            sitting.save()
            SittingEvent(sitting=sitting, kind=Kind.STARTED, at=at, number=minutes).save()
            drafts.put_away(user, [question.pk for question in questions])
    except IntegrityError:
        # A double click.
        return None
    started = Examinee(user, replace(rules, sitting=sitting))
    vars(started)["questions"] = questions
    return started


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
