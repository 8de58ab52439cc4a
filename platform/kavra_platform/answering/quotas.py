"""Limits the storage of each person, of all guests, and of all accounts without a class.

Measuring takes a query, so a process measures once and then subtracts generous estimates in memory.
Only a measurement refuses; a wrong estimate just brings the next measurement forward.
"""

import threading
import time
from collections.abc import Callable
from datetime import timedelta
from functools import lru_cache, partial

from django.conf import settings
from django.utils.translation import gettext as _

from ..accounts.models import User
from ..classes.models import Enrolment
from ..core.exceptions import Refused
from ..fields import as_stored
from ..policy.class_access import enrolments_of
from ..submissions.models import Submission
from .old_runs import clear_runs
from .storage import (
    ROW_BYTES,
    bytes_stored_by,
    bytes_stored_by_guests,
    bytes_stored_outside_classes,
)

MB = 2**20
GUEST_MB = 10
# Class work gets this many times the limit, so that a full account can still hand it in.
CLASS_FACTOR = 10
# Estimates for a result that does not exist yet.
PROGRAM_RESULT_BYTES = 256 * 1024
OTHER_RESULT_BYTES = 8 * 1024
STAYS_FULL_SECONDS = 60
# A Run may be deleted after this time, by which its page has shown it.
RUN_SEEN_AFTER = timedelta(seconds=30)


class OverQuota(Refused):
    pass


class Allowance:
    """The bytes that this process may store before it measures again."""

    def __init__(self) -> None:
        self._left = 0
        self._is_full = False
        self._measure_after = 0.0
        self._measuring = threading.Lock()

    def take(self, size: int, limit: int, measure: Callable[[], int]) -> bool:
        self._left -= size
        is_due = self._left < 0 and time.monotonic() >= self._measure_after
        # While another thread measures, the previous result is used.
        if is_due and self._measuring.acquire(blocking=False):
            try:
                free = limit - measure()
                self._is_full = free <= 0
                self._measure_after = time.monotonic() + STAYS_FULL_SECONDS * self._is_full
                # Measure again after a quarter of the free space: other processes write too.
                self._left = 0 if self._is_full else max(free // 4, limit // 32) - size
            finally:
                self._measuring.release()
        return not self._is_full


@lru_cache(maxsize=50_000)
def _allowance(*key: object) -> Allowance:
    return Allowance()


def _bytes_after_clearing(person: User, limit: int) -> int:
    if (used := bytes_stored_by(person)) < limit:
        return used
    clear_runs(person, RUN_SEEN_AFTER)
    return bytes_stored_by(person)


def _fits(person: User, size: int, megabytes: int) -> bool:
    measure = partial(_bytes_after_clearing, person, megabytes * MB)
    return _allowance(person.pk, megabytes).take(size, megabytes * MB, measure)


def reserve_for_guests(size: int) -> None:
    """Applies the limit that all guests share. Raises OverQuota."""
    limit = settings.KAVRA_ALL_GUESTS_MB * MB
    if not _allowance("guests", limit).take(size, limit, bytes_stored_by_guests):
        raise OverQuota(_("This site has no more room for guests' work. Sign in or up to go on."))


def _reserve_outside_classes(person: User, size: int) -> None:
    """Applies the shared limit. Anyone can sign up many times, so a limit per account is not
    enough.
    """
    limit = settings.KAVRA_UNENROLLED_MB * MB
    if _allowance("unenrolled", limit).take(size, limit, bytes_stored_outside_classes):
        return
    if not (person.may_author or person.staff_roles.exists() or enrolments_of(person).exists()):
        message = _(
            "This site has no more room for the work of people who are in no class. "
            "Join a class, or ask the site's admin to raise the limit."
        )
        raise OverQuota(message)


def reserve(person: User, size: int) -> None:
    """Call this before storing about `size` bytes for the person. Raises OverQuota."""
    if person.is_guest:
        if not _fits(person, size, GUEST_MB):
            message = _(
                "You have used the %(limit)s MB that a guest may store. "
                "Sign in or up to go on; your work comes with you."
            )
            raise OverQuota(message % {"limit": GUEST_MB})
        reserve_for_guests(size)
    elif not _fits(person, size, settings.KAVRA_ACCOUNT_MB):
        message = _(
            "Your account has used its %(limit)s MB of storage, so this was not stored. "
            "Ask the site's admin to raise the limit."
        )
        raise OverQuota(message % {"limit": settings.KAVRA_ACCOUNT_MB})
    else:
        _reserve_outside_classes(person, size)


def reserve_for_row(person: User) -> None:
    """Call this before storing a hint or a visit. It matters only for guests, whose number has no
    limit.
    """
    if person.is_guest:
        reserve_for_guests(ROW_BYTES)


def _is_class_work(submission: Submission) -> bool:
    enrolments = Enrolment.objects.filter(user=submission.learner, dropped=False)
    return (
        submission.mode == Submission.Mode.SUBMIT
        and enrolments.filter(klass__course=submission.question.course_id).exists()
    )


def reserve_for_answer(submission: Submission) -> None:
    """Call this before storing a submission. Raises OverQuota."""
    learner, is_program = submission.learner, submission.version.spec.needs_sandbox
    size = len(as_stored(submission.answer))
    size += PROGRAM_RESULT_BYTES if is_program else OTHER_RESULT_BYTES
    try:
        reserve(learner, size)
    except OverQuota:
        megabytes = CLASS_FACTOR * settings.KAVRA_ACCOUNT_MB
        if not (_is_class_work(submission) and _fits(learner, size, megabytes)):
            raise
