"""The gradebook's pages, where staff can also set a score by hand and excuse a learner."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from ...accounts.decorators import require_get_or_post
from ...accounts.models import User
from ...classes.models import Class
from ...core.post_data import data_if_pressed, row_by_id, selected_row
from ...core.text import search_for
from ...policy.class_access import class_staff_required
from ...policy.exams import awaits_own_exam
from ...scoring.gradebook import Gradebook
from .. import adjustments
from ..grade_forms import ExcusalForm, OverrideForm
from ..gradebook_table import Line, averages, figure_keys, sorted_by_detail, sorted_by_figure

LEARNERS_PER_PAGE = 50
# Averages need everyone's grades, so a larger class gets them on request.
MAX_AVERAGED = 250


@require_safe
@class_staff_required
def gradebook(request: HttpRequest, user: User, klass: Class) -> HttpResponse:
    book, sort = Gradebook(klass), request.GET.get("sort", "")
    section = row_by_id(klass.sections.all(), request.GET.get("section", ""))
    matches, keys = search_for(request.GET.get("q", "")), figure_keys(book.scheme.headings)
    found = [e for e in book.learners() if not section or e.section_id == section.pk]
    learners = sorted_by_detail([e for e in found if matches(e.number, e.name, e.email)], sort)
    page = Paginator(learners, LEARNERS_PER_PAGE).get_page(request.GET.get("page"))
    is_by_figure = sort.removeprefix("-") in keys
    needs_all = is_by_figure or len(learners) <= MAX_AVERAGED or "averages" in request.GET
    wanted = learners if needs_all else list(page)
    by_learner = {row.enrolment: Line.of(row) for row in book.rows(wanted, in_order=False)}
    lines = [by_learner[each] for each in wanted if each in by_learner]
    if is_by_figure:
        column = keys.index(sort.removeprefix("-"))
        lines = sorted_by_figure(lines, column, descending=sort.startswith("-"))
    context = {
        "klass": klass,
        "section": section,
        "sort": sort,
        "page": page,
        "scheme": book.scheme,
        "lines": lines[max(page.start_index() - 1, 0) : page.end_index()] if needs_all else lines,
        "averages": averages(lines) if needs_all else None,
    }
    return render(request, "teaching/gradebook.html", context)


@require_get_or_post
@class_staff_required
def learner_grades(request: HttpRequest, user: User, klass: Class, number: int) -> HttpResponse:
    enrolment = get_object_or_404(klass.enrolments.all(), pk=number)
    shows_titles = not awaits_own_exam(user, klass.course_id)
    form = OverrideForm(klass, data_if_pressed(request, "override"), shows_titles=shows_titles)
    excusal_form = ExcusalForm(klass, data_if_pressed(request, "excuse"))
    if form.is_valid():
        adjustments.set_override(enrolment, user, **form.cleaned_data)
    elif excusal_form.is_valid():
        adjustments.excuse(enrolment, user, **excusal_form.cleaned_data)
    elif override := selected_row(request, "remove", enrolment.overrides.all()):
        adjustments.remove_override(override, user)
    elif excusal := selected_row(request, "unexcuse", enrolment.excusals.all()):
        adjustments.withdraw_excusal(excusal, user)
    else:
        context = {
            "klass": klass,
            "enrolment": enrolment,
            "row": Gradebook(klass).row_of(enrolment),
            "questions": klass.course.questions.in_bulk(),
            "form": form,
            "overrides": enrolment.overrides.select_related("question"),
            "excusal_form": excusal_form,
            "excusals": enrolment.excusals.select_related("assignment__lesson"),
        }
        return render(request, "teaching/learner_grades.html", context)
    return redirect(request.path)
