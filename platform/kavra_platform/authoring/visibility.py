"""Sets who may read a course, and when its answers are shown."""

from collections.abc import Collection

from django.db import transaction

from ..accounts.models import User
from ..audit.actions import Action
from ..audit.log import record
from ..courses.models import Course, Lesson
from ..teaching.exposure import exposed_assignments, make_lessons_private


@transaction.atomic
def set_visibility(
    course: Course,
    by: User | None,
    *,
    private: bool,
    reveal: str,
    private_lessons: Collection[Lesson] | None = None,
) -> list[Lesson]:
    """Saves the settings.

    Returns the lessons that stay private because an assignment needs that.
    """
    stored = Course.objects.filter(pk=course.pk)
    stored.select_for_update(no_key=True).exists()
    if stored.exclude(private=private, reveal=reveal).update(private=private, reveal=reveal):
        record(
            by,
            Action.COURSE_MADE_PRIVATE if private else Action.COURSE_OPENED,
            course=course.slug,
            reveal=reveal,
        )
    before = list(course.lessons.filter(private=True, archived=False).defer("steps"))
    wanted = before if private_lessons is None else private_lessons
    opening = [lesson for lesson in before if lesson not in wanted]
    Lesson.objects.filter(pk__in=[lesson.pk for lesson in opening]).update(private=False)
    make_lessons_private(wanted, by)
    needed = list(dict.fromkeys(each.lesson for each in exposed_assignments(course.classes.all())))
    make_lessons_private(needed, by)
    for lesson in opening:
        if lesson not in needed:
            record(by, Action.LESSON_OPENED, lesson=lesson.slug, course=course.slug)
    return needed
