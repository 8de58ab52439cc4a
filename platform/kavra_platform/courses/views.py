from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from ..accounts.models import User
from ..submissions.progress import Progress, ProgressTable
from . import access
from .images import image_response
from .steps import lesson_page

LEVELS = {"beginner": _("Beginner"), "intermediate": _("Intermediate"), "advanced": _("Advanced")}


def _learner(request: HttpRequest) -> User | None:
    return request.user if request.user.is_authenticated else None


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    learner = _learner(request)
    lessons = list(access.lessons(learner))
    table = ProgressTable([learner] if learner else [], lessons)
    cards = []
    for course in access.courses(learner):
        own = [table.of(learner, lesson) for lesson in lessons if lesson.course == course]
        cards.append({"course": course, "progress": sum(own, Progress())})
    return render(request, "courses/home.html", {"cards": cards})


@require_safe
def course(request: HttpRequest, course: str) -> HttpResponse:
    learner = _learner(request)
    found = access.get_course(learner, course)
    lessons = {lesson.slug: lesson for lesson in access.lessons(learner).filter(course=found)}
    table = ProgressTable([learner] if learner else [], lessons.values())
    sections = [
        {
            "title": section["title"],
            "level": LEVELS[section["level"]],
            "lessons": [
                (lessons[s], table.of(learner, lessons[s]))
                for s in section["lessons"]
                if s in lessons
            ],
        }
        for section in found.sections
    ]
    return render(request, "courses/course.html", {"course": found, "sections": sections})


@never_cache
@require_safe
def lesson(request: HttpRequest, course: str, lesson: str) -> HttpResponse:
    learner = _learner(request)
    found = access.get_lesson(learner, course, lesson)
    return render(request, "courses/lesson.html", {"lesson": found} | lesson_page(found, learner))


@require_safe
def image(request: HttpRequest, course: str, lesson: str, name: str) -> HttpResponse:
    images = access.get_lesson(_learner(request), course, lesson).images
    return image_response(name, bytes(get_object_or_404(images, name=name.replace("\0", "")).data))
