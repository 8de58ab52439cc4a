"""Site admins' pages for accounts. Messages never name a person, since sessions store them."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from ...accounts.decorators import admin_required, require_get_or_post
from ...accounts.models import User
from ...accounts.verification import is_proven
from ...classes.models import Enrolment
from ...core.exceptions import Refused
from ...core.post_data import data_if_pressed
from ...roster.password_resets import reset_link
from .. import erasure
from ..forms import KINDS, EraseForm, RightsForm
from ..models import SITE_RIGHTS, RightsInvitation
from ..rights import set_rights
from ..search import accounts, search_accounts, search_rosters
from .rights import invitation_link

PEOPLE_PER_PAGE = 50


@require_safe
@admin_required
def people(request: HttpRequest, admin: User) -> HttpResponse:
    query, kind = request.GET.get("q", ""), request.GET.get("kind", "")
    page = Paginator(search_accounts(query, kind), PEOPLE_PER_PAGE).get_page(
        request.GET.get("page")
    )
    listed = [] if kind else list(search_rosters(query)[:PEOPLE_PER_PAGE])
    context = {"page": page, "listed": listed, "query": query, "kind": kind, "kinds": KINDS}
    return render(request, "people/people.html", context)


def _flags(request: HttpRequest) -> dict[str, bool]:
    if data_if_pressed(request, "deactivate") or data_if_pressed(request, "reactivate"):
        return {"is_active": "reactivate" in request.POST}
    form = RightsForm(data_if_pressed(request, "save"))
    return form.cleaned_data if form.is_valid() else {}


def _unproven_rights(person: User, flags: dict[str, bool]) -> dict[str, bool]:
    """Returns the new rights that need an invitation link, because the account is not verified."""
    new = {right: True for right in SITE_RIGHTS if flags.get(right) and not getattr(person, right)}
    return {} if is_proven(person) else new


@require_get_or_post
@admin_required
def person(request: HttpRequest, admin: User, number: int) -> HttpResponse:
    found, link, invitation = get_object_or_404(accounts(), pk=number), "", ""
    flags = _flags(request)
    try:
        if by_link := _unproven_rights(found, flags):
            set_rights(found, admin, **{name: False for name, on in flags.items() if not on})
            found.refresh_from_db()
            offer = RightsInvitation(by=admin, email=found.email, **by_link)
            invitation = invitation_link(request, offer)
        elif flags:
            set_rights(found, admin, **flags)
            messages.success(request, _("Saved."))
            stepped_down = found == admin and False in map(flags.get, ("is_superuser", "is_active"))
            return redirect("home" if stepped_down else request.path)
        if data_if_pressed(request, "reset"):
            link = reset_link(request, admin, found)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(request.path)
    context = {
        "person": found,
        "form": RightsForm(initial={right: getattr(found, right) for right in SITE_RIGHTS}),
        "is_proven": is_proven(found),
        "link": link,
        "invitation_link": invitation,
        "enrolments": found.enrolments.select_related("klass"),
        "roles": found.staff_roles.select_related("klass"),
    }
    return render(request, "people/person.html", context)


@require_get_or_post
@admin_required
def erase(request: HttpRequest, admin: User, number: int) -> HttpResponse:
    found = get_object_or_404(accounts(), pk=number)
    form = EraseForm(found, data_if_pressed(request, "erase"))
    if form.is_valid():
        is_own = found == admin
        try:
            erasure.erase(found, admin, entries=form.cleaned_data["entries"])
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, _("The account and its data are erased."))
            return redirect("home" if is_own else "people")
    context = {"person": found, "form": form, "preview": erasure.preview(found)}
    return render(request, "people/erase.html", context)


@require_get_or_post
@admin_required
def erase_listed(request: HttpRequest, admin: User, number: int) -> HttpResponse:
    enrolment = get_object_or_404(Enrolment.objects.filter(user=None), pk=number)
    if data_if_pressed(request, "erase"):
        erasure.erase_listed(enrolment, admin)
        messages.success(request, _("The place and its data are erased."))
        return redirect("people")
    return render(request, "people/erase_listed.html", {"enrolment": enrolment})
