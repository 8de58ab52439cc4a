"""Releases private lessons to a class for practice. Otherwise it sees only the assigned ones."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet

from kavra_grader.program import parts_of

from ..accounts.models import User
from ..audit.actions import Action
from ..audit.log import record
from ..classes.models import Class
from ..courses.models import Lesson, Question


def releasable_lessons(klass: Class) -> QuerySet[Lesson]:
    """Returns the private lessons that the class has not been assigned."""
    published = klass.course.lessons.filter(archived=False, draft=False).defer("steps")
    private = published if klass.course.private else published.filter(private=True)
    return private.exclude(pk__in=klass.assignments.values("lesson"))


def missing_library_lessons(klass: Class) -> list[Lesson]:
    """Returns the lessons that the class cannot open, but whose functions its exercises use."""
    if not (withheld := list(releasable_lessons(klass).exclude(practising_classes=klass))):
        return []
    questions = Question.live.filter(lesson__in=klass.assignments.values("lesson"))
    slugs = {part.question for question in questions for part in parts_of(question.version.spec)}
    needed = set(klass.course.questions.filter(slug__in=slugs).values_list("lesson", flat=True))
    return [lesson for lesson in withheld if lesson.pk in needed]


def release(klass: Class, lessons: Iterable[Lesson], by: User) -> None:
    for lesson in lessons:
        klass.practice_lessons.add(lesson)
        record(by, Action.PRACTICE_RELEASED, klass=klass, lesson=lesson.slug)


@transaction.atomic
def set_practice_lessons(klass: Class, lessons: Iterable[Lesson], by: User) -> None:
    wanted, before = list(lessons), list(releasable_lessons(klass).filter(practising_classes=klass))
    release(klass, (lesson for lesson in wanted if lesson not in before), by)
    for lesson in before:
        if lesson not in wanted:
            klass.practice_lessons.remove(lesson)
            record(by, Action.PRACTICE_WITHDRAWN, klass=klass, lesson=lesson.slug)
