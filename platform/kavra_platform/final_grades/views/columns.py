"""The page of one column, where staff type its scores."""

from copy import copy

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from ...accounts.decorators import require_get_or_post
from ...accounts.models import User
from ...audit.actions import Action
from ...audit.log import record
from ...classes.models import Class, Column
from ...core.post_data import data_if_pressed
from ...notifications.grade_changes import Cause, notifying
from ...policy.class_access import class_staff_required, posted_by_teacher, teaches
from ..column_forms import ColumnForm, ScoresForm
from ..columns import set_scores

# Each posts two fields, and Django takes a thousand.
LEARNERS_PER_PAGE = 250


def save_column(form: ColumnForm, by: User) -> Column:
    column: Column = form.instance
    with notifying(column.klass, Cause.COLUMN, None if column.pk else []):
        form.save()
        record(
            by,
            Action.COLUMN_SET,
            klass=column.klass,
            column=column.name,
            points=f"{column.points:g}",
        )
    return column


@require_get_or_post
@class_staff_required
def column(request: HttpRequest, user: User, klass: Class, number: int) -> HttpResponse:
    found, learners = (
        get_object_or_404(klass.columns, pk=number),
        klass.enrolments.filter(dropped=False),
    )
    page = Paginator(learners, LEARNERS_PER_PAGE).get_page(request.GET.get("page"))
    form = ColumnForm(copy(found), posted_by_teacher(request, "save", klass))
    scores = ScoresForm(found, page, data_if_pressed(request, "enter"))
    without_score, has_scores = learners.exclude(column_scores__column=found), found.scores.exists()
    if posted_by_teacher(request, "remove", klass) and not has_scores:
        with transaction.atomic():
            record(user, Action.COLUMN_REMOVED, klass=klass, column=found.name)
            found.delete()
        return redirect("class_final_grade", klass.slug)
    if form.is_valid():
        save_column(form, user)
    elif scores.is_valid():
        set_scores(found, scores.cleaned_data["changes"], user)
    elif data_if_pressed(request, "zeros"):
        set_scores(found, dict.fromkeys(without_score, 0), user)
    else:
        context = {
            "klass": klass,
            "column": found,
            "page": page,
            "form": form if teaches(user, klass) else None,
            "scores": scores,
            "has_scores": has_scores,
            "without_score": without_score.count(),
        }
        return render(request, "final_grades/column.html", context)
    messages.success(request, _("Saved."))
    return redirect(request.get_full_path())
