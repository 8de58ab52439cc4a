from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from ...accounts.decorators import require_get_or_post
from ...accounts.models import User
from ...classes.models import Class
from ...core.post_data import data_if_pressed
from ...notifications.models import Cause
from ...policy.class_access import class_teacher_required
from ...teaching.confirmation import confirmation_view, require_confirmation
from ..forms import RubricForm
from ..rubrics import authors_items, change_rubric, rubric_of
from .loading import address, get_asked


@require_get_or_post
@class_teacher_required
@confirmation_view
def rubric(
    request: HttpRequest, user: User, klass: Class, assignment: int, question: str
) -> HttpResponse:
    if not (asked := get_asked(user, klass, assignment, question)).rubric_share:
        raise Http404
    found, authors = rubric_of(asked), authors_items(asked)
    form, adopts = RubricForm(found, data_if_pressed(request, "save")), "adopt" in request.POST
    if adopts or form.is_valid():
        items = authors if adopts else form.cleaned_data["items"]
        seen = found.revision if adopts else form.cleaned_data["revision"]
        with require_confirmation(
            request, user, klass, asked.assignment, cause=Cause.RUBRIC
        ) as preview:
            preview.notes = change_rubric(asked, items, user, revision=seen, is_authors=adopts)
            preview.hides_names = asked.assignment.hide_names
        return redirect(address(asked))
    context = {
        "klass": klass,
        "asked": asked,
        "address": address(asked),
        "rubric": found,
        "form": form,
        "is_outdated": found.original != authors,
        "is_edited": found.items != authors,
    }
    return render(request, "marking/rubric.html", context)
