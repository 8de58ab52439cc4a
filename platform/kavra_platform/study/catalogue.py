"""The home page and a course's page."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from ..accounts.models import User
from ..classes.standing import Standing
from ..courses import access
from ..courses.models import Course, Lesson
from ..scoring.progress import Progress, ProgressTable
from ..scoring.schedule import AssignmentRules
from .guests import learner_of
from .models import Visit
from .search import search

LEVELS = {"beginner": _("Beginner"), "intermediate": _("Intermediate"), "advanced": _("Advanced")}


@dataclass(frozen=True)
class Entry:
    number: int
    lesson: Lesson
    progress: Progress
    all_terms: list[AssignmentRules]


@dataclass(frozen=True)
class Shelf:
    """A course with one learner's way through it."""

    course: Course
    entries: list[Entry]
    visited: int | None
    """The lesson that they opened last."""

    @property
    def progress(self) -> Progress:
        return sum((entry.progress for entry in self.entries), Progress())

    @property
    def minutes(self) -> int:
        return sum(entry.lesson.minutes for entry in self.entries)

    @property
    def started(self) -> bool:
        return bool(self.visited or self.progress.tried)

    @property
    def next(self) -> Entry | None:
        """Where they left off, or if that lesson is done, the next one that is not."""
        start = next((at for at, e in enumerate(self.entries) if e.lesson.pk == self.visited), 0)
        ahead = self.entries[start:] + self.entries[:start]
        return next((entry for entry in ahead if not entry.progress.done), None)

    @property
    def sections(self) -> list[dict[str, Any]]:
        entries = {entry.lesson.slug: entry for entry in self.entries}
        return [
            {
                "title": section["title"],
                "level_id": section["level"],
                "level": LEVELS[section["level"]],
                "entries": own,
            }
            for section in self.course.sections
            if (own := [entries[slug] for slug in section["lessons"] if slug in entries])
        ]


def shelves(learner: User | None, standing: Standing | None = None) -> list[Shelf]:
    """Of every course, or with a `standing`, of its course alone and with due dates."""
    readable = access.lessons(learner).defer("steps")
    lessons = list(readable.filter(course=standing.course) if standing else readable)
    learners = [learner] if learner else []
    table = ProgressTable(learners, lessons)
    visits = Visit.objects.filter(learner__in=learners, lesson__in=lessons).order_by("seen_at")
    visited = dict(visits.values_list("lesson__course", "lesson"))
    found: dict[str, Shelf] = {}
    if standing and not lessons:
        return [Shelf(standing.course, [], None)]
    for lesson in lessons:
        course = lesson.course
        entries = found.setdefault(course.slug, Shelf(course, [], visited.get(course.pk))).entries
        terms = standing.terms(lesson.pk) if standing else []
        entries.append(Entry(len(entries) + 1, lesson, table.of(learner, lesson), terms))
    return [found[slug] for slug in sorted(found)]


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
    standing = Standing(learner, access.get_course(learner, course))
    (shelf,) = shelves(learner, standing)
    context: dict[str, Any] = {"shelf": shelf, "query": request.GET.get("q", "").strip()[:100]}
    if context["query"]:
        lessons = access.lessons(learner).filter(course=shelf.course)
        opened = [lesson for lesson in lessons if not standing.upcoming(lesson.pk)]
        context["hits"] = search(opened, context["query"])
    return render(request, "study/course.html", context)
