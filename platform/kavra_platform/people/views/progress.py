"""The admins' table of every learner's progress in every course."""

from django.core.paginator import Paginator
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ...accounts.decorators import admin_required
from ...accounts.models import User
from ...policy import course_access
from ...scoring.progress import ProgressTable

LEARNERS_PER_PAGE = 100


@require_safe
@admin_required
def progress(request: HttpRequest, admin: User) -> HttpResponse:
    everyone = User.objects.filter(is_active=True, is_guest=False).order_by(Lower("name"), "pk")
    page = Paginator(everyone, LEARNERS_PER_PAGE).get_page(request.GET.get("page"))
    learners, lessons = list(page), list(course_access.lessons(admin).filter(draft=False))
    table = ProgressTable(learners, lessons)
    courses = []
    for course in course_access.courses(admin):
        own = [lesson for lesson in lessons if lesson.course == course]
        rows = [(learner, [table.of(learner, lesson) for lesson in own]) for learner in learners]
        courses.append({"course": course, "lessons": own, "rows": rows})
    return render(request, "people/progress.html", {"courses": courses, "page": page})
