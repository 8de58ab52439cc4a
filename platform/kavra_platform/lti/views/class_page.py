"""A class's pages about its LMS: what became of the grades, and the roster."""

from collections import Counter, defaultdict

from django.contrib import messages
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from ...accounts.decorators import require_get_or_post
from ...accounts.models import User
from ...classes.models import Class
from ...core.post_data import data_if_pressed, selected_row
from ...policy.class_access import (
    class_staff_required,
    class_teacher_required,
    posted_by_teacher,
    teaches,
    works_when_closed,
)
from ...roster.views.imports import preview
from .. import changes, courses, line_items
from ..members import fetch_roster
from ..models import LineItem, LinkedCourse, Platform, Score
from ..outbox import send_again
from ..services import Failure


def _course_of(klass: Class) -> LinkedCourse | None:
    return LinkedCourse.objects.filter(klass=klass).select_related("platform").first()


def _scores_in(klass: Class) -> QuerySet[Score]:
    own = Score.objects.filter(line_item__course__klass=klass)
    return own.filter(enrolment__dropped=False, line_item__assignment__removed=False)


def _send_again(request: HttpRequest, course: LinkedCourse, scores: QuerySet[Score]) -> None:
    count, now = send_again(scores), timezone.now()
    Platform.objects.filter(pk=course.platform_id).update(paused_until=now)
    course.line_items.filter(url="").update(due_at=now, tries=0)
    changes.note(course)
    messages.success(request, _("Grades that will be sent again: %(count)s") % {"count": count})


def _handle_post(request: HttpRequest, user: User, klass: Class, course: LinkedCourse) -> None:
    if data_if_pressed(request, "retry"):
        _send_again(request, course, _scores_in(klass).exclude(state=Score.State.SENT))
    elif posted_by_teacher(request, "add_column", klass):
        if assignment := selected_row(request, "add_column", klass.assignments.all()):
            line_items.expect(course, assignment, may_create=True)
    elif posted_by_teacher(request, "unlink", klass) and request.POST.get("sure"):
        courses.unlink(course, user)


@require_get_or_post
@class_staff_required
@works_when_closed
def overview(request: HttpRequest, user: User, klass: Class) -> HttpResponse:
    course = _course_of(klass)
    if course and request.method == "POST":
        _handle_post(request, user, klass, course)
        return redirect(request.path)
    counts: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for item, state, count in (
        _scores_in(klass).values_list("line_item", "state").annotate(Count("pk"))
    ):
        counts[item][state] = count
    items = defaultdict(list)
    for each in LineItem.objects.filter(course=course).order_by("pk"):
        items[each.assignment_id].append((each, counts[each.pk]))
    assignments = klass.assignments.select_related("lesson").defer("lesson__steps")
    unsent = _scores_in(klass).exclude(error="").values_list("error").annotate(count=Count("pk"))
    context = {
        "klass": klass,
        "course": course,
        "is_teacher": teaches(user, klass),
        "rows": [(each, items[each.pk]) for each in assignments],
        "errors": unsent.order_by("-count")[:10],
        "unknown": klass.enrolments.filter(dropped=False, lms_user_id="").count(),
    }
    return render(request, "lti/class.html", context)


@require_get_or_post
@class_staff_required
@works_when_closed
def scores(request: HttpRequest, user: User, klass: Class, number: int) -> HttpResponse:
    item = get_object_or_404(LineItem, pk=number, course__klass=klass)
    own = _scores_in(klass).filter(line_item=item)
    if posted_by_teacher(request, "forget", klass):
        item.delete()
        return redirect("class_lms", klass.slug)
    if request.method == "POST":
        if one := selected_row(request, "send", own):
            _send_again(request, item.course, own.filter(pk=one.pk))
        elif data_if_pressed(request, "send_all"):
            _send_again(request, item.course, own)
        return redirect(request.path)
    by_enrolment = {score.enrolment_id: score for score in own}
    rows = [(each, by_enrolment.get(each.pk)) for each in klass.enrolments.filter(dropped=False)]
    rows.sort(key=lambda row: not (row[1] and row[1].state != Score.State.SENT))
    context = {"klass": klass, "item": item, "rows": rows, "is_teacher": teaches(user, klass)}
    return render(request, "lti/scores.html", context)


@require_POST
@class_teacher_required
def roster(request: HttpRequest, user: User, klass: Class) -> HttpResponse:
    if course := _course_of(klass):
        try:
            return preview(request, klass, fetch_roster(course))
        except Failure as failure:
            messages.error(request, str(failure))
    return redirect("class_lms", klass.slug)
