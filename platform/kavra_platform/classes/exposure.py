"""An opening time, a limit or held-back answers protect nothing while outsiders can read along."""

from collections.abc import Iterable

from django.utils import timezone
from django.utils.translation import gettext_noop

from ..accounts.models import User
from ..audit.log import record
from ..courses.access import editable_courses
from ..courses.models import Course, Lesson, Reveal
from ..scoring.schedule import runs_for_anyone
from .models import Assignment, Class

CLOSED = gettext_noop("Closed the lesson “%(lesson)s” of “%(course)s” to outsiders")


def _holds_answers_back(klass: Class) -> bool:
    """More than the course does from outsiders, who have no deadline to pass."""
    for_outsiders = Reveal.NEVER if klass.course.reveal == Reveal.DEADLINE else klass.course.reveal
    return Reveal.values.index(klass.reveal_in_force) > Reveal.values.index(for_outsiders)


def exposed_in(classes: Iterable[Class]) -> dict[Assignment, tuple[object, ...]]:
    """The assignments whose protection a learner could get round by signing out, each with it."""
    readable = Assignment.objects.filter(
        klass__in=classes,
        lesson__archived=False,
        lesson__private=False,
        lesson__course__private=False,
    )
    whole = readable.select_related("klass__course", "lesson__course").defer("lesson__steps")
    found: dict[Assignment, tuple[object, ...]] = {}
    for each in whole.prefetch_related("extensions"):
        opens_at = each.opens_at if each.opens_at and each.opens_at > timezone.now() else None
        protection = (opens_at, each.attempts, _holds_answers_back(each.klass))
        if any(protection) and runs_for_anyone(each):
            found[each] = protection
    return found


def may_close_lessons(teacher: User, course: Course) -> bool:
    """A course without owners, such as the bundled one, is in the hands of its teachers."""
    return editable_courses(teacher).filter(pk=course.pk).exists() or not course.owners.exists()


def close_lessons(lessons: Iterable[Lesson], by: User | None, klass: Class | None = None) -> None:
    for lesson in lessons:
        if Lesson.objects.filter(pk=lesson.pk, private=False).update(private=True):
            record(by, CLOSED, klass=klass, lesson=lesson.slug, course=lesson.course.slug)
