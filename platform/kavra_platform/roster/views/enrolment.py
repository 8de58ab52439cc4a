"""The pages that add, show and edit one person on the roster."""

from copy import copy

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from ...accounts.decorators import require_get_or_post
from ...accounts.models import User
from ...classes.models import Class, Enrolment
from ...core.addresses import public_address
from ...core.exceptions import Refused
from ...core.post_data import data_if_pressed, selected_row
from ...core.text import normalized
from ...policy.class_access import (
    class_staff_required,
    class_teacher_required,
    posted_by_teacher,
    refuse_if_closed,
    teaches,
    works_when_closed,
)
from .. import enrolments, invitations, password_resets
from ..forms.enrolment import EnrolmentForm
from ..merging import merge


@require_get_or_post
@class_teacher_required
def add_enrolment(request: HttpRequest, user: User, klass: Class) -> HttpResponse:
    form = EnrolmentForm(Enrolment(klass=klass), request.POST or None)
    if form.is_valid():
        try:
            enrolments.add(form.instance, user)
            return redirect("roster_enrolment", klass.slug, form.instance.pk)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return render(request, "roster/add_person.html", {"klass": klass, "form": form})


def _change(
    request: HttpRequest, user: User, enrolment: Enrolment, form: EnrolmentForm
) -> int | None:
    """Carries out the posted action, if any, and returns the enrolment id to show next.

    Raises Refused.
    """
    klass = enrolment.klass
    # Links still work in a closed term, so that a learner can get in to see their grade.
    if {"save", "drop", "put_back", "release", "merge"} & set(request.POST):
        refuse_if_closed(klass)
    if form.is_valid():
        enrolments.edit(form.instance, user)
    elif posted_by_teacher(request, "drop", klass):
        enrolments.set_dropped(enrolment, True, user)
    elif posted_by_teacher(request, "put_back", klass):
        enrolments.set_dropped(enrolment, False, user)
    elif posted_by_teacher(request, "release", klass):
        enrolments.detach_account(enrolment, user)
    elif posted_by_teacher(request, "merge", klass):
        if not (listed := selected_row(request, "into", klass.enrolments.all())):
            raise Refused(_("Choose the person on the list."))
        merge(listed, enrolment, user)
        return listed.pk
    elif data_if_pressed(request, "cancel"):
        invitations.cancel(klass, user, enrolment)
    else:
        return None
    return enrolment.pk


def _new_link(request: HttpRequest, user: User, enrolment: Enrolment) -> str | None:
    """Creates an invitation or reset link, if one was asked for. Raises Refused."""
    if data_if_pressed(request, "invite"):
        return public_address(request, "invitation", invitations.invite(enrolment, user))
    if data_if_pressed(request, "reset") and enrolment.user:
        return password_resets.reset_link(request, user, enrolment.user)
    return None


def _likeliest_first(joined: Enrolment) -> list[Enrolment]:
    def unlike(enrolment: Enrolment) -> tuple[bool, bool]:
        return enrolment.email != joined.email, normalized(enrolment.name) != normalized(
            joined.name
        )

    return sorted(invitations.unclaimed_enrolments(joined.klass), key=unlike)


@require_get_or_post
@class_staff_required
@works_when_closed
def enrolment_detail(request: HttpRequest, user: User, klass: Class, number: int) -> HttpResponse:
    enrolment = get_object_or_404(klass.enrolments, pk=number)
    form, link = EnrolmentForm(copy(enrolment), posted_by_teacher(request, "save", klass)), None
    try:
        if shown := _change(request, user, enrolment, form):
            messages.success(request, _("Saved."))
            return redirect("roster_enrolment", klass.slug, shown)
        if data_if_pressed(request, "mail"):
            invitations.invite_by_mail(klass, user, enrolment)
            messages.success(
                request, _("A link is on its way to %(email)s.") % {"email": enrolment.email}
            )
            return redirect(request.path)
        link = _new_link(request, user, enrolment)
    except Refused as refusal:
        messages.error(request, str(refusal))
    may_change = teaches(user, klass)
    live = enrolment.invitations.filter(expires_at__gt=timezone.now())
    context = {
        "klass": klass,
        "enrolment": enrolment,
        "form": form,
        "link": link,
        "invitation": live.order_by("expires_at").last(),
        "may_change": may_change,
        "may_reset": enrolment.user and password_resets.may_reset(user, enrolment.user),
        "unclaimed_enrolments": _likeliest_first(enrolment)
        if may_change and not enrolment.listed
        else [],
    }
    return render(request, "roster/enrolment.html", context)
