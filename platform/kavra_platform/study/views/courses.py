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
from ..catalogue import shelves
from ..guests import learner_of
from ..search import search


def or_sign_in(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A visitor who follows a link into a course that is shut to them may well have an account."""

    @wraps(view)
    def guarded(request: HttpRequest, course: str, **rest: Any) -> HttpResponse:
        try:
            return view(request, course, **rest)
        except Http404:
            shut = Lesson.objects.filter(course__slug=course)
            if settings.KAVRA_GUESTS:
                closed = Q(private=True, slug=rest["lesson"]) if rest else Q(private=True)
                shut = shut.filter(closed | Q(course__private=True))
            if request.user.is_authenticated or not shut.exists():
                raise
            return redirect_to_login(request.get_full_path())

    return guarded


@never_cache
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "study/home.html", {"shelves": shelves(learner_of(request))})


@never_cache
@require_safe
@or_sign_in
def course(request: HttpRequest, course: str) -> HttpResponse:
    learner = learner_of(request)
    policy = LearnerPolicy(learner, course_access.get_course(learner, course))
    (shelf,) = shelves(learner, policy)
    context: dict[str, Any] = {"shelf": shelf, "query": request.GET.get("q", "").strip()[:100]}
    if context["query"]:
        lessons = course_access.lessons(learner).filter(course=shelf.course)
        opened = [lesson for lesson in lessons if not policy.upcoming(lesson.pk)]
        context["hits"] = search(opened, context["query"])
    return render(request, "study/course.html", context)
