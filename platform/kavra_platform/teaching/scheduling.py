"""Assigns many lessons at once, and moves many dates. Times keep their hour on the local clock."""

from collections.abc import Iterable, Iterator
from datetime import date, datetime, time, timedelta, tzinfo
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from ..accounts.models import User
from ..audit.actions import Action
from ..audit.log import record
from ..classes.models import Assignment, Class, Extension
from ..core.exceptions import Refused
from ..courses.models import Lesson
from ..courses.templatetags.lessons import translated
from ..submissions.models import Submission
from .assignments import record_assignment
from .forms import VALID_YEARS
from .lesson_changes import is_closed, update_assignment_questions

DATES = ("opens_at", "due_at", "late_until", "scores_at", "keys_at")


def moved(moment: datetime, days: int, zone: tzinfo) -> datetime:
    """Raises Refused for a year that no form would take."""
    # Python adds to a time in a zone by the clock, across summer time too.
    later = moment.astimezone(zone) + timedelta(days=days)
    if later.year not in VALID_YEARS:
        raise Refused(_("Check the year."))
    return later


def move_dates(row: Assignment | Extension, days: int, zone: tzinfo) -> None:
    for name in DATES:
        if moment := getattr(row, name, None):
            setattr(row, name, moved(moment, days, zone))


def weekly(
    klass: Class, first_day: date, opens: time, every: int, due_day: int, due: time
) -> Iterator[tuple[datetime, datetime]]:
    """Yields opening and due times for ever. Each is due on the next such weekday."""
    opens_at = datetime.combine(first_day, opens, klass.zone)
    while True:
        ahead = (due_day - opens_at.weekday()) % 7 or (0 if due > opens else 7)
        yield opens_at, datetime.combine(opens_at.date() + timedelta(ahead), due, klass.zone)
        opens_at = moved(opens_at, every, klass.zone)


@transaction.atomic
def schedule(
    klass: Class,
    by: User,
    lessons: Iterable[Lesson],
    times: Iterable[tuple[datetime, datetime]],
    late_days: int,
    **rules: Any,
) -> list[Assignment]:
    made = []
    for lesson, (opens_at, due_at) in zip(lessons, times, strict=False):
        if Assignment.with_removed.filter(klass=klass, lesson=lesson).exists():
            # The second half of a double click.
            continue
        late_until = moved(due_at, late_days, klass.zone) if late_days else None
        dates = {"opens_at": opens_at, "due_at": due_at, "late_until": late_until}
        made.append(klass.assignments.create(lesson=lesson, **dates, **rules))
        record_assignment(made[-1], by)
    return made


def _has_answers(assignment: Assignment) -> bool:
    return Submission.objects.filter(
        learner__in=assignment.klass.enrolments.filter(dropped=False).values("user"),
        question__assigned__assignment=assignment,
        mode=Submission.Mode.SUBMIT,
        as_guest=False,
        received_at__gte=assignment.opens_at,
    ).exists()


@transaction.atomic
def shift(assignments: Iterable[Assignment], days: int, by: User) -> None:
    """Moves the assignments' dates with their extensions. Raises Refused."""
    for each in assignments:
        if each.is_exam and each.sittings.exists():
            message = _(
                "The exam “%(lesson)s” has been sat, so it cannot be moved with the others."
            )
            raise Refused(message % {"lesson": translated(each.lesson.title)})
        rows: list[Assignment | Extension] = [each, *each.extensions.all()]
        opens_at = each.opens_at
        # A later opening would stop the answers that are already in from counting.
        stays_open = days > 0 and opens_at and not each.is_exam and _has_answers(each)
        for row in rows:
            move_dates(row, days, each.klass.zone)
        if stays_open:
            each.opens_at = opens_at
        for row in rows:
            row.save()
        record(by, Action.DATES_SHIFTED, klass=each.klass, lesson=each.lesson.slug, days=days)
        if not is_closed(each):
            update_assignment_questions(each, by)
