"""The pages that give rights: a class's staff, courses' owners, and rights on the site."""

from typing import Any

from django.contrib import messages
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from ...accounts.decorators import admin_required, require_get_or_post
from ...accounts.models import User
from ...classes.models import Class, Staff
from ...core.addresses import public_address
from ...core.exceptions import Refused
from ...core.post_data import data_if_pressed, selected_row
from ...courses.models import Course
from ...policy.class_access import class_teacher_required, teaches, works_when_closed
from ...roster.models import Invitation
from ...roster.views.links import invitation_page, link_expired
from .. import invitations
from ..forms import OwnerForm, RightsInvitationForm, SiteRightsForm, StaffForm
from ..links import open_rights_invitations
from ..models import RightsInvitation
from ..rights import remove_owner, set_role
from ..search import accounts


def invitation_link(request: HttpRequest, offer: RightsInvitation) -> str:
    return public_address(request, "rights_invitation", invitations.invite(offer))


def _invitations_page(
    request: HttpRequest,
    template: str,
    context: dict[str, Any],
    *,
    by: User,
    form: RightsInvitationForm,
    pending: QuerySet[RightsInvitation],
) -> HttpResponse:
    """Shows a page that grants rights to the address in `form`.

    If a verified account has the address, the page first offers to grant them directly. Otherwise
    it creates a link. `template` includes people/grant_rights_form.html.
    """
    if data_if_pressed(request, "cancel"):
        if invitation := selected_row(request, "cancel", pending):
            invitations.cancel(invitation, by)
        return redirect(request.path)
    if form.is_valid():
        offer = RightsInvitation(by=by, klass=context.get("klass"), **form.cleaned_data)
        proven = invitations.proven_account(offer.email)
        if picked := selected_row(request, "account", accounts()):
            try:
                invitations.grant(offer, picked)
                messages.success(request, _("Saved."))
                return redirect(request.path)
            except Refused as refusal:
                form.add_error(None, str(refusal))
        elif proven and not data_if_pressed(request, "by_link"):
            context |= {"proven": proven, "offer": offer}
        else:
            context |= {"link": invitation_link(request, offer)}
            form = type(form)()
    shown = pending.select_related("by", "klass", "course").order_by("pk")
    return render(request, template, context | {"form": form, "invitations": shown})


def _change_staff(request: HttpRequest, klass: Class, by: User) -> bool:
    """Changes or removes a staff member, and returns whether that was asked for. Raises Refused."""
    for button, role in {"remove": None, **{role: role for role in Staff.Role.values}}.items():
        if member := selected_row(request, button, klass.staff.all()):
            set_role(klass, member.user, role, by)
            return True
    return False


@require_get_or_post
@class_teacher_required
@works_when_closed
def class_staff(request: HttpRequest, user: User, klass: Class) -> HttpResponse:
    try:
        if _change_staff(request, klass, user):
            messages.success(request, _("Saved."))
            return redirect(request.path if teaches(user, klass) else "classes")
    except Refused as refusal:
        messages.error(request, str(refusal))
    unused = Invitation.objects.filter(enrolment__klass=klass, expires_at__gt=timezone.now())
    made = dict(unused.values_list("by").annotate(Count("pk")))
    members = klass.staff.select_related("user").order_by("-role", "user__name")
    return _invitations_page(
        request,
        "people/class_staff.html",
        {"klass": klass, "staff": [(member, made.get(member.user_id, 0)) for member in members]},
        by=user,
        form=StaffForm(data_if_pressed(request, "add")),
        pending=open_rights_invitations().filter(klass=klass),
    )


@require_get_or_post
@admin_required
def owners(request: HttpRequest, admin: User) -> HttpResponse:
    if data_if_pressed(request, "remove"):
        course = selected_row(request, "course", Course.objects.all())
        if course and (owner := selected_row(request, "remove", course.owners.all())):
            remove_owner(course, owner, admin)
        return redirect(request.path)
    return _invitations_page(
        request,
        "people/owners.html",
        {"courses": Course.objects.prefetch_related("owners")},
        by=admin,
        form=OwnerForm(data_if_pressed(request, "add")),
        pending=open_rights_invitations().exclude(course=None),
    )


@require_get_or_post
@admin_required
def site_invitations(request: HttpRequest, admin: User) -> HttpResponse:
    return _invitations_page(
        request,
        "people/site_invitations.html",
        {},
        by=admin,
        form=SiteRightsForm(data_if_pressed(request, "add")),
        pending=open_rights_invitations(),
    )


@never_cache
@require_get_or_post
def rights_invitation(request: HttpRequest, token: str) -> HttpResponse:
    if not (invitation := invitations.invitation_for(token)):
        return link_expired(request)
    if invitation.klass:
        next_url = invitation.klass.get_absolute_url()
    else:
        next_url = reverse("authoring" if invitation.course or invitation.is_author else "classes")
    return invitation_page(
        request,
        "people/rights_invitation.html",
        {"offer": invitation},
        accept=lambda user, _is_new: invitations.accept(token, user),
        next_url=next_url,
        email=invitation.email,
    )
