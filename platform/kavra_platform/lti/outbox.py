"""Compares a class's grades with the outbox, and queues those that differ."""

import threading
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from ..classes.models import Enrolment
from ..core import pool
from ..scoring.final import State
from ..scoring.gradebook import Gradebook
from ..scoring.grades import Grade
from ..scoring.rows import Row
from ..scoring.schedule import AssignmentRules
from .models import Change, LineItem, LinkedCourse, Score

# Few, since the slot's one connection is also needed for verdicts.
LEARNERS_AT_ONCE = 20
LEASE = timedelta(seconds=60)
# Catches what nothing announces, such as a guest's answers or an edited lesson.
COMPARE_EVERY = timedelta(minutes=15)
AT_REST = timedelta(days=1)


class Value(NamedTuple):
    lms_user_id: str
    points: float | None
    out_of: float
    submitted_at: datetime | None


def _submitted_at(grade: Grade[AssignmentRules]) -> datetime | None:
    times = [mark.answer.received_at for _item, mark in grade.marks if mark and mark.answer]
    due_at = grade.rules.assignment.due_at
    # An LMS knows nothing of extensions, and would take its own penalty from work that is in time.
    return (
        min(max(times), due_at) if times and due_at and not grade.late else max(times, default=None)
    )


def values_in(row: Row) -> Iterator[tuple[int, Value]]:
    """Yields, by assignment id, the grades that the learner may see and that are settled."""
    seen = row.as_released()
    for grade, entry in zip(seen.grades, seen.entries, strict=False):
        is_over = row.is_term_over or grade.rules.phase == "closed"
        is_given = entry.state is State.GRADED or (entry.state is State.MISSING and is_over)
        if is_given and grade.points > 0:
            value = Value(
                row.enrolment.lms_user_id, entry.earned or 0, grade.points, _submitted_at(grade)
            )
            yield grade.rules.assignment.pk, value


def _moments_in(row: Row) -> Iterator[datetime | None]:
    for grade in row.grades:
        rules = grade.rules
        yield from (rules.window[2], rules.assignment.scores_at, rules.assignment.keys_at)


def queued_again() -> dict[str, Any]:
    fresh = {"state": Score.State.WAITING, "tries": 0, "due_at": timezone.now(), "error": ""}
    return fresh | {"version": F("version") + 1}


def send_again(scores: QuerySet[Score]) -> int:
    return scores.update(**queued_again(), in_doubt=False)


def _store(items: list[LineItem], rows: list[Row]) -> None:
    stored = Score.objects.filter(line_item__in=items, enrolment__in=[r.enrolment for r in rows])
    columns = stored.values_list("line_item", "enrolment", "pk", *Value._fields)
    known = {(item, enrolment): (pk, Value(*rest)) for item, enrolment, pk, *rest in columns}
    added, changed = [], {}
    for row in rows:
        values = dict(values_in(row))
        for item in items:
            value = values.get(item.assignment_id)
            if found := known.get((item.pk, row.enrolment.pk)):
                pk, old = found
                if (new := value or old._replace(points=None, submitted_at=None)) != old:
                    changed[pk] = new
            elif value:
                added.append(Score(line_item=item, enrolment=row.enrolment, **value._asdict()))
    if added or changed:
        with transaction.atomic():
            Score.objects.bulk_create(added, ignore_conflicts=True)
            for pk, new in changed.items():
                Score.objects.filter(pk=pk).update(**new._asdict(), **queued_again())
            # A grade that never left needs no taking back.
            stored.filter(points=None, timestamp=None).delete()


def compare(course: LinkedCourse, stopping: threading.Event) -> None:
    """Handles the course's changes. A lease keeps another slot from storing older grades."""
    now, own = timezone.now(), LinkedCourse.objects.filter(pk=course.pk)
    if not own.filter(leased_until__lte=now).update(leased_until=now + LEASE):
        return
    try:
        # Read before anything that they are about.
        changes = dict(Change.objects.filter(course=course.pk).values_list("pk", "learner")[:5000])
        course = own.select_related("klass__course").first() or course
        enrolments = course.klass.enrolments.filter(dropped=False).exclude(lms_user_id="")
        if (
            course.klass.enrolments.filter(dropped=False, lms_user_id="")
            .exclude(user=None)
            .exists()
        ):
            # An entry with no account may be that learner's second one, and its zeros wrong.
            enrolments = enrolments.exclude(user=None)
        if not (is_whole := None in changes.values() or course.compare_at <= now):
            enrolments = enrolments.filter(user__in=set(changes.values()))
        items = list(course.line_items.filter(assignment__removed=False))
        left: list[Enrolment] = list(enrolments) if items else []
        book = Gradebook(course.klass, {item.assignment_id for item in items})
        next_at = now + (
            AT_REST if course.klass.closed_at or course.klass.archived else COMPARE_EVERY
        )
        for start in range(0, len(left), LEARNERS_AT_ONCE):
            _store(items, rows := list(book.rows(left[start : start + LEARNERS_AT_ONCE])))
            next_at = min(
                [next_at, *(at for r in rows for at in _moments_in(r) if at and at > now)]
            )
            own.update(leased_until=timezone.now() + LEASE)
            pool.release()
            if stopping.wait(0.005):
                return
        own.update(compare_at=next_at if is_whole else min(next_at, course.compare_at))
        Change.objects.filter(pk__in=changes).delete()
    finally:
        own.update(leased_until=timezone.now())
