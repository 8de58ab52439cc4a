"""Loads the courses, lessons and questions that a user may see. `user` is None for a visitor.

A private lesson is for the course's owners, the staff of its classes, and the learners to whom it
is released. Every lesson of a private course is private. A draft is only for those who may edit it.
"""

from typing import TypeGuard

from django.conf import settings
from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone

from ..accounts.models import User
from ..classes.models import Assignment, AssignmentQuestion, Class, Staff
from ..courses.models import Course, Lesson, Question, QuestionVersion
from ..scoring.work import EnrolmentRules

# A fast path, since nearly every answer is to a lesson that is open or assigned.
OPEN_OR_ASSIGNED_QUESTION = """
    SELECT question.* FROM courses_question question
    JOIN courses_lesson lesson ON lesson.id = question.lesson_id
    WHERE question.course_id = %s AND question.slug = %s
    AND question.current_id IS NOT NULL AND NOT question.archived AND NOT lesson.draft
    AND (%s AND NOT lesson.private OR EXISTS (
        SELECT 1 FROM classes_enrolment e JOIN classes_assignment a ON a.klass_id = e.klass_id
        WHERE e.user_id = %s AND NOT e.dropped AND a.lesson_id = lesson.id AND NOT a.removed
    ))
"""


def editable_courses(user: User | None) -> QuerySet[Course]:
    if not user or not user.may_author:
        return Course.objects.none()
    return Course.objects.all() if user.is_superuser else Course.objects.filter(owners=user)


def _has_account(user: User | None) -> TypeGuard[User]:
    return user is not None and not user.is_guest


def _classes_taken(user: User) -> QuerySet[Class]:
    return Class.objects.filter(enrolments__user=user, enrolments__dropped=False)


def lessons(user: User | None) -> QuerySet[Lesson]:
    # A course's sections list every lesson, so loading them for each would be quadratic.
    current = (
        Lesson.objects.filter(archived=False).select_related("course").defer("course__sections")
    )
    seen = Q(private=False, course__private=False)
    if not _has_account(user):
        return current.filter(seen, draft=False) if settings.KAVRA_GUESTS else current.none()
    taken = _classes_taken(user)
    seen |= Q(pk__in=Assignment.objects.filter(klass__in=taken).values("lesson"))
    seen |= Q(pk__in=Lesson.objects.filter(practising_classes__in=taken).values("pk"))
    seen |= Q(course__in=Staff.objects.filter(user=user).values("klass__course"))
    return current.filter(seen & Q(draft=False) | Q(course__in=editable_courses(user)))


def courses(user: User | None) -> QuerySet[Course]:
    """Returns the courses with a lesson that the user may read, and those of their classes."""
    seen = Q(pk__in=lessons(user).values("course"))
    if _has_account(user):
        seen |= Q(pk__in=_classes_taken(user).values("course"))
    return Course.objects.filter(seen)


def get_course(user: User | None, slug: str) -> Course:
    return get_object_or_404(courses(user), slug=slug)


def get_lesson(user: User | None, course: str, slug: str) -> Lesson:
    return get_object_or_404(lessons(user), course__slug=course, slug=slug)


def questions_in(user: User | None, lesson: Lesson) -> list[Question]:
    """Returns the lesson's questions, and removed ones that still count under an extension."""
    asked = list(Question.live.filter(lesson=lesson))
    if not _has_account(user):
        return asked
    lost = AssignmentQuestion.objects.filter(
        assignment__lesson=lesson,
        assignment__klass__in=_classes_taken(user),
        question__lesson=lesson,
        question__archived=True,
    )
    if kept := list(lost.select_related("question__current")):
        now, every = timezone.now(), EnrolmentRules.of([user.pk]).rules.values()
        running = {
            r.assignment.pk for own in every for r in own.values() if r.takes_answers_at(now)
        }
        asked += dict.fromkeys(each.question for each in kept if each.assignment_id in running)
    return asked


def _open_or_assigned_question(user: User | None, course_slug: str, slug: str) -> Question | None:
    for course in Course.objects.raw("SELECT * FROM courses_course WHERE slug = %s", [course_slug]):
        is_open = not course.private and (settings.KAVRA_GUESTS or _has_account(user))
        values = [course.pk, slug, is_open, user.pk if user else 0]
        for question in Question.objects.raw(OPEN_OR_ASSIGNED_QUESTION, values):
            question.course, question.current = course, QuestionVersion.load(question.current_id)
            return question
    return None


def get_question(user: User | None, course: str, slug: str) -> Question:
    if question := _open_or_assigned_question(user, course, slug):
        return question
    readable = Question.objects.filter(lesson__in=lessons(user)).select_related("course", "current")
    question = get_object_or_404(readable, course__slug=course, slug=slug)
    if question.archived and question not in questions_in(user, question.lesson):
        raise Http404
    return question


def get_editable_question(user: User, course: str, slug: str) -> Question:
    own = Question.live.filter(course__in=editable_courses(user))
    return get_object_or_404(own, course__slug=course, slug=slug)
