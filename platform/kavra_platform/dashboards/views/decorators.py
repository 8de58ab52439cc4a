"""The permission check, filter form and rendering that all dashboard views share."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from ...accounts.decorators import View
from ...accounts.models import User
from ...classes.models import Class
from ...policy.class_access import class_staff_required
from ...policy.exams import awaits_own_exam
from ..forms import ScopeForm

Context = dict[str, Any]


def refuse_examinee(user: User, klass: Class) -> None:
    """Dashboards show keys and answers, and an assistant may take an exam in another class."""
    if awaits_own_exam(user, klass.course_id):
        raise PermissionDenied


def dashboard(view: Callable[..., Context]) -> View:
    """Wraps a view that takes a Scope and returns a context.

    The template is named after the view.
    """

    @require_safe
    @class_staff_required
    @wraps(view)
    def page(request: HttpRequest, user: User, klass: Class, **rest: Any) -> HttpResponse:
        refuse_examinee(user, klass)
        form, today = ScopeForm(klass, request.GET), timezone.localdate()
        presets = [(days, str(today - timedelta(days - 1))) for days in (7, 30)]
        context = {"klass": klass, "form": form, "presets": presets}
        if not form.is_valid():
            return render(request, "dashboards/base.html", context, status=400)
        context |= {"filter_query": form.query(), **view(request, form.scope(), **rest)}
        return render(request, f"dashboards/{view.__name__}.html", context)

    return page


def paged(request: HttpRequest, rows: list[Any], size: int) -> "Page[Any]":
    return Paginator(rows, size).get_page(request.GET.get("page"))
