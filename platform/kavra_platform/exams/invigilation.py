"""What staff do to an exam: add time, reopen a sitting, set accommodations, and release it."""

from dataclasses import replace
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from ..accounts.models import User
from ..audit.actions import Action
from ..audit.log import record
from ..classes.models import Assignment, Enrolment, Sitting, SittingEvent
from ..core.exceptions import Refused
from ..policy.exams import keys_are_out
from ..scoring.schedule import ExamRules, Schedule
from .collection import take_back_collected

Kind = SittingEvent.Kind
# An outage may have covered the bell, but an earlier section's sittings must stay closed.
RECENTLY = timedelta(hours=1)


def _extend(sittings: QuerySet[Sitting], minutes: int) -> int:
    """Adds time to those that run, and reopens the others for that long. Returns how many."""
    now, found = timezone.now(), list(sittings.select_for_update().order_by("pk"))
    for sitting in found:
        kind = Kind.TIME_ADDED if sitting.seconds_left else Kind.REOPENED
        take_back_collected(sitting)
        sitting.ends_at = max(sitting.ends_at, now) + timedelta(minutes=minutes)
        sitting.handed_in, sitting.needs_collecting = False, True
        sitting.save()
        sitting.events.create(kind=kind, number=minutes)
    return len(found)


def _refuse_if_keys_are_out(exam: Assignment) -> None:
    if keys_are_out(exam):
        raise Refused(_("The keys have been released, so no sitting can be reopened."))


@transaction.atomic
def add_time(sitting: Sitting, enrolment: Enrolment, minutes: int, by: User) -> None:
    """Reopens the sitting if it has ended. Raises Refused."""
    _refuse_if_keys_are_out(exam := sitting.assignment)
    action = Action.TIME_ADDED if sitting.seconds_left else Action.SITTING_REOPENED
    _extend(exam.sittings.filter(pk=sitting.pk), minutes)
    record(by, action, about=enrolment, lesson=exam.lesson.slug, minutes=minutes)


@transaction.atomic
def add_time_for_all(exam: Assignment, minutes: int, by: User, *, reopen: bool) -> int:
    """`reopen` includes those whose time has just run out. Raises Refused."""
    _refuse_if_keys_are_out(exam)
    since = timezone.now() - (RECENTLY if reopen else timedelta())
    count = _extend(exam.sittings.filter(Q(handed_in=False, ends_at__gt=since)), minutes)
    values = {"lesson": exam.lesson.slug, "minutes": str(minutes), "count": str(count)}
    record(by, Action.TIME_ADDED_FOR_ALL, klass=exam.klass, about=None, **values)
    return count


@transaction.atomic
def set_time_factor(enrolment: Enrolment, factor: float, by: User) -> None:
    """A sitting that is running gains the difference at once, and never loses time."""
    for rules in Schedule([enrolment.klass], only=[enrolment]).of(enrolment).values():
        if isinstance(rules, ExamRules) and rules.is_running:
            gain = replace(rules, time_factor=factor).minutes - rules.minutes
            if gain > 0:
                _extend(rules.assignment.sittings.filter(user=enrolment.user), gain)
    Enrolment.objects.filter(pk=enrolment.pk).update(time_factor=factor)
    record(by, Action.TIME_FACTOR_SET, about=enrolment, factor=f"{factor:g}")


@transaction.atomic
def release(exam: Assignment, by: User, *, keys: bool) -> None:
    field = "keys_at" if keys else "scores_at"
    Assignment.objects.filter(pk=exam.pk).update(**{field: timezone.now()})
    action = Action.KEYS_RELEASED if keys else Action.SCORES_RELEASED
    record(by, action, klass=exam.klass, lesson=exam.lesson.slug)
