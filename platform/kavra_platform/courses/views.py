from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from ..accounts.models import User
from ..submissions.progress import Progress, ProgressTable
from . import access
from .steps import lesson_steps

LEVELS = {"beginner": _("Beginner"), "intermediate": _("Intermediate"), "advanced": _("Advanced")}


def _learner(request: HttpRequest) -> User | None:
    return request.user if request.user.is_authenticated else None


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    learner, lessons = _learner(request), list(access.lessons())
    table = ProgressTable([learner] if learner else [], lessons)
    cards = []
    for course in access.courses():
        own = [table.of(learner, lesson) for lesson in lessons if lesson.course == course]
        cards.append({"course": course, "progress": sum(own, Progress())})
    return render(request, "courses/home.html", {"cards": cards})


@require_safe
def course(request: HttpRequest, course: str) -> HttpResponse:
    learner, found = _learner(request), access.get_course(course)
    lessons = {lesson.slug: lesson for lesson in access.lessons().filter(course=found)}
    table = ProgressTable([learner] if learner else [], lessons.values())
    sections = [
        {
            "title": section["title"],
            "level": LEVELS[section["level"]],
            "lessons": [(lessons[s], table.of(learner, lessons[s])) for s in section["lessons"]],
        }
        for section in found.sections
    ]
    return render(request, "courses/course.html", {"course": found, "sections": sections})


@never_cache
@require_safe
def lesson(request: HttpRequest, course: str, lesson: str) -> HttpResponse:
    found = access.get_lesson(course, lesson)
    steps = lesson_steps(found, _learner(request))
    questions = [step["question"] for step in steps if "question" in step]
    context = {
        "lesson": found,
        "steps": steps,
        "total": len(questions),
        "solved": sum(question.solved for question in questions),
    }
    return render(request, "courses/lesson.html", context)
