"""Notes that grades may have changed, in the transaction that changes them."""

from collections.abc import Collection

from django.db import connection

from ..audit.models import Entry
from ..classes.models import Class
from ..submissions.models import Result
from .models import Change, LinkedCourse

# One plain statement, since it runs for every verdict.
OF_LEARNER = """
    INSERT INTO lti_change (course, learner)
    SELECT c.id, e.user_id FROM lti_linkedcourse c
    JOIN classes_enrolment e ON e.klass_id = c.klass_id WHERE e.user_id = %s
"""


def note(course: LinkedCourse, learner: int | None = None) -> None:
    Change.objects.create(course=course.pk, learner=learner)


def _note_each(learners: Collection[int | None], **which: object) -> None:
    courses = LinkedCourse.objects.filter(**which).values_list("pk", flat=True)
    Change.objects.bulk_create(Change(course=pk, learner=one) for pk in courses for one in learners)


def note_result(instance: Result, **_signal: object) -> None:
    if instance.learner_id:
        with connection.cursor() as cursor:
            cursor.execute(OF_LEARNER, [instance.learner_id])


def note_grades(klass: Class, learners: Collection[int] | None, **_signal: object) -> None:
    _note_each([None] if learners is None else learners, klass=klass)


def note_audit_entry(instance: Entry, **_signal: object) -> None:
    """Whatever staff do to a class is logged. An entry with no class may be about its course."""
    if instance.klass_id:
        _note_each([instance.user_id if instance.enrolment_id else None], klass=instance.klass_id)
    elif "question" in instance.values:
        _note_each([None], klass__closed_at=None)
