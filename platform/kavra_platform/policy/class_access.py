"""Loads a class for a view. To anyone but its staff, a class is a 404."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, QueryDict
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ..accounts.decorators import View, sign_in_required
from ..accounts.models import User
from ..classes.models import Class, Enrolment, Staff
from ..core.exceptions import Refused
from ..core.post_data import data_if_pressed

TERM_IS_CLOSED = _("The term is closed, so this cannot be changed. A teacher can reopen it.")


def staffed_classes(user: User) -> QuerySet[Class]:
    every = Class.objects.select_related("course")
    return every if user.is_superuser else every.filter(staff__user=user)


def enrolments_of(user: User) -> QuerySet[Enrolment]:
    return Enrolment.objects.filter(user=user, dropped=False).select_related("klass__course")


def has_classes(user: User) -> bool:
    ties = enrolments_of(user), user.staff_roles.all(), user.join_requests.all()
    return user.may_teach or any(rows.exists() for rows in ties)


def teaches(user: User, klass: Class) -> bool:
    return user.is_superuser or klass.staff.filter(user=user, role=Staff.Role.TEACHER).exists()


def posted_by_teacher(request: HttpRequest, button: str, klass: Class) -> QueryDict | None:
    """Returns the POST data if that button was pressed. Refuses an assistant who presses it."""
    user, data = request.user, data_if_pressed(request, button)
    if data and not (user.is_authenticated and teaches(user, klass)):
        raise PermissionDenied
    return data


def get_class(user: User, slug: str, *, teachers_only: bool = False) -> Class:
    found = get_object_or_404(staffed_classes(user), slug=slug)
    if teachers_only and not teaches(user, found):
        raise PermissionDenied
    return found


def works_when_closed(view: View) -> View:
    """Marks a class's view as one that changes no grade. A closed term refuses any other POST."""
    vars(view)["works_when_closed"] = True
    return view


def refuse_if_closed(klass: Class) -> None:
    if klass.closed_at:
        raise Refused(str(TERM_IS_CLOSED))


def _guarded(view: Callable[..., HttpResponseBase], *, teachers_only: bool) -> View:
    @sign_in_required
    @wraps(view)
    def guarded(request: HttpRequest, user: User, klass: str, **rest: Any) -> HttpResponseBase:
        found = get_class(user, klass, teachers_only=teachers_only)
        if found.closed_at and request.method == "POST" and not hasattr(view, "works_when_closed"):
            messages.error(request, TERM_IS_CLOSED)
            return redirect(request.get_full_path())
        with timezone.override(found.zone):
            return view(request, user, found, **rest)

    return guarded


# For a view that takes the user and the class after the request. It runs in the class's time zone.
class_staff_required = partial(_guarded, teachers_only=False)
class_teacher_required = partial(_guarded, teachers_only=True)


def needs_approval(klass: Class) -> bool:
    """Whether joining by code needs approval. With a roster, the code alone would let a listed
    learner join again with a second account.
    """
    return klass.enrolments.filter(listed=True).exists()
