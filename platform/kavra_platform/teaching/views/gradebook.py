"""The gradebook's pages, where staff can also set a score by hand."""

from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from ...accounts.decorators import require_get_or_post
from ...accounts.models import User
from ...audit.actions import Action
from ...audit.log import record
from ...classes.models import Class, ClassOverride, Enrolment
from ...core.post_data import data_if_pressed, row_by_id, selected_row
from ...policy.class_access import class_staff_required
from ...scoring.gradebook import Gradebook, distinct_titles
from ..forms import OverrideForm

LEARNERS_PER_PAGE = 50


@require_safe
@class_staff_required
def gradebook(request: HttpRequest, user: User, klass: Class) -> HttpResponse:
    enrolments = klass.enrolments.filter(dropped=False).select_related("section")
    if section := row_by_id(klass.sections.all(), request.GET.get("section", "")):
        enrolments = enrolments.filter(section=section)
    page = Paginator(enrolments, LEARNERS_PER_PAGE).get_page(request.GET.get("page"))
    book = Gradebook(klass)
    titles = distinct_titles(each.lesson for each in book.items)
    columns = [(titles[each.lesson_id], book.points_of(each)) for each in book.items]
    context = {
        "klass": klass,
        "section": section,
        "page": page,
        "columns": columns,
        "points": book.points,
        "rows": list(book.rows(page)),
    }
    return render(request, "teaching/gradebook.html", context)


@transaction.atomic
def _set_override(enrolment: Enrolment, form: OverrideForm, by: User) -> None:
    question, percent, reason = map(form.cleaned_data.__getitem__, form.fields)
    values = {"score": percent / 100, "reason": reason}
    ClassOverride.objects.update_or_create(enrolment=enrolment, question=question, defaults=values)
    action = Action.SCORE_SET
    record(
        by,
        action,
        about=enrolment,
        reason=reason,
        question=question.slug,
        percent=f"{percent:g}",
    )


@require_get_or_post
@class_staff_required
def learner_grades(request: HttpRequest, user: User, klass: Class, number: int) -> HttpResponse:
    enrolment = get_object_or_404(klass.enrolments.all(), pk=number)
    form = OverrideForm(klass, data_if_pressed(request, "override"))
    if form.is_valid():
        _set_override(enrolment, form, user)
        return redirect(request.path)
    if override := selected_row(request, "remove", enrolment.overrides.all()):
        with transaction.atomic():
            action = Action.SCORE_REMOVED
            record(user, action, about=enrolment, question=override.question.slug)
            override.delete()
        return redirect(request.path)
    context = {
        "klass": klass,
        "enrolment": enrolment,
        "row": Gradebook(klass).row_of(enrolment),
        "form": form,
        "overrides": enrolment.overrides.select_related("question"),
    }
    return render(request, "teaching/learner_grades.html", context)
