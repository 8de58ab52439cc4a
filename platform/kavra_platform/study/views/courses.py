"""The home page and a course's page."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from ...courses.models import Lesson
from ...policy import course_access
from ...policy.learner import LearnerPolicy
from ..catalogue import course_overviews
from ..guests import learner_of
from ..search import search


def redirect_visitors_to_login(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Sends a signed-out visitor of a restricted course to sign in, instead of showing a 404."""

    @wraps(view)
    def wrapper(request: HttpRequest, course: str, **rest: Any) -> HttpResponse:
        try:
            return view(request, course, **rest)
        except Http404:
            restricted = Lesson.objects.filter(course__slug=course)
            if settings.KAVRA_GUESTS:
                private = Q(private=True, slug=rest["lesson"]) if rest else Q(private=True)
                restricted = restricted.filter(private | Q(course__private=True))
            if request.user.is_authenticated or not restricted.exists():
                raise
            return redirect_to_login(request.get_full_path())

    return wrapper


@never_cache
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "study/home.html", {"overviews": course_overviews(learner_of(request))})


@never_cache
@require_safe
@redirect_visitors_to_login
def course(request: HttpRequest, course: str) -> HttpResponse:
    learner = learner_of(request)
    policy = LearnerPolicy(learner, course_access.get_course(learner, course))
    (overview,) = course_overviews(learner, policy)
    context: dict[str, Any] = {
        "overview": overview,
        "query": request.GET.get("q", "").strip()[:100],
    }
    if context["query"]:
        lessons = course_access.lessons(learner).filter(course=overview.course)
        opened = [lesson for lesson in lessons if not policy.is_shut(lesson.pk)]
        context["hits"] = search(opened, context["query"])
    return render(request, "study/course.html", context)
