"""The only way by which views load courses and their parts. `user` is None for a visitor.

Everyone may read what is published. A draft is only for those who may edit its course.
"""

from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from ..accounts.models import User
from .models import Course, Lesson, Question


def editable_courses(user: User | None) -> QuerySet[Course]:
    if not user or not user.may_author:
        return Course.objects.none()
    return Course.objects.all() if user.is_superuser else Course.objects.filter(owners=user)


def lessons(user: User | None) -> QuerySet[Lesson]:
    seen = Q(draft=False) | Q(course__in=editable_courses(user))
    return Lesson.objects.filter(seen, archived=False).select_related("course")


def courses(user: User | None) -> QuerySet[Course]:
    return Course.objects.filter(pk__in=lessons(user).values("course"))


def get_course(user: User | None, slug: str) -> Course:
    return get_object_or_404(courses(user), slug=slug)


def get_lesson(user: User | None, course: str, slug: str) -> Lesson:
    return get_object_or_404(lessons(user), course__slug=course, slug=slug)


def get_question(user: User, course: str, slug: str) -> Question:
    question = get_object_or_404(Question.live.all(), course__slug=course, slug=slug)
    if question.draft and not editable_courses(user).filter(pk=question.course_id).exists():
        raise Http404
    return question


def get_editable_question(user: User, course: str, slug: str) -> Question:
    own = Question.live.filter(course__in=editable_courses(user))
    return get_object_or_404(own, course__slug=course, slug=slug)
