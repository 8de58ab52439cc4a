"""The pages on which staff set exams up, watch them, and read a sitting's log."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from ...accounts.decorators import require_get_or_post
from ...accounts.models import User
from ...classes.models import Assignment, Class
from ...core.exceptions import Refused
from ...core.post_data import data_if_pressed, row_by_id
from ...policy.class_access import class_staff_required, posted_by_teacher, teaches
from ...policy.exams import keys_are_out
from ...teaching.assignments import save_assignment
from ...teaching.confirmation import confirmation_view, require_confirmation
from ...teaching.exam_forms import NewExamForm
from .. import invigilation
from ..attendance import attendance, count_by_status, sittings_being_graded
from ..collection import last_saved
from ..examinee import questions_for
from ..forms import MinutesForAllForm, MinutesForm, TimeFactorForm


def _get_exam(klass: Class, number: int) -> Assignment:
    exams = klass.assignments.filter(duration__isnull=False).select_related("lesson")
    return get_object_or_404(exams.defer("lesson__steps"), pk=number)


@require_get_or_post
@class_staff_required
@confirmation_view
def exams(request: HttpRequest, user: User, klass: Class) -> HttpResponse:
    form = NewExamForm(klass, user, posted_by_teacher(request, "assign", klass))
    factor_form = TimeFactorForm(klass, posted_by_teacher(request, "accommodate", klass))
    if form.is_valid():
        try:
            with require_confirmation(request, user, klass, sets_rules=True):
                save_assignment(form, user)
            return redirect(request.path)
        except Refused as refusal:
            messages.error(request, str(refusal))
    if factor_form.is_valid():
        invigilation.set_time_factor(by=user, **factor_form.cleaned_data)
        return redirect(request.path)
    listed = klass.assignments.filter(duration__isnull=False).select_related("lesson")
    context = {
        "klass": klass,
        "exams": listed.defer("lesson__steps").order_by("opens_at"),
        "form": form if form.unassigned_lessons.exists() else None,
        "factor_form": factor_form,
        "accommodated": klass.enrolments.filter(dropped=False, time_factor__gt=1),
        "is_teacher": teaches(user, klass),
    }
    return render(request, "exams/exams.html", context)


@require_get_or_post
@class_staff_required
@confirmation_view
def live(request: HttpRequest, user: User, klass: Class, exam: int) -> HttpResponse:
    found, form = _get_exam(klass, exam), MinutesForAllForm(data_if_pressed(request, "add_time"))
    if form.is_valid():
        count = invigilation.add_time_for_all(found, by=user, **form.cleaned_data)
        messages.success(request, _("Learners who got more time: %(count)s") % {"count": count})
        return redirect(request.get_full_path())
    if posted_by_teacher(request, "release", klass):
        invigilation.release(found, user, keys=request.POST["release"] == "keys")
        return redirect(request.get_full_path())
    enrolments = klass.enrolments.filter(dropped=False)
    if section := row_by_id(klass.sections.all(), request.GET.get("section", "")):
        enrolments = enrolments.filter(section=section)
    rows, now = attendance(found, list(enrolments.select_related("section"))), timezone.now()
    context = {
        "klass": klass,
        "exam": found,
        "section": section,
        "rows": rows,
        "counts": count_by_status(rows),
        "being_graded": sittings_being_graded(found),
        "form": form,
        "is_teacher": teaches(user, klass),
        "scores_are_due": any(at and at <= now for at in (found.scores_at, found.keys_at)),
        "keys_are_due": found.keys_at and found.keys_at <= now,
        "keys_are_out": keys_are_out(found),
    }
    return render(request, "exams/live.html", context)


@require_get_or_post
@class_staff_required
@confirmation_view
def sitting(request: HttpRequest, user: User, klass: Class, exam: int, number: int) -> HttpResponse:
    found, enrolment = _get_exam(klass, exam), get_object_or_404(klass.enrolments, pk=number)
    (row,), form = attendance(found, [enrolment]), MinutesForm(data_if_pressed(request, "add_time"))
    context = {"klass": klass, "exam": found, "row": row, "form": form}
    if own := row.rules.sitting:
        if form.is_valid():
            invigilation.add_time(own, enrolment, form.cleaned_data["minutes"], user)
            return redirect(request.path)
        questions = questions_for(found, own.user_id)
        saved, events = last_saved(own, questions), list(own.events.all())
        unreadable = {each.question for each in events if each.kind == each.Kind.UNREADABLE}
        answers = [(each, saved.get(each.pk), each.slug in unreadable) for each in questions]
        context |= {"sitting": own, "events": events, "answers": answers}
    return render(request, "exams/sitting.html", context)
