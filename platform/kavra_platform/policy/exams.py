"""What an exam keeps from learners: its lesson, and the results of their own answers."""

from typing import NamedTuple

from django.db import connection
from django.db.models import Q
from django.utils import timezone

from ..accounts.models import User
from ..classes.models import Assignment, AssignmentQuestion, Sitting
from ..courses.models import Course
from ..scoring.schedule import is_open_for_anyone
from ..submissions.models import Submission

# Plain SQL, since every answer in a class runs these, and they mostly find nothing.
EXAM_LESSONS = """
    SELECT a.lesson_id FROM classes_assignment a JOIN classes_class c ON c.id = a.klass_id
    WHERE c.course_id = %s AND a.duration IS NOT NULL AND NOT a.removed AND NOT c.simulated
"""
HAS_SAT = "SELECT 1 FROM classes_sitting WHERE user_id = %s LIMIT 1"


class ExamsOfLesson(NamedTuple):
    is_pending: bool = False
    """Someone, in any class, may still sit one."""
    is_released: bool = True
    """Each has reached the date for its keys."""


def exam_lessons(course: Course) -> set[int]:
    with connection.cursor() as cursor:
        cursor.execute(EXAM_LESSONS, [course.pk])
        return {pk for (pk,) in cursor.fetchall()}


def _keys_are_due(exam: Assignment) -> bool:
    return bool(exam.keys_at and exam.keys_at <= timezone.now())


def exams_of(lesson: int) -> ExamsOfLesson:
    exams = Assignment.objects.filter(lesson=lesson, duration__isnull=False, klass__simulated=False)
    return ExamsOfLesson(any(map(is_open_for_anyone, exams)), all(map(_keys_are_due, exams)))


def keys_are_out(exam: Assignment) -> bool:
    """Keys wait for the last person who sits an exam on that lesson, in any class."""
    return _keys_are_due(exam) and not exams_of(exam.lesson_id).is_pending


def withheld_questions(learner: User | None) -> set[int]:
    """Returns the ids of the questions on which the learner may not see how they did."""
    if not learner or learner.is_guest:
        return set()
    with connection.cursor() as cursor:
        cursor.execute(HAS_SAT, [learner.pk])
        if not cursor.fetchone():
            return set()
    sat = Sitting.objects.filter(user=learner).select_related("assignment")
    if not (sittings := [each for each in sat if not keys_are_out(each.assignment)]):
        return set()
    asked = AssignmentQuestion.objects.filter(assignment__sittings__in=sittings).order_by()
    # A question that has left the exam since is withheld too.
    answered = Submission.objects.filter(learner=learner, sitting__in=[s.pk for s in sittings])
    return set(asked.values_list("question", flat=True).union(answered.values_list("question")))


def awaits_own_exam(user: User, course: int) -> bool:
    """Whether the user learns in a class on this course whose exam still keeps its keys."""
    own = Q(klass__enrolments__user=user, klass__enrolments__dropped=False)
    exams = Assignment.objects.filter(own, klass__course=course, duration__isnull=False)
    exams = exams.exclude(klass__staff__user=user).exclude(klass__course__owners=user)
    return not user.is_superuser and not all(map(keys_are_out, exams))
