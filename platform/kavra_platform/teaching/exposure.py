"""Finds assignments whose lesson can be read from outside the class, and closes such lessons.

An opening time, an attempt limit or held-back answers protect nothing in such a lesson.
"""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from ..accounts.models import User
from ..audit.actions import Action
from ..audit.log import record
from ..classes.models import Assignment, Class
from ..courses.models import Course, Lesson, Reveal
from ..policy.course_access import editable_courses
from ..policy.exams import keys_are_out
from ..scoring.schedule import is_open_for_anyone


class SharedLesson(NamedTuple):
    lesson: Lesson
    protected_in: Class
    open_in: Class


def _holds_answers_back(klass: Class) -> bool:
    """Whether the class shows answers later than its course does to people outside any class."""
    for_outsiders = Reveal.NEVER if klass.course.reveal == Reveal.DEADLINE else klass.course.reveal
    return Reveal.values.index(klass.reveal_in_force) > Reveal.values.index(for_outsiders)


def _protected_assignments(
    assignments: QuerySet[Assignment],
) -> dict[Assignment, tuple[object, ...]]:
    """Returns the protected assignments that have not closed, each with its protections."""
    with_related = assignments.filter(lesson__archived=False).select_related(
        "klass__course", "lesson__course"
    )
    found: dict[Assignment, tuple[object, ...]] = {}
    for each in with_related.defer("lesson__steps").prefetch_related("extensions"):
        opens_at = each.opens_at if each.opens_at and each.opens_at > timezone.now() else None
        protection = (opens_at, each.attempts, _holds_answers_back(each.klass))
        if each.is_exam:
            if not each.klass.simulated and not keys_are_out(each):
                found[each] = ("exam",)
        elif any(protection) and is_open_for_anyone(each):
            found[each] = protection
    return found


def exposed_assignments(classes: Iterable[Class]) -> dict[Assignment, tuple[object, ...]]:
    """Returns the assignments whose protection a learner could avoid by signing out."""
    readable = Assignment.objects.filter(lesson__private=False, lesson__course__private=False)
    return _protected_assignments(readable.filter(klass__in=classes))


def shared_lessons(klass: Class) -> list[SharedLesson]:
    """Returns the lessons that this class protects and another leaves open, or the reverse.

    A lesson is open in a class that has released it for practice, or that assigns it unprotected
    and admits anyone with the join code.
    """
    assigned = Assignment.objects.filter(klass__course=klass.course_id)
    # An exam shuts its lesson in the other classes by itself.
    assigned = assigned.filter(duration=None)
    protected = _protected_assignments(assigned)
    if not (lessons := {each.lesson_id for each in protected if each.lesson.is_private}):
        return []
    classes = Class.objects.filter(course=klass.course_id, simulated=False).in_bulk()
    released = Class.practice_lessons.through.objects.filter(lesson__in=lessons)
    is_open = set(released.values_list("class", "lesson"))
    unlisted = assigned.filter(klass__joinable=True).exclude(klass__enrolments__listed=True)
    is_open |= set(unlisted.values_list("klass", "lesson"))
    is_open -= {(each.klass_id, each.lesson_id) for each in protected}
    return [
        SharedLesson(each.lesson, each.klass, other)
        for each in protected
        for other in classes.values()
        if each.lesson_id in lessons
        and (other.pk, each.lesson_id) in is_open
        and klass in (each.klass, other)
    ]


def exam_clashes(course: int) -> set[SharedLesson]:
    """Returns the lessons that are an exam to come in one class, and open homework in another."""
    assigned = Assignment.objects.filter(klass__course=course, klass__simulated=False)
    lessons = assigned.filter(duration__isnull=False).values("lesson")
    rivals = assigned.filter(lesson__in=lessons).select_related("klass", "lesson")
    running = [each for each in rivals.defer("lesson__steps") if is_open_for_anyone(each)]
    return {
        SharedLesson(exam.lesson, exam.klass, other.klass)
        for exam in running
        for other in running
        if exam.is_exam and not other.is_exam and exam.lesson_id == other.lesson_id
    }


def may_make_lessons_private(teacher: User, course: Course) -> bool:
    """Those who may edit the course may, and so may any teacher if the course has no owners."""
    return editable_courses(teacher).filter(pk=course.pk).exists() or not course.owners.exists()


def make_lessons_private(
    lessons: Iterable[Lesson], by: User | None, klass: Class | None = None
) -> list[Class]:
    """Makes lessons private, and returns the classes that lose access to any of them.

    The change is recorded in the audit log of each of those classes.
    """
    losing: dict[Class, None] = {}
    for lesson in lessons:
        if not Lesson.objects.filter(pk=lesson.pk, private=False).update(private=True):
            continue
        assigned = Assignment.objects.filter(lesson=lesson).values("klass")
        others = lesson.course.classes.exclude(pk__in=assigned).exclude(practice_lessons=lesson)
        affected = [] if lesson.course.private else list(others)
        losing |= dict.fromkeys(affected)
        for each in (klass, *affected):
            record(
                by, Action.LESSON_CLOSED, klass=each, lesson=lesson.slug, course=lesson.course.slug
            )
    return list(losing)
