"""The pages that schedule many lessons, move many dates, and copy a class."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from ...accounts.decorators import require_get_or_post
from ...accounts.models import User
from ...classes.models import Class
from ...policy.class_access import class_teacher_required, works_when_closed
from .. import copying, scheduling
from ..confirmation import confirmation_view, require_confirmation
from ..schedule_forms import CopyForm, ScheduleForm, ShiftForm


@require_get_or_post
@class_teacher_required
@confirmation_view
def schedule(request: HttpRequest, user: User, klass: Class) -> HttpResponse:
    form = ScheduleForm(klass, user, request.POST or None)
    if not form.is_valid():
        return render(request, "teaching/schedule.html", {"klass": klass, "form": form})
    data = form.cleaned_data
    pattern = (data.pop(name) for name in ("first_day", "opens", "every", "due_day", "due"))
    times = scheduling.weekly(klass, *pattern)
    with require_confirmation(request, user, klass, sets_rules=True) as preview:
        preview.dates = scheduling.schedule(klass, user, times=times, **data)
    return redirect("class_assignments", klass.slug)


@require_get_or_post
@class_teacher_required
@confirmation_view
def shift(request: HttpRequest, user: User, klass: Class) -> HttpResponse:
    form = ShiftForm(klass, request.POST or None)
    if not form.is_valid():
        return render(request, "teaching/shift.html", {"klass": klass, "form": form})
    chosen = list(form.cleaned_data["assignments"])
    with require_confirmation(request, user, klass, *chosen, sets_rules=True) as preview:
        scheduling.shift(chosen, form.cleaned_data["days"], user)
        preview.dates = chosen
    return redirect("class_assignments", klass.slug)


@require_get_or_post
@class_teacher_required
@works_when_closed
@confirmation_view
def copy(request: HttpRequest, user: User, klass: Class) -> HttpResponse:
    if not user.may_teach:
        raise PermissionDenied
    first_day = copying.first_day_of(klass)
    form = CopyForm(request.POST or None, first_day)
    if not form.is_valid():
        context = {"klass": klass, "form": form, "first_day": first_day}
        return render(request, "teaching/copy.html", context)
    days = (form.cleaned_data["first_day"] - first_day).days if first_day else 0
    with transaction.atomic():
        new = copying.start_copy(klass, form.cleaned_data["name"], user)
        with require_confirmation(request, user, new, sets_rules=True) as preview:
            preview.dates = copying.copy_contents(klass, new, days, user)
    messages.success(request, _("This is the copy. It has no learners yet."))
    return redirect("class_assignments", new.slug)
