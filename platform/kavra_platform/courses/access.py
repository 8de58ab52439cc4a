"""The only way by which views load courses and their parts. Every course is open to read."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from .models import Course, Lesson, Question


def courses() -> QuerySet[Course]:
    return Course.objects.all()


def lessons() -> QuerySet[Lesson]:
    return Lesson.objects.filter(archived=False).select_related("course")


def questions() -> QuerySet[Question]:
    return Question.objects.filter(archived=False).select_related("current")


def get_course(slug: str) -> Course:
    return get_object_or_404(courses(), slug=slug)


def get_lesson(course: str, slug: str) -> Lesson:
    return get_object_or_404(lessons(), course__slug=course, slug=slug)


def get_question(course: str, slug: str) -> Question:
    return get_object_or_404(questions(), course__slug=course, slug=slug)
