"""The page on which staff approve or decline those who used the join code."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from ...accounts.decorators import require_get_or_post
from ...accounts.models import User
from ...classes.models import Class, Enrolment
from ...core.exceptions import Refused
from ...core.post_data import row_by_id
from ...policy.class_access import class_staff_required, teaches
from .. import approvals
from ..applicants import Applicant, applicants, requests_in_state, unchecked_learners
from ..invitations import unclaimed_enrolments
from ..reading.tables import clean_text

PAGE_SIZE = 50


def _typed_enrolment(klass: Class, typed: str) -> Enrolment | None:
    named = Q(number=typed) | Q(email=typed.lower())
    return klass.enrolments.filter(named, listed=True).first() if typed.isprintable() else None


def _decide(klass: Class, person: User, choice: str, typed: str, by: User) -> None:
    """Applies one decision. Raises Refused.

    `choice` is "new", "decline" or an enrolment's id. `typed` is a student number or an address. An
    assistant may hand out a listed enrolment, as with an invitation, but may not change the roster.
    """
    changes_roster = choice == "new" or klass.enrolments.filter(user=person, listed=False).exists()
    if changes_roster and not teaches(by, klass):
        raise PermissionDenied
    if choice and typed:
        raise Refused(_("Either choose an answer or type a person on the list, not both."))
    if choice == "new":
        approvals.approve_as_new(klass, person, by)
    elif choice == "decline":
        approvals.decline(klass, person, by)
    elif (
        enrolment := _typed_enrolment(klass, typed)
        if typed
        else row_by_id(klass.enrolments.all(), choice)
    ):
        approvals.approve_as_listed(enrolment, person, by)
    else:
        raise Refused(_("Nobody on the list has this number or address."))


def _decide_all(request: HttpRequest, klass: Class, by: User) -> dict[User, str]:
    """Applies each posted decision on its own. Returns the reasons for those that were refused."""
    known = Q(pk__in=klass.join_requests.values("user")) | Q(pk__in=klass.enrolments.values("user"))
    refused = {}
    for number in request.POST.getlist("person"):
        choice = request.POST.get(f"choice-{number}", "")
        typed = clean_text(request.POST.get(f"typed-{number}", ""))
        if (choice or typed) and (person := row_by_id(User.objects.filter(known), number)):
            try:
                _decide(klass, person, choice, typed, by)
            except Refused as refusal:
                refused[person] = str(refusal)
    return refused


@require_get_or_post
@class_staff_required
def review(request: HttpRequest, user: User, klass: Class) -> HttpResponse:
    refused = _decide_all(request, klass, user) if request.method == "POST" else {}
    if request.method == "POST" and not refused:
        messages.success(request, _("Saved."))
        return redirect(request.get_full_path())
    may_change = teaches(user, klass)
    groups: dict[str, list[Applicant]] = {
        "waiting": applicants(klass, requests_in_state(klass, "waiting")),
        "declined": applicants(klass, requests_in_state(klass, "declined")),
        "joined": unchecked_learners(klass) if may_change else [],
    }
    show = request.GET.get("show", "")
    show = show if show in groups else "waiting"
    context = {
        "klass": klass,
        "show": show,
        "groups": groups,
        "page": Paginator(groups[show], PAGE_SIZE).get_page(request.GET.get("page")),
        "refused": refused,
        "unclaimed_enrolments": unclaimed_enrolments(klass),
        "may_change": may_change,
    }
    return render(request, "roster/join_requests.html", context)
