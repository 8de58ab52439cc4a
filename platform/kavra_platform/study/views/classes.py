"""The list of a user's classes, joining by code, and a learner's own grades."""

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from ...accounts.decorators import require_get_or_post, sign_in_required
from ...accounts.models import User
from ...core.exceptions import Refused
from ...core.post_data import selected_row
from ...policy.class_access import enrolments_of, needs_approval, staffed_classes
from ...policy.exams import withheld_questions
from ...scoring.gradebook import Gradebook
from .. import joining
from ..forms import JoinForm


@require_safe
@sign_in_required
def classes(request: HttpRequest, user: User) -> HttpResponse:
    size = Count("enrolments", filter=Q(enrolments__dropped=False))
    staffed = staffed_classes(user).annotate(size=size).order_by("-created_at")
    enrolments = enrolments_of(user)
    join_requests = user.join_requests.exclude(state="approved").select_related("klass")
    context = {
        "staffed_classes": [each for each in staffed if not each.archived],
        "enrolments": [each for each in enrolments if not each.klass.archived],
        "archived": [
            *((each, "class_gradebook") for each in staffed if each.archived),
            *((each.klass, "own_grades") for each in enrolments if each.klass.archived),
        ],
        "join_requests": join_requests,
    }
    return render(request, "study/classes.html", context)


@require_get_or_post
@sign_in_required
def join(request: HttpRequest, user: User) -> HttpResponse:
    try:
        klass = joining.class_by_code(request.GET.get("code", ""))
        enrolment = joining.existing_enrolment(klass, user)
        form = JoinForm(request.POST if request.method == "POST" else None)
        if not enrolment and not form.is_valid():
            context = {
                "joining": klass,
                "form": form,
                "needs_approval": needs_approval(klass),
                "pending_request": klass.join_requests.filter(user=user, state="waiting").first(),
            }
            return render(request, "study/join.html", context)
        section = selected_row(request, "section", klass.sections.all())
        enrolment = enrolment or joining.join(klass, user, section, form.cleaned_data["number"])
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("classes")
    return redirect("own_grades", klass.slug) if enrolment else redirect("classes")


@require_safe
@sign_in_required
def own_grades(request: HttpRequest, user: User, klass: str) -> HttpResponse:
    enrolment = get_object_or_404(enrolments_of(user), klass__slug=klass)
    with timezone.override(enrolment.klass.zone):
        row = Gradebook(enrolment.klass).row_of(enrolment).as_released()
        context = {"enrolment": enrolment, "row": row, "withheld": withheld_questions(user)}
        return render(request, "study/own_grades.html", context)
