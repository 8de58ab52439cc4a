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
from ...policy.class_access import class_teacher_required, teaches
from ...roster.models import Invitation
from ...roster.views.linked import invitation_page, spent
from .. import granting
from ..finding import accounts
from ..forms import OfferForm, OwnerForm, SiteRightsForm, StaffForm
from ..links import open_rights_invitations
from ..models import RightsInvitation
from ..rights import remove_owner, set_role


def invitation_link(request: HttpRequest, offer: RightsInvitation) -> str:
    return public_address(request, "rights_invitation", granting.invite(offer))


def _offering_page(
    request: HttpRequest,
    template: str,
    context: dict[str, Any],
    *,
    by: User,
    form: OfferForm,
    invitations: QuerySet[RightsInvitation],
) -> HttpResponse:
    """Makes a link for the address in the form. If a proven account has that address, it shows the
    account first, to be picked. `template` includes people/offering.html."""
    if data_if_pressed(request, "cancel"):
        if invitation := selected_row(request, "cancel", invitations):
            granting.cancel(invitation, by)
        return redirect(request.path)
    if form.is_valid():
        offer = RightsInvitation(by=by, klass=context.get("klass"), **form.cleaned_data)
        proven = granting.proven_account(offer.email)
        if picked := selected_row(request, "account", accounts()):
            try:
                granting.grant(offer, picked)
                messages.success(request, _("Saved."))
                return redirect(request.path)
            except Refused as refusal:
                form.add_error(None, str(refusal))
        elif proven and not data_if_pressed(request, "by_link"):
            context |= {"proven": proven, "offer": offer}
        else:
            context |= {"link": invitation_link(request, offer)}
            form = type(form)()
    shown = invitations.select_related("by", "klass", "course").order_by("pk")
    return render(request, template, context | {"form": form, "invitations": shown})


def _change_staff(request: HttpRequest, klass: Class, by: User) -> bool:
    """Whether a member's button was pressed. Raises Refused."""
    for button, role in {"remove": None, **{role: role for role in Staff.Role.values}}.items():
        if member := selected_row(request, button, klass.staff.all()):
            set_role(klass, member.user, role, by)
            return True
    return False


@require_get_or_post
@class_teacher_required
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
    return _offering_page(
        request,
        "people/class_staff.html",
        {"klass": klass, "staff": [(member, made.get(member.user_id, 0)) for member in members]},
        by=user,
        form=StaffForm(data_if_pressed(request, "add")),
        invitations=open_rights_invitations().filter(klass=klass),
    )


@require_get_or_post
@admin_required
def owners(request: HttpRequest, admin: User) -> HttpResponse:
    if data_if_pressed(request, "remove"):
        course = selected_row(request, "course", Course.objects.all())
        if course and (owner := selected_row(request, "remove", course.owners.all())):
            remove_owner(course, owner, admin)
        return redirect(request.path)
    return _offering_page(
        request,
        "people/owners.html",
        {"courses": Course.objects.prefetch_related("owners")},
        by=admin,
        form=OwnerForm(data_if_pressed(request, "add")),
        invitations=open_rights_invitations().exclude(course=None),
    )


@require_get_or_post
@admin_required
def site_invitations(request: HttpRequest, admin: User) -> HttpResponse:
    return _offering_page(
        request,
        "people/site_invitations.html",
        {},
        by=admin,
        form=SiteRightsForm(data_if_pressed(request, "add")),
        invitations=open_rights_invitations(),
    )


@never_cache
@require_get_or_post
def rights_invitation(request: HttpRequest, token: str) -> HttpResponse:
    if not (invitation := granting.invitation_for(token)):
        return spent(request)
    if invitation.klass:
        onward = invitation.klass.get_absolute_url()
    else:
        onward = reverse("desk" if invitation.course or invitation.is_author else "classes")
    return invitation_page(
        request,
        "people/rights_invitation.html",
        {"offer": invitation},
        accept=lambda user, _is_new: granting.accept(token, user),
        onward=onward,
        email=invitation.email,
    )
