"""The only way by which views load courses and their parts. `user` is None for a visitor.

A private course is only for its owners and classes, and a draft only for those who may edit it.
"""

from django.conf import settings
from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from ..accounts.models import User
from ..classes.models import Enrolment, Staff
from ..sql import first_objects
from .models import Course, Lesson, Question, QuestionVersion

LIVE = """
    FROM courses_question JOIN courses_course ON courses_course.id = course_id
    JOIN courses_questionversion ON courses_questionversion.id = current_id
    WHERE courses_course.slug = %s AND courses_question.slug = %s AND NOT courses_question.archived
"""


def editable_courses(user: User | None) -> QuerySet[Course]:
    if not user or not user.may_author:
        return Course.objects.none()
    return Course.objects.all() if user.is_superuser else Course.objects.filter(owners=user)


def _readable_courses(user: User | None) -> QuerySet[Course]:
    if not user or user.is_guest:
        return (
            Course.objects.filter(private=False) if settings.KAVRA_GUESTS else Course.objects.none()
        )
    taken = Enrolment.objects.filter(user=user, dropped=False).values("klass__course")
    taught = Staff.objects.filter(user=user).values("klass__course")
    own = Q(pk__in=taken) | Q(pk__in=taught) | Q(pk__in=editable_courses(user))
    return Course.objects.filter(Q(private=False) | own)


def lessons(user: User | None) -> QuerySet[Lesson]:
    seen = Q(draft=False, course__in=_readable_courses(user)) | Q(course__in=editable_courses(user))
    return Lesson.objects.filter(seen, archived=False).select_related("course")


def courses(user: User | None) -> QuerySet[Course]:
    return Course.objects.filter(pk__in=lessons(user).values("course"))


def get_course(user: User | None, slug: str) -> Course:
    return get_object_or_404(courses(user), slug=slug)


def get_lesson(user: User | None, course: str, slug: str) -> Lesson:
    return get_object_or_404(lessons(user), course__slug=course, slug=slug)


def get_question(user: User | None, course: str, slug: str) -> Question:
    if not (found := first_objects((Question, Course, QuestionVersion), LIVE, [course, slug])):
        raise Http404
    question: Question = found[0]
    question.course, question.current = found[1:]
    # Every answer comes this way, and most are to what anyone may read.
    plainly_open = settings.KAVRA_GUESTS and not question.course.private and not question.draft
    if not plainly_open and not lessons(user).filter(pk=question.lesson_id).exists():
        raise Http404
    return question


def get_editable_question(user: User, course: str, slug: str) -> Question:
    own = Question.live.filter(course__in=editable_courses(user))
    return get_object_or_404(own, course__slug=course, slug=slug)
